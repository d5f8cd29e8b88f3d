import type { ReactNode } from 'react';

import { canSign } from '../../../client/signature.js';
import { Field, Form } from '../kit/Form';
import { postAuth } from './api';
import type { Session } from './storage';

export function Doorway({ title, children }: { title: string; children: ReactNode }) {
  return (
    <main className="doorway">
      <p className="brand">Niaga</p>
      <div className="card">
        <h1>{title}</h1>
        {canSign() ? (
          children
        ) : (
          <p>The console signs its requests, which browsers allow only over HTTPS or on localhost.</p>
        )}
      </div>
    </main>
  );
}

interface Props {
  onSession: (session: Session) => void;
}

export function SignIn({ onSession, ended }: Props & { ended: boolean }) {
  return (
    <Doorway title="Sign in">
      {ended && <p className="notice">Your session has ended. Sign in to go on.</p>}
      <Form
        submit="Sign in"
        onSubmit={async (form) => {
          onSession(await postAuth<Session>('login', { email: form.text('email'), password: form.raw('password') }));
        }}
      >
        <Field label="E-mail" name="email" type="email" autoComplete="username" required autoFocus />
        <Field label="Password" name="password" type="password" autoComplete="current-password" required />
      </Form>
    </Doorway>
  );
}

/** The token is in the URL's fragment, which never reaches a server's log. */
export function Accept({ onSession }: Props) {
  return (
    <Doorway title="Accept your invitation">
      <Form
        submit="Join the shop"
        onSubmit={async (form) => {
          const token = location.hash.slice(1) || form.text('token');
          onSession(await postAuth<Session>('accept', { token, password: form.raw('password') }));
        }}
      >
        {!location.hash && <Field label="Invitation token" name="token" required />}
        <Field
          label="Password"
          name="password"
          type="password"
          hint="Your password if you have an account here. Otherwise choose one, of at least 8 characters."
          required
          autoFocus
        />
      </Form>
    </Doorway>
  );
}
