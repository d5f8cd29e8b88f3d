import { EditButton } from '../attempts/EditButton';
import { FormButton } from '../attempts/senders';
import { graphql } from '../gql';
import type { MembersQuery } from '../gql/graphql';
import { found } from '../kit/failure';
import { PagedTable } from '../kit/PagedTable';
import { Card } from '../kit/parts';
import { t, term } from '../language';
import { useShop } from '../session/shop';
import { Invitations } from './Invitations';
import { roleOf, RoleSelect } from './RoleSelect';

const membersQuery = graphql(`
  query Members($first: Int, $after: String, $last: Int, $before: String) {
    members(first: $first, after: $after, last: $last, before: $before) {
      nodes {
        role
        createdAt
        user {
          id
          email
        }
      }
      pageInfo {
        ...Ends
      }
    }
  }
`);
const roleQuery = graphql(`
  query MemberRole($userId: ID!) {
    member(userId: $userId) {
      role
    }
  }
`);
const setRole = graphql(`
  mutation MemberSetRole($userId: ID!, $role: Role!) {
    memberSetRole(userId: $userId, role: $role) {
      role
    }
  }
`);
const remove = graphql(`
  mutation MemberRemove($userId: ID!) {
    memberRemove(userId: $userId)
  }
`);
const leave = graphql(`
  mutation MemberLeave {
    memberLeave
  }
`);

export function Members() {
  const { can, time } = useShop();
  return (
    <>
      <Card title={t('Members')}>
        <PagedTable
          query={membersQuery}
          variables={{}}
          list={({ members }) => members}
          rowKey={({ user }) => user.id}
          empty={t('There are no more members.')}
          columns={[
            { title: t('E-mail'), cell: ({ user }) => user.email },
            { title: t('Role'), cell: ({ role }) => term('role', role) },
            { title: t('Joined'), cell: ({ createdAt }) => time(createdAt) },
            { title: t('Actions'), kind: 'buttons', cell: (member) => <Actions {...member} /> },
          ]}
        />
      </Card>
      {can('ADMIN') && <Invitations />}
    </>
  );
}

function Actions({ user: { id: userId, email }, role }: MembersQuery['members']['nodes'][number]) {
  const { ask, can, tenant, user: me } = useShop();
  const manages = can('ADMIN') && can(role);
  return (
    <>
      {manages && (
        <EditButton
          label={t('Change role')}
          title={t('Change the role of {email}', { email })}
          load={async () => found((await ask(roleQuery, { userId })).member)}
          read={(form) => ({ role: roleOf(form) })}
          mutation={setRole}
          variables={(changes, current) => ({ userId, role: changes.role ?? current.role })}
        >
          {(start) => <RoleSelect role={start.role} />}
        </EditButton>
      )}
      <FormButton
        label={t('Leave')}
        title={t('Leave {name}', { name: tenant.name })}
        look="danger"
        offered={userId === me.id}
        mutation={leave}
        onSubmit={(_, send) => send({})}
      >
        <p>{t('You will need a new invitation to come back.')}</p>
      </FormButton>
      <FormButton
        label={t('Remove from shop')}
        title={t('Remove {email}', { email })}
        look="danger"
        offered={manages && userId !== me.id}
        mutation={remove}
        onSubmit={(_, send) => send({ userId })}
      >
        <p>
          {t(
            'They lose access at once, and invitations to their address are withdrawn. API keys that they made keep working until you revoke them.',
          )}
        </p>
      </FormButton>
    </>
  );
}
