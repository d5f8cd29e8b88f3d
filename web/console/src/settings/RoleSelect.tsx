import type { Role } from '../gql/graphql';
import { Select, type Values } from '../kit/Form';
import { words } from '../kit/formats';
import { roles, useShop } from '../session/shop';

/** Offers no role above the person's own. */
export function RoleSelect({ role = 'MEMBER' }: { role?: Role }) {
  const { can } = useShop();
  return (
    <Select
      label="Role"
      name="role"
      defaultValue={role}
      hint="A member handles orders and customers. An admin also manages products, money, people and keys."
    >
      {roles.filter(can).map((each) => (
        <option key={each} value={each}>
          {words(each)}
        </option>
      ))}
    </Select>
  );
}

export function roleOf(form: Values): Role {
  return form.text('role') as Role;
}
