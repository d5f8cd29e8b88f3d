import { FormButton, SendButton } from '../attempts/senders';
import { graphql } from '../gql';
import type { InvitationCreateMutation } from '../gql/graphql';
import { ShownOnce } from '../kit/Dialog';
import { Field } from '../kit/fields';
import { PagedTable } from '../kit/PagedTable';
import { Card } from '../kit/parts';
import { byID } from '../kit/Table';
import { t, term } from '../language';
import { useShop } from '../session/shop';
import { roleOf, RoleSelect } from './RoleSelect';

const invitationsQuery = graphql(`
  query Invitations($first: Int, $after: String, $last: Int, $before: String) {
    invitations(pendingOnly: true, first: $first, after: $after, last: $last, before: $before) {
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
        ...Ends
      }
    }
  }
`);
const create = graphql(`
  mutation InvitationCreate($email: String!, $role: Role!) {
    invitationCreate(email: $email, role: $role) {
      token
      mailed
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
  const showLink = ({ invitationCreate: { token, mailed, expiresAt } }: InvitationCreateMutation) => (
    <ShownOnce label={t('Invitation link')} value={`${location.origin}/console/accept#${token}`}>
      <p>
        {mailed
          ? t('This link is also on its way to them by e-mail.')
          : t('No e-mail was sent, so give them this link yourself.')}{' '}
        {t('It works once, until {time}.', { time: time(expiresAt) })}
      </p>
    </ShownOnce>
  );
  return (
    <Card
      title={t('Invitations')}
      actions={
        <FormButton
          label={t('Invite')}
          title={t('Invite someone')}
          look="primary"
          mutation={create}
          onSubmit={(form, send) => send({ email: form.text('email'), role: roleOf(form) }).then(showLink)}
        >
          <Field label={t('E-mail')} name="email" type="email" required />
          <RoleSelect />
        </FormButton>
      }
    >
      <PagedTable
        query={invitationsQuery}
        variables={{}}
        list={({ invitations }) => invitations}
        name="OfInvitations"
        rowKey={byID}
        empty={t('No invitation is waiting.')}
        columns={[
          { title: t('E-mail'), cell: ({ email }) => email },
          { title: t('Role'), cell: ({ role }) => term('role', role) },
          { title: t('Invited by'), cell: ({ createdBy }) => createdBy.label },
          { title: t('Expires'), cell: ({ expiresAt }) => time(expiresAt) },
          {
            title: t('Actions'),
            kind: 'buttons',
            cell: ({ id, role }) =>
              can(role) && <SendButton label={t('Revoke')} mutation={revoke} variables={{ id }} />,
          },
        ]}
      />
    </Card>
  );
}
