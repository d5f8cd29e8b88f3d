import type { Role } from '../gql/graphql';
import { Select } from '../kit/fields';
import type { Values } from '../kit/values';
import { t, term } from '../language';
import { roles, useShop } from '../session/shop';

/** Offers no role above the person's own. */
export function RoleSelect({ role = 'MEMBER' }: { role?: Role }) {
  const { can } = useShop();
  return (
    <Select
      label={t('Role')}
      name="role"
      defaultValue={role}
      hint={t('A member handles orders and customers. An admin also manages products, money, people and keys.')}
      options={roles.filter(can).map((each) => [each, term('role', each)])}
    />
  );
}

export function roleOf(form: Values): Role {
  return form.text('role') as Role;
}
