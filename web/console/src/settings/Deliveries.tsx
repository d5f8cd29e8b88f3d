import { useEffect } from 'react';

import { graphql } from '../gql';
import type { DeliveryStatus } from '../gql/graphql';
import { addDays } from '../kit/calendar';
import { useData, useFilter, usePaging } from '../kit/data';
import { ActionButton, DialogButton } from '../kit/Dialog';
import { Field, Select, type Values } from '../kit/Form';
import { words } from '../kit/formats';
import { useMutate } from '../kit/mutate';
import { Badge, Card } from '../kit/parts';
import { Await } from '../kit/states';
import { byID, Pager, Table } from '../kit/Table';
import { useShop } from '../session/shop';

const deliveriesQuery = graphql(`
  query Deliveries($endpointId: ID, $status: DeliveryStatus, $after: String) {
    webhookDeliveries(endpointId: $endpointId, status: $status, after: $after) {
      nodes {
        id
        status
        attempts
        lastStatus
        lastError
        nextAttemptAt
        createdAt
        event {
          id
          type
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);
const replay = graphql(`
  mutation DeliveryReplay($id: ID!) {
    webhookDeliveryReplay(id: $id) {
      id
    }
  }
`);
const replayFailures = graphql(`
  mutation FailuresReplay($endpointId: ID!, $since: DateTime!) {
    count: webhookFailuresReplay(endpointId: $endpointId, since: $since)
  }
`);

const statuses: DeliveryStatus[] = ['PENDING', 'SUCCEEDED', 'FAILED'];

/** Attempts have no subscription. */
const pollEvery = 2000;

export function Deliveries({ endpoints }: { endpoints: { id: string; url: string; active: boolean }[] }) {
  const { time, today, startOf } = useShop();
  const mutate = useMutate();
  const [chosen, setEndpoint] = useFilter('endpoint');
  const [status, setStatus] = useFilter('status');
  const { id: endpointId = '', active } = endpoints.find(({ id }) => id === chosen) ?? endpoints[0] ?? {};
  const filter = { endpointId, status: statuses.find((each) => each === status) };
  const paging = usePaging(filter);
  const query = useData(deliveriesQuery, { ...filter, after: paging.after });
  useEffect(() => {
    if (!query.data?.webhookDeliveries.nodes.some((delivery) => delivery.status === 'PENDING')) return;
    const timer = setInterval(query.reload, pollEvery);
    return () => clearInterval(timer);
  }, [query.data, query.reload]);

  const replayAll = async (form: Values) => {
    const { count } = await mutate(replayFailures, { endpointId, since: startOf(form.text('since')) });
    return <p>Failed deliveries that will be sent again: {count}.</p>;
  };
  return (
    <Card
      title="Deliveries"
      actions={
        active && (
          <DialogButton label="Replay failures" submit="Replay" onSubmit={replayAll}>
            <Field
              label="Of events since"
              name="since"
              type="date"
              defaultValue={addDays(today(), -7)}
              max={today()}
              required
            />
          </DialogButton>
        )
      }
    >
      <div className="filters">
        <Select label="Endpoint" value={endpointId} onChange={({ target }) => setEndpoint(target.value)}>
          {endpoints.map(({ id, url }) => (
            <option key={id} value={id}>
              {url}
            </option>
          ))}
        </Select>
        <Select label="Status" value={status} onChange={({ target }) => setStatus(target.value)}>
          <option value="">Any</option>
          {statuses.map((each) => (
            <option key={each} value={each}>
              {words(each)}
            </option>
          ))}
        </Select>
      </div>
      <Await query={query}>
        {({ webhookDeliveries }) => (
          <>
            <Table
              rows={webhookDeliveries.nodes}
              rowKey={byID}
              empty="There are no such deliveries."
              columns={[
                {
                  title: 'Event',
                  cell: ({ event }) => (
                    <>
                      {event.type} <small className="below code">{event.id}</small>
                    </>
                  ),
                },
                { title: 'Queued', cell: ({ createdAt }) => time(createdAt) },
                {
                  title: 'Status',
                  cell: ({ status, nextAttemptAt }) => (
                    <>
                      <Badge status={status} />{' '}
                      {nextAttemptAt && <small className="below">Next try {time(nextAttemptAt)}</small>}
                    </>
                  ),
                },
                {
                  title: 'Last answer',
                  cell: ({ lastStatus, lastError }) => (lastStatus ? `HTTP ${lastStatus}` : lastError),
                },
                { title: 'Attempts', kind: 'number', cell: ({ attempts }) => attempts },
                {
                  title: 'Actions',
                  kind: 'buttons',
                  cell: ({ id }) => active && <ActionButton label="Replay" onAct={() => mutate(replay, { id })} />,
                },
              ]}
            />
            <Pager paging={paging} pageInfo={webhookDeliveries.pageInfo} />
          </>
        )}
      </Await>
    </Card>
  );
}
