import { signOut } from '../../../common/session.js';
import { CloseButton, DialogButton } from '../kit/Dialog';
import { Field } from '../kit/fields';
import { Form } from '../kit/Form';
import type { Values } from '../kit/values';
import { t } from '../language';
import { LanguageSwitch } from '../language/LanguageSwitch';
import { blamePassword, postAuth } from './api';
import { NewPassword, newPasswordOf } from './NewPassword';
import { useShop } from './shop';
import { ShopList } from './ShopList';

export function AccountMenu() {
  const { session, user, memberships } = useShop();
  const changePassword = async (form: Values) => {
    const passwords = { currentPassword: form.raw('currentPassword'), newPassword: newPasswordOf(form, 'newPassword') };
    await postAuth('password', passwords, session).catch(blamePassword('currentPassword'));
    return <p>{t('Your password is changed, and your other sessions have ended.')}</p>;
  };
  return (
    <div className="account">
      <p className="muted">{user.email}</p>
      <div className="actions">
        <DialogButton label={t('Switch shop')} look="quiet" offered={memberships.length > 1}>
          {(finish) => (
            <>
              <ShopList memberships={memberships} />
              <CloseButton onClose={finish} />
            </>
          )}
        </DialogButton>
        <DialogButton label={t('Password')} title={t('Change your password')} look="quiet">
          {(finish) => (
            <Form
              submit={t('Change password')}
              onSubmit={(form) => changePassword(form).then(finish)}
              onCancel={finish}
            >
              <Field
                label={t('Current password')}
                name="currentPassword"
                type="password"
                autoComplete="current-password"
                required
              />
              <NewPassword name="newPassword" />
            </Form>
          )}
        </DialogButton>
        <LanguageSwitch />
        <button className="quiet" onClick={() => void signOut()}>
          {t('Sign out')}
        </button>
      </div>
    </div>
  );
}
