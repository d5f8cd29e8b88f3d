import { useState } from 'react';

import { Form } from '../kit/Form';
import { t } from '../language';
import { postAuth } from './api';
import { Doorway } from './Doorway';
import { useLinkToken } from './linkToken';
import { NewPassword, newPasswordOf } from './NewPassword';
import { AccountEmail } from './SignIn';

export function Forgot() {
  const [askedFor, setAskedFor] = useState('');
  return (
    <Doorway title={t('Forgot password?')}>
      {askedFor ? (
        <p role="alert" className="notice">
          {t(
            'If {email} has an account, look there for an e-mail with a link, also among the spam. It works for an hour.',
            { email: askedFor },
          )}
        </p>
      ) : (
        <Form
          submit={t('Send me a link')}
          onSubmit={async (form) => {
            await postAuth('forgot', { email: form.text('email') });
            setAskedFor(form.text('email'));
          }}
        >
          <AccountEmail />
        </Form>
      )}
      <a href="/console/">{t('Sign in')}</a>
    </Doorway>
  );
}

export function Reset() {
  const token = useLinkToken();
  const [usedToken, setUsedToken] = useState<string>();
  return (
    <Doorway title={t('Set a new password')}>
      {token === usedToken ? (
        <>
          <p role="alert" className="notice">
            {t('Your password is set, and all your sessions have ended.')}
          </p>
          <a href="/console/">{t('Sign in')}</a>
        </>
      ) : (
        <>
          <Form
            key={token}
            submit={t('Set the password')}
            onSubmit={async (form) => {
              await postAuth('reset', { token, password: newPasswordOf(form, 'password') });
              setUsedToken(token);
            }}
          >
            <NewPassword name="password" />
          </Form>
          <a href="/console/forgot">{t('Ask for a new link')}</a>
        </>
      )}
    </Doorway>
  );
}
