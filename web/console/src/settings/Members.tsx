import { graphql } from '../gql';
import { useData, usePaging } from '../kit/data';
import { DialogButton } from '../kit/Dialog';
import { words } from '../kit/formats';
import { useMutate } from '../kit/mutate';
import { Card } from '../kit/parts';
import { Await } from '../kit/states';
import { Pager, Table } from '../kit/Table';
import { useShop } from '../session/shop';
import { Invitations } from './Invitations';
import { roleOf, RoleSelect } from './RoleSelect';

const membersQuery = graphql(`
  query Members($after: String) {
    members(after: $after) {
      nodes {
        role
        createdAt
        user {
          id
          email
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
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
  const { can, time, tenant, user: me } = useShop();
  const mutate = useMutate();
  const paging = usePaging();
  return (
    <>
      <Card title="Members">
        <Await query={useData(membersQuery, { after: paging.after })}>
          {({ members }) => (
            <>
              <Table
                rows={members.nodes}
                rowKey={({ user }) => user.id}
                empty="There are no more members."
                columns={[
                  { title: 'E-mail', cell: ({ user }) => user.email },
                  { title: 'Role', cell: ({ role }) => words(role) },
                  { title: 'Joined', cell: ({ createdAt }) => time(createdAt) },
                  {
                    title: 'Actions',
                    kind: 'buttons',
                    cell: ({ user, role }) => {
                      const manages = can('ADMIN') && can(role);
                      return (
                        <>
                          {manages && (
                            <DialogButton
                              label="Change role"
                              title={`Change the role of ${user.email}`}
                              submit="Save"
                              onSubmit={(form) => mutate(setRole, { userId: user.id, role: roleOf(form) })}
                            >
                              <RoleSelect role={role} />
                            </DialogButton>
                          )}
                          {user.id === me.id ? (
                            <DialogButton
                              label="Leave"
                              title={`Leave ${tenant.name}`}
                              look="danger"
                              onSubmit={() => mutate(leave, {})}
                            >
                              <p>You will need a new invitation to come back.</p>
                            </DialogButton>
                          ) : (
                            manages && (
                              <DialogButton
                                label="Remove"
                                title={`Remove ${user.email}`}
                                look="danger"
                                onSubmit={() => mutate(remove, { userId: user.id })}
                              >
                                <p>
                                  They lose access at once. API keys that they made keep working until you revoke them.
                                </p>
                              </DialogButton>
                            )
                          )}
                        </>
                      );
                    },
                  },
                ]}
              />
              <Pager paging={paging} pageInfo={members.pageInfo} />
            </>
          )}
        </Await>
      </Card>
      {can('ADMIN') && <Invitations />}
    </>
  );
}
