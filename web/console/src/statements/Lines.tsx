import { Link } from 'react-router';

import { graphql } from '../gql';
import { dayName, foreignMoney } from '../kit/formats';
import { PagedTable } from '../kit/PagedTable';
import { Card, Remarks } from '../kit/parts';
import { byID } from '../kit/Table';
import { t } from '../language';
import { useShop } from '../session/shop';
import type { Outcome } from './outcomes';

const linesQuery = graphql(`
  query StatementLines(
    $id: ID!
    $outcome: StatementOutcome!
    $first: Int
    $after: String
    $last: Int
    $before: String
  ) {
    statement(id: $id) {
      lines(outcome: $outcome, first: $first, after: $after, last: $last, before: $before) {
        nodes {
          id
          line
          occurredAt
          references
          description
          currency
          amount
          fee
          ledgerAmount
          byAmount
          order {
            id
            number
          }
        }
        pageInfo {
          ...Ends
        }
      }
    }
  }
`);

/** A statement's lines of one outcome. */
export function Lines({ statementId, outcome: { name, title, meaning } }: { statementId: string; outcome: Outcome }) {
  const { tenant, money, time, dayOf } = useShop();
  const stated = (amount: number, currency: string) =>
    currency === tenant.currency ? money(amount) : foreignMoney(amount, currency);
  // A line with no time is dated at the start of its day.
  const when = (instant: number) => (dayOf(instant - 1) === dayOf(instant) ? time(instant) : dayName(dayOf(instant)));
  const [inStatement, recorded] = [name !== 'ONLY_IN_LEDGER', name !== 'ONLY_IN_STATEMENT' && name !== 'TRANSFER'];
  return (
    <Card title={title}>
      <p>{meaning}</p>
      <PagedTable
        query={linesQuery}
        variables={{ id: statementId, outcome: name }}
        list={({ statement }) => statement?.lines}
        name={name}
        rowKey={byID}
        empty={t('There are no such lines.')}
        columns={[
          {
            title: t('When'),
            cell: ({ occurredAt, line }) => (
              <Remarks on={when(Date.parse(occurredAt))} remarks={[line && t('Line {line}', { line })]} />
            ),
          },
          {
            title: t('Description'),
            cell: ({ description, references }) => <Remarks on={description} remarks={references} />,
          },
          recorded && {
            title: t('Order'),
            cell: ({ order, byAmount }) => (
              <Remarks
                on={order && <Link to={`/orders/${order.id}`}>#{order.number}</Link>}
                remarks={[byAmount && t('By amount and day only')]}
              />
            ),
          },
          inStatement && {
            title: t('In the statement'),
            kind: 'number',
            cell: ({ amount, currency }) => typeof amount === 'number' && stated(amount, currency),
          },
          recorded && {
            title: t('Recorded here'),
            kind: 'number',
            cell: ({ ledgerAmount }) => typeof ledgerAmount === 'number' && money(ledgerAmount),
          },
          inStatement && {
            title: t('Fee'),
            kind: 'number',
            cell: ({ fee, currency }) => fee !== 0 && stated(fee, currency),
          },
        ]}
      />
    </Card>
  );
}
