import { type Login, type Session, signIn, signOut } from '../../../common/session.js';
import { Field } from '../kit/fields';
import { Form } from '../kit/Form';
import { Loading } from '../kit/states';
import { t } from '../language';
import { postAuth } from './api';
import { Doorway } from './Doorway';

export function SignIn({ why }: Pick<Login, 'why'>) {
  if (why === 'signing out') {
    return (
      <Doorway title={t('Signing out')}>
        <Loading />
      </Doorway>
    );
  }
  return (
    <Doorway title={t('Sign in')}>
      {why === 'ended' && <p className="notice">{t('Your session has ended. Sign in to go on.')}</p>}
      {why === 'still valid' && (
        <p role="alert" className="notice danger">
          {t('This browser has forgotten your session, but the server could not be told to end it.')}{' '}
          <button onClick={() => void signOut()}>{t('Try again')}</button>
        </p>
      )}
      <Form
        submit={t('Sign in')}
        onSubmit={async (form) => {
          signIn(await postAuth<Session>('login', { email: form.text('email'), password: form.raw('password') }));
        }}
      >
        <AccountEmail />
        <Field label={t('Password')} name="password" type="password" autoComplete="current-password" required />
      </Form>
      <a href="/console/forgot">{t('Forgot password?')}</a>
    </Doorway>
  );
}

export function AccountEmail() {
  return (
    <Field
      label={t('E-mail')}
      name="email"
      inputMode="email"
      autoCapitalize="none"
      autoComplete="username"
      required
      autoFocus
    />
  );
}
