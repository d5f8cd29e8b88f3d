import { FormButton, SendButton } from '../attempts/senders';
import { graphql } from '../gql';
import type { DeliveryStatus } from '../gql/graphql';
import { useFilter } from '../kit/address';
import { addDays } from '../kit/calendar';
import { Field, Select } from '../kit/fields';
import { ChoiceFilter } from '../kit/filters';
import { PagedTable } from '../kit/PagedTable';
import { Badge, Card } from '../kit/parts';
import { byID } from '../kit/Table';
import { t, term } from '../language';
import { useShop } from '../session/shop';

const deliveriesQuery = graphql(`
  query Deliveries(
    $endpointId: ID
    $status: DeliveryStatus
    $failingOnly: Boolean!
    $first: Int
    $after: String
    $last: Int
    $before: String
  ) {
    webhookDeliveries(
      endpointId: $endpointId
      status: $status
      failingOnly: $failingOnly
      first: $first
      after: $after
      last: $last
      before: $before
    ) {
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
        ...Ends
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

export function Deliveries({ endpoints }: { endpoints: { id: string; url: string; active: boolean }[] }) {
  const { time } = useShop();
  const [chosen, setEndpoint] = useFilter('endpoint');
  const [status] = useFilter('status');
  const { id: endpointId = '', active } = endpoints.find(({ id }) => id === chosen) ?? endpoints[0] ?? {};
  // To a person, one that keeps failing has failed, long before the server gives it up.
  const failingOnly = status === 'FAILED';
  return (
    <Card title={t('Deliveries')} actions={active && <ReplayFailures endpointId={endpointId} />}>
      <div className="filters">
        <Select
          label={t('Endpoint')}
          options={endpoints.map(({ id, url }) => [id, url])}
          value={endpointId}
          onChange={({ target }) => setEndpoint(target.value)}
        />
        <ChoiceFilter
          label={t('Status')}
          name="status"
          options={statuses.map((each) => [each, term('status', each)])}
        />
      </div>
      <PagedTable
        key={endpointId}
        query={deliveriesQuery}
        variables={{ endpointId, failingOnly, status: failingOnly ? null : statuses.find((each) => each === status) }}
        list={({ webhookDeliveries }) => webhookDeliveries}
        pollFor={(delivery) => delivery.status === 'PENDING'}
        rowKey={byID}
        empty={t('There are no such deliveries.')}
        columns={[
          {
            title: t('Event'),
            cell: ({ event }) => (
              <>
                {event.type} <small className="below code">{event.id}</small>
              </>
            ),
          },
          { title: t('Queued'), cell: ({ createdAt }) => time(createdAt) },
          {
            title: t('Status'),
            cell: ({ status, lastError, nextAttemptAt }) => (
              <>
                <Badge status={status === 'PENDING' && lastError ? 'RETRYING' : status} />{' '}
                {nextAttemptAt && (
                  <small className="below">{t('Next try {time}', { time: time(nextAttemptAt) })}</small>
                )}
              </>
            ),
          },
          {
            title: t('Last answer'),
            cell: ({ lastStatus, lastError }) => (lastStatus ? `HTTP ${lastStatus}` : lastError && describe(lastError)),
          },
          { title: t('Attempts'), kind: 'number', cell: ({ attempts }) => attempts },
          {
            title: t('Actions'),
            kind: 'buttons',
            cell: ({ id }) => active && <SendButton label={t('Replay')} mutation={replay} variables={{ id }} />,
          },
        ]}
      />
    </Card>
  );
}

/** The server keeps the text of a failed connection, which is in English and may be its network library's. */
function describe(error: string) {
  const causes: [RegExp, string][] = [
    [/turned off/, t('The endpoint was turned off.')],
    [/address is private/, t('The address is private. The operator of the server can allow it.')],
    [/no answer within/, t('No answer came in time.')],
    [/no such host/, t('No server has that name.')],
    [/connection refused/, t('The connection was refused.')],
    [/tls:|x509:/, t('A secure connection could not be made. Check the certificate.')],
    [/closed the connection|EOF|connection reset/, t('The endpoint hung up without an answer.')],
  ];
  return (
    <span title={error}>{causes.find(([pattern]) => pattern.test(error))?.[1] ?? t('The connection failed.')}</span>
  );
}

function ReplayFailures({ endpointId }: { endpointId: string }) {
  const { today, startOf } = useShop();
  return (
    <FormButton
      label={t('Replay failures')}
      submit={t('Replay')}
      mutation={replayFailures}
      onSubmit={async (form, send) => (
        <p>
          {t(
            'Failed deliveries that will be sent again: {count, number}.',
            await send({ endpointId, since: startOf(form.text('since')) }),
          )}
        </p>
      )}
    >
      <Field
        label={t('Of events since')}
        name="since"
        type="date"
        defaultValue={addDays(today(), -7)}
        min="2000-01-01"
        max={today()}
        required
      />
    </FormButton>
  );
}
