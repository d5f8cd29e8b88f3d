import { Link } from 'react-router';

import { graphql } from '../gql';
import { useData } from '../kit/data';
import { DialogButton, ShownOnce } from '../kit/Dialog';
import { Check, Field, type Values } from '../kit/Form';
import { words } from '../kit/formats';
import { useMutate } from '../kit/mutate';
import { Badge, Card } from '../kit/parts';
import { Await } from '../kit/states';
import { byID, Table } from '../kit/Table';
import { useShop } from '../session/shop';
import { GraceSelect } from './GraceSelect';
import { roleOf, RoleSelect } from './RoleSelect';

const keysQuery = graphql(`
  query ApiKeys {
    apiKeys {
      id
      key
      name
      role
      readOnly
      createdBy {
        label
      }
      lastUsedAt
      revokedAt
    }
  }
`);
const create = graphql(`
  mutation ApiKeyCreate($input: ApiKeyCreateInput!) {
    made: apiKeyCreate(input: $input) {
      secret
      apiKey {
        key
      }
    }
  }
`);
const rotate = graphql(`
  mutation ApiKeyRotate($id: ID!, $graceSeconds: Int!) {
    made: apiKeyRotate(id: $id, graceSeconds: $graceSeconds) {
      secret
      apiKey {
        key
      }
    }
  }
`);
const revoke = graphql(`
  mutation ApiKeyRevoke($id: ID!) {
    apiKeyRevoke(id: $id) {
      id
    }
  }
`);

function showSecret({ made }: { made: { secret: string; apiKey: { key: string } } }) {
  return (
    <ShownOnce label="Secret" value={made.secret}>
      <Field label="Key" value={made.apiKey.key} readOnly className="code" />
    </ShownOnce>
  );
}

export function ApiKeys() {
  const { can, time } = useShop();
  const mutate = useMutate();
  const make = (form: Values) =>
    mutate(create, { input: { name: form.text('name'), role: roleOf(form), readOnly: form.checked('readOnly') } }).then(
      showSecret,
    );
  return (
    <Card
      title="API keys"
      actions={
        <DialogButton label="New key" submit="Create" look="primary" onSubmit={make}>
          <Field label="Name" name="name" hint="What will use it, such as “Web shop”." autoComplete="off" required />
          <RoleSelect />
          <Check label="Read-only" name="readOnly" />
        </DialogButton>
      }
    >
      <Await query={useData(keysQuery, {})}>
        {({ apiKeys }) => (
          <Table
            rows={apiKeys.toReversed()}
            rowKey={byID}
            empty="There are no keys yet."
            columns={[
              {
                title: 'Name',
                cell: ({ name, key }) => (
                  <>
                    {name} <small className="below code">{key}</small>
                  </>
                ),
              },
              { title: 'Role', cell: ({ role, readOnly }) => words(role) + (readOnly ? ', read-only' : '') },
              { title: 'Made by', cell: ({ createdBy }) => createdBy.label },
              {
                title: 'Last used',
                cell: ({ id, lastUsedAt }) =>
                  lastUsedAt ? <Link to={`/audit?actorId=${id}`}>{time(lastUsedAt)}</Link> : 'Never',
              },
              {
                title: 'Actions',
                kind: 'buttons',
                cell: ({ id, name, role, revokedAt }) =>
                  revokedAt ? (
                    <Badge status="REVOKED" />
                  ) : (
                    can(role) && (
                      <>
                        <DialogButton
                          label="Rotate"
                          title={`Give ${name} a new secret`}
                          onSubmit={(form) =>
                            mutate(rotate, { id, graceSeconds: Number(form.text('graceSeconds')) }).then(showSecret)
                          }
                        >
                          <GraceSelect seconds={3600} />
                        </DialogButton>
                        <DialogButton
                          label="Revoke"
                          title={`Revoke ${name}`}
                          look="danger"
                          onSubmit={() => mutate(revoke, { id })}
                        >
                          <p>It stops working at once, and for good.</p>
                        </DialogButton>
                      </>
                    )
                  ),
              },
            ]}
          />
        )}
      </Await>
    </Card>
  );
}
