import { EditButton } from '../attempts/EditButton';
import { FormButton, SendButton } from '../attempts/senders';
import { graphql } from '../gql';
import type { WebhooksQuery } from '../gql/graphql';
import { useSetFilters } from '../kit/address';
import { useData } from '../kit/data';
import { ShownOnce } from '../kit/Dialog';
import { found } from '../kit/failure';
import { Check } from '../kit/fields';
import { Badge, Card } from '../kit/parts';
import { Await } from '../kit/states';
import { byID, Table } from '../kit/Table';
import { t } from '../language';
import { useShop } from '../session/shop';
import { Deliveries } from './Deliveries';
import { describeEvents, EndpointFields, endpointOf } from './EndpointFields';
import { Grace, graceOf, GraceSelect } from './rotation';

const webhooksQuery = graphql(`
  query Webhooks {
    eventTypes
    webhookEndpoints {
      id
      url
      eventTypes
      active
      oldSecretExpiresAt
      createdBy {
        label
      }
    }
  }
`);
const create = graphql(`
  mutation WebhookCreate($input: WebhookEndpointInput!) {
    made: webhookEndpointCreate(input: $input) {
      secret
    }
  }
`);
const update = graphql(`
  mutation WebhookUpdate($id: ID!, $input: WebhookEndpointUpdateInput!) {
    webhookEndpointUpdate(id: $id, input: $input) {
      id
    }
  }
`);
const rotate = graphql(`
  mutation WebhookRotate($id: ID!, $graceSeconds: Int!) {
    made: webhookEndpointRotateSecret(id: $id, graceSeconds: $graceSeconds) {
      secret
    }
  }
`);
const test = graphql(`
  mutation WebhookTest($id: ID!) {
    webhookEndpointTest(id: $id) {
      id
    }
  }
`);
const remove = graphql(`
  mutation WebhookDelete($id: ID!) {
    webhookEndpointDelete(id: $id)
  }
`);

type Endpoint = WebhooksQuery['webhookEndpoints'][number];

const showSecret = ({ made }: { made: { secret: string } }) => (
  <ShownOnce label={t('Signing secret')} value={made.secret} />
);

export function Webhooks() {
  return (
    <Await query={useData(webhooksQuery, {})}>
      {({ webhookEndpoints, eventTypes }) => (
        <>
          <Card
            title={t('Endpoints')}
            actions={
              <FormButton
                label={t('New endpoint')}
                submit={t('Create')}
                look="primary"
                mutation={create}
                onSubmit={async (form, send) => send({ input: endpointOf(form) }).then(showSecret)}
              >
                <EndpointFields eventTypes={eventTypes} />
              </FormButton>
            }
          >
            <Table
              rows={webhookEndpoints}
              rowKey={byID}
              empty={t('There are no endpoints yet. Add one to tell your backend when an order is paid.')}
              columns={[
                {
                  title: t('URL'),
                  cell: ({ url, eventTypes: chosen, oldSecretExpiresAt }) => (
                    <>
                      <code>{url}</code> <small className="below">{describeEvents(chosen, eventTypes)}</small>
                      <Grace until={oldSecretExpiresAt} />
                    </>
                  ),
                },
                { title: t('Status'), cell: ({ active }) => <Badge status={active ? 'ACTIVE' : 'OFF'} /> },
                { title: t('Made by'), cell: ({ createdBy }) => createdBy.label },
                {
                  title: t('Actions'),
                  kind: 'buttons',
                  cell: (endpoint) => <Actions endpoint={endpoint} eventTypes={eventTypes} />,
                },
              ]}
            />
          </Card>
          {webhookEndpoints.length > 0 && (
            <div id="deliveries">
              <Deliveries endpoints={webhookEndpoints} />
            </div>
          )}
        </>
      )}
    </Await>
  );
}

function Actions({ endpoint: { id, url, active }, eventTypes }: { endpoint: Endpoint; eventTypes: string[] }) {
  const { ask } = useShop();
  const setFilters = useSetFilters();
  const load = async () => {
    const now = found((await ask(webhooksQuery, {})).webhookEndpoints.find((each) => each.id === id));
    return { url: now.url, eventTypes: now.eventTypes.toSorted(), active: now.active };
  };
  const showDeliveries = () => {
    setFilters({ endpoint: id, status: '' });
    document.getElementById('deliveries')?.scrollIntoView();
  };
  return (
    <>
      {active && <SendButton label={t('Send test')} mutation={test} variables={{ id }} onDone={showDeliveries} />}
      <EditButton
        title={t('Edit this endpoint')}
        load={load}
        read={(form) => ({ ...endpointOf(form), active: form.checked('active') })}
        mutation={update}
        variables={(input) => ({ id, input })}
      >
        {(start) => (
          <>
            <EndpointFields eventTypes={eventTypes} endpoint={start} />
            <Check label={t('Send events to it')} name="active" defaultChecked={start.active} />
          </>
        )}
      </EditButton>
      <FormButton
        label={t('Rotate')}
        title={t('Give it a new secret')}
        mutation={rotate}
        onSubmit={(form, send) => send({ id, graceSeconds: graceOf(form) }).then(showSecret)}
      >
        <GraceSelect seconds={86400} />
      </FormButton>
      <FormButton
        label={t('Delete')}
        title={t('Delete this endpoint')}
        look="danger"
        mutation={remove}
        onSubmit={(_, send) => send({ id })}
      >
        <p>{t('Nothing more is sent to {url}.', { url })}</p>
      </FormButton>
    </>
  );
}
