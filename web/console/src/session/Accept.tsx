import { useState } from 'react';

import { type Session, signIn } from '../../../common/session.js';
import { Failure, mistake } from '../kit/failure';
import { Check, Field } from '../kit/fields';
import { Form } from '../kit/Form';
import { Facts } from '../kit/parts';
import { useOnce } from '../kit/query';
import { Await } from '../kit/states';
import type { Values } from '../kit/values';
import { t, term } from '../language';
import { blamePassword, postAuth } from './api';
import { Doorway } from './Doorway';
import { useLinkToken } from './linkToken';
import { NewPassword, newPasswordOf } from './NewPassword';
import { homeOf } from './shop';
import { ShopName } from './ShopList';

interface Offer {
  email: string;
  role: string;
  tenantName: string;
  tenantSlug: string;
  testMode: boolean;
}

export function Accept() {
  const token = useLinkToken();
  return (
    <Doorway title={t('Accept your invitation')}>
      {token ? (
        <Invitation key={token} token={token} />
      ) : (
        <Form submit={t('Next')} onSubmit={(form) => location.assign(`#${form.text('token')}`)}>
          <Field label={t('Invitation token')} name="token" required autoFocus />
        </Form>
      )}
      <a href="/console/">{t('Go to the console')}</a>
    </Doorway>
  );
}

function Invitation({ token }: { token: string }) {
  const [hasAccount, setHasAccount] = useState(false);
  const askForItsPassword = (error: unknown): never => {
    if (Failure.from(error).refusal.reason !== 'WRONG_PASSWORD') throw error;
    setHasAccount(true);
    throw mistake(t('This address has an account already. Type its password.'), 'password');
  };
  const join = async (form: Values, slug: string) => {
    const password = hasAccount ? form.raw('password') : newPasswordOf(form, 'password');
    signIn(
      await postAuth<Session>('accept', { token, password }).catch(
        hasAccount ? blamePassword('password') : askForItsPassword,
      ),
    );
    location.replace(homeOf(slug));
  };
  return (
    <Await query={useOnce(() => postAuth<Offer>('invitation', { token }))}>
      {({ email, role, tenantName, tenantSlug, testMode }) => (
        <Form submit={t('Join the shop')} onSubmit={(form) => join(form, tenantSlug)}>
          <Facts
            facts={{
              [t('Shop')]: <ShopName name={tenantName} testMode={testMode} />,
              [t('Role')]: term('role', role),
              [t('E-mail')]: email,
            }}
          />
          <Check
            label={t('I already have an account with this address')}
            checked={hasAccount}
            onChange={({ target }) => setHasAccount(target.checked)}
          />
          {hasAccount ? (
            <Field label={t('Password')} name="password" type="password" autoComplete="current-password" required />
          ) : (
            <NewPassword name="password" />
          )}
        </Form>
      )}
    </Await>
  );
}
