import { Link } from 'react-router';

import { FormButton } from '../attempts/senders';
import { graphql } from '../gql';
import { useData } from '../kit/data';
import { ShownOnce } from '../kit/Dialog';
import { Check, Field } from '../kit/fields';
import { Badge, Card } from '../kit/parts';
import { Await } from '../kit/states';
import { byID, Table } from '../kit/Table';
import { t, term } from '../language';
import { useShop } from '../session/shop';
import { roleOf, RoleSelect } from './RoleSelect';
import { Grace, graceOf, GraceSelect } from './rotation';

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
      oldSecretExpiresAt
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
    <ShownOnce label={t('Secret')} value={made.secret}>
      <Field label={t('Key')} value={made.apiKey.key} readOnly className="code" />
    </ShownOnce>
  );
}

export function ApiKeys() {
  const { can, time } = useShop();
  return (
    <Card
      title={t('API keys')}
      actions={
        <FormButton
          label={t('New key')}
          submit={t('Create')}
          look="primary"
          mutation={create}
          onSubmit={(form, send) =>
            send({ input: { name: form.text('name'), role: roleOf(form), readOnly: form.checked('readOnly') } }).then(
              showSecret,
            )
          }
        >
          <Field label={t('Name')} name="name" hint={t('What will use it, such as “Web shop”.')} required />
          <RoleSelect />
          <Check label={t('Read-only')} name="readOnly" />
        </FormButton>
      }
    >
      <Await query={useData(keysQuery, {})}>
        {({ apiKeys }) => (
          <Table
            rows={apiKeys.toReversed()}
            rowKey={byID}
            empty={t('There are no keys yet.')}
            columns={[
              {
                title: t('Name'),
                cell: ({ name, key, oldSecretExpiresAt, revokedAt }) => (
                  <>
                    {name} <small className="below code">{key}</small>
                    {!revokedAt && <Grace until={oldSecretExpiresAt} />}
                  </>
                ),
              },
              {
                title: t('Role'),
                cell: ({ role, readOnly }) => term('role', role) + (readOnly ? `, ${t('read-only')}` : ''),
              },
              { title: t('Made by'), cell: ({ createdBy }) => createdBy.label },
              {
                title: t('Last used'),
                cell: ({ id, lastUsedAt }) =>
                  lastUsedAt ? <Link to={`/audit?actorId=${id}`}>{time(lastUsedAt)}</Link> : t('Never'),
              },
              {
                title: t('Actions'),
                kind: 'buttons',
                cell: ({ id, name, role, revokedAt }) =>
                  revokedAt ? (
                    <Badge status="REVOKED" />
                  ) : (
                    can(role) && (
                      <>
                        <FormButton
                          label={t('Rotate')}
                          title={t('Give {name} a new secret', { name })}
                          mutation={rotate}
                          onSubmit={(form, send) => send({ id, graceSeconds: graceOf(form) }).then(showSecret)}
                        >
                          <GraceSelect seconds={3600} />
                        </FormButton>
                        <FormButton
                          label={t('Revoke')}
                          title={t('Revoke {name}', { name })}
                          look="danger"
                          mutation={revoke}
                          onSubmit={(_, send) => send({ id })}
                        >
                          <p>{t('It stops working at once, and for good.')}</p>
                        </FormButton>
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
