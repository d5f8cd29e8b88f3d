import { graphql } from '../gql';
import { useData, usePaging } from '../kit/data';
import { ActionButton, DialogButton, ShownOnce } from '../kit/Dialog';
import { Field, type Values } from '../kit/Form';
import { words } from '../kit/formats';
import { useMutate } from '../kit/mutate';
import { Card } from '../kit/parts';
import { Await } from '../kit/states';
import { byID, Pager, Table } from '../kit/Table';
import { useShop } from '../session/shop';
import { roleOf, RoleSelect } from './RoleSelect';

const invitationsQuery = graphql(`
  query Invitations($after: String) {
    invitations(pendingOnly: true, after: $after) {
      nodes {
        id
        email
        role
        expiresAt
        createdBy {
          label
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);
const create = graphql(`
  mutation InvitationCreate($email: String!, $role: Role!) {
    invitationCreate(email: $email, role: $role) {
      token
      expiresAt
    }
  }
`);
const revoke = graphql(`
  mutation InvitationRevoke($id: ID!) {
    invitationRevoke(id: $id) {
      id
    }
  }
`);

export function Invitations() {
  const { can, time } = useShop();
  const mutate = useMutate();
  const paging = usePaging();
  const invite = async (form: Values) => {
    const { token, expiresAt } = (await mutate(create, { email: form.text('email'), role: roleOf(form) }))
      .invitationCreate;
    return (
      <ShownOnce label="Invitation link" value={`${location.origin}/console/accept#${token}`}>
        <p>Niaga sends no mail, so give them this link yourself. It works once, until {time(expiresAt)}.</p>
      </ShownOnce>
    );
  };
  return (
    <Card
      title="Invitations"
      actions={
        <DialogButton label="Invite" title="Invite someone" look="primary" onSubmit={invite}>
          <Field label="E-mail" name="email" type="email" autoComplete="off" required />
          <RoleSelect />
        </DialogButton>
      }
    >
      <Await query={useData(invitationsQuery, { after: paging.after })}>
        {({ invitations }) => (
          <>
            <Table
              rows={invitations.nodes}
              rowKey={byID}
              empty="No invitation is waiting."
              columns={[
                { title: 'E-mail', cell: ({ email }) => email },
                { title: 'Role', cell: ({ role }) => words(role) },
                { title: 'Invited by', cell: ({ createdBy }) => createdBy.label },
                { title: 'Expires', cell: ({ expiresAt }) => time(expiresAt) },
                {
                  title: 'Actions',
                  kind: 'buttons',
                  cell: ({ id, role }) =>
                    can(role) && <ActionButton label="Revoke" onAct={() => mutate(revoke, { id })} />,
                },
              ]}
            />
            <Pager paging={paging} pageInfo={invitations.pageInfo} />
          </>
        )}
      </Await>
    </Card>
  );
}
