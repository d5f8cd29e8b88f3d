import { useState } from 'react';

import { graphql } from '../gql';
import type { WebhooksQuery } from '../gql/graphql';
import { useData } from '../kit/data';
import { ActionButton, DialogButton, ShownOnce } from '../kit/Dialog';
import { Failure } from '../kit/failure';
import { Check, Field, type Values } from '../kit/Form';
import { useMutate } from '../kit/mutate';
import { Badge, Card } from '../kit/parts';
import { Await } from '../kit/states';
import { byID, Table } from '../kit/Table';
import { Deliveries } from './Deliveries';
import { GraceSelect } from './GraceSelect';

const webhooksQuery = graphql(`
  query Webhooks {
    eventTypes
    webhookEndpoints {
      id
      url
      eventTypes
      active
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

const showSecret = ({ made }: { made: { secret: string } }) => <ShownOnce label="Signing secret" value={made.secret} />;

export function Webhooks() {
  const mutate = useMutate();
  return (
    <Await query={useData(webhooksQuery, {})}>
      {({ webhookEndpoints, eventTypes }) => (
        <>
          <Card
            title="Endpoints"
            actions={
              <DialogButton
                label="New endpoint"
                submit="Create"
                look="primary"
                onSubmit={async (form) => mutate(create, { input: endpointOf(form) }).then(showSecret)}
              >
                <EndpointFields eventTypes={eventTypes} />
              </DialogButton>
            }
          >
            <Table
              rows={webhookEndpoints}
              rowKey={byID}
              empty="There are no endpoints yet. Add one to tell your backend when an order is paid."
              columns={[
                {
                  title: 'URL',
                  cell: ({ url, eventTypes }) => (
                    <>
                      <code>{url}</code> <small className="below">{eventTypes.join(', ') || 'Every event'}</small>
                    </>
                  ),
                },
                { title: 'Status', cell: ({ active }) => <Badge status={active ? 'ACTIVE' : 'OFF'} /> },
                { title: 'Made by', cell: ({ createdBy }) => createdBy.label },
                {
                  title: 'Actions',
                  kind: 'buttons',
                  cell: (endpoint) => <Actions endpoint={endpoint} eventTypes={eventTypes} />,
                },
              ]}
            />
          </Card>
          {webhookEndpoints.length > 0 && <Deliveries endpoints={webhookEndpoints} />}
        </>
      )}
    </Await>
  );
}

function Actions({ endpoint, eventTypes }: { endpoint: Endpoint; eventTypes: string[] }) {
  const mutate = useMutate();
  const { id, active } = endpoint;
  return (
    <>
      {active && <ActionButton label="Send test" onAct={() => mutate(test, { id })} />}
      <DialogButton
        label="Edit"
        title="Edit this endpoint"
        submit="Save"
        onSubmit={async (form) =>
          mutate(update, { id, input: { ...endpointOf(form), active: form.checked('active') } })
        }
      >
        <EndpointFields eventTypes={eventTypes} endpoint={endpoint} />
        <Check label="Send events to it" name="active" defaultChecked={active} />
      </DialogButton>
      <DialogButton
        label="Rotate"
        title="Give it a new secret"
        onSubmit={(form) => mutate(rotate, { id, graceSeconds: Number(form.text('graceSeconds')) }).then(showSecret)}
      >
        <GraceSelect seconds={86400} />
      </DialogButton>
      <DialogButton label="Delete" title="Delete this endpoint" look="danger" onSubmit={() => mutate(remove, { id })}>
        <p>
          Nothing more is sent to <code>{endpoint.url}</code>.
        </p>
      </DialogButton>
    </>
  );
}

function EndpointFields({ eventTypes, endpoint }: { eventTypes: string[]; endpoint?: Endpoint }) {
  const [every, setEvery] = useState(!endpoint?.eventTypes.length);
  return (
    <>
      <Field label="URL" name="url" type="url" defaultValue={endpoint?.url} placeholder="https://" required />
      <Check label="Every event" name="every" checked={every} onChange={({ target }) => setEvery(target.checked)} />
      {!every && (
        <fieldset className="choices">
          <legend>Events</legend>
          {eventTypes.map((type) => (
            <Check
              key={type}
              label={type}
              name="type"
              value={type}
              defaultChecked={endpoint?.eventTypes.includes(type)}
            />
          ))}
        </fieldset>
      )}
    </>
  );
}

function endpointOf(form: Values) {
  const eventTypes = form.checked('every') ? null : form.all('type');
  if (eventTypes?.length === 0) throw new Failure({ message: 'Choose at least one event.' });
  return { url: form.text('url'), eventTypes };
}
