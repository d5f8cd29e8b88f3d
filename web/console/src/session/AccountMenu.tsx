import { DialogButton } from '../kit/Dialog';
import { Field } from '../kit/Form';
import { postAuth } from './api';
import { useShop } from './shop';

export function AccountMenu() {
  const { session, user, tenant, memberships, switchTo, signOut } = useShop();
  return (
    <div className="account">
      <select
        aria-label="Shop"
        value={tenant.slug}
        onChange={(event) => {
          switchTo(event.target.value);
        }}
      >
        {memberships.map(({ tenant: { slug, name } }) => (
          <option key={slug} value={slug}>
            {name}
          </option>
        ))}
      </select>
      <p className="muted">{user.email}</p>
      <div className="actions">
        <DialogButton
          label="Password"
          title="Change your password"
          submit="Change password"
          look="quiet"
          onSubmit={async (form) => {
            const passwords = { currentPassword: form.raw('currentPassword'), newPassword: form.raw('newPassword') };
            await postAuth('password', passwords, session);
            return <p>Your password is changed, and your other sessions have ended.</p>;
          }}
        >
          <Field
            label="Current password"
            name="currentPassword"
            type="password"
            autoComplete="current-password"
            required
          />
          <Field
            label="New password"
            name="newPassword"
            type="password"
            autoComplete="new-password"
            minLength={8}
            required
          />
        </DialogButton>
        <button className="quiet" onClick={() => void signOut()}>
          Sign out
        </button>
      </div>
    </div>
  );
}
