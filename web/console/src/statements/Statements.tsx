import { Link } from 'react-router';

import { graphql } from '../gql';
import { count, periodName } from '../kit/formats';
import { PagedTable } from '../kit/PagedTable';
import { Badge, Card, Remarks } from '../kit/parts';
import { byID } from '../kit/Table';
import { t } from '../language';
import { useShop } from '../session/shop';
import { FetchButton } from './FetchButton';
import { differencesIn, sourceOf, statementPath, titleOf, verdictOn } from './statement';

const listQuery = graphql(`
  query Statements($first: Int, $after: String, $last: Int, $before: String) {
    statements(first: $first, after: $after, last: $last, before: $before) {
      nodes {
        ...StatementSummary
      }
      pageInfo {
        ...Ends
      }
    }
  }
`);

export function Statements() {
  const { money, time } = useShop();
  return (
    <Card
      title={t('Statements')}
      actions={
        <>
          <FetchButton />
          <Link className="button primary" to={statementPath('new')}>
            {t('Load a file')}
          </Link>
        </>
      }
    >
      <p>
        {t(
          'A statement is what a bank or a gateway says has moved. Niaga compares it with the payments and refunds recorded here, and books its fees.',
        )}
      </p>
      <PagedTable
        query={listQuery}
        variables={{}}
        list={({ statements }) => statements}
        rowKey={byID}
        pollFor={({ status }) => status === 'MATCHING'}
        empty={t('There are no statements yet.')}
        columns={[
          {
            title: t('Statement'),
            cell: (statement) => (
              <Remarks
                on={<Link to={statementPath(statement.id)}>{titleOf(statement)}</Link>}
                remarks={[time(statement.createdAt)]}
              />
            ),
          },
          { title: t('Source'), cell: sourceOf },
          { title: t('Period'), cell: periodName },
          { title: t('Status'), cell: (statement) => <Badge status={verdictOn(statement)} /> },
          { title: t('Differences'), kind: 'number', cell: (statement) => count(differencesIn(statement)) },
          { title: t('Fees booked'), kind: 'number', cell: ({ feesBooked }) => money(feesBooked) },
        ]}
      />
    </Card>
  );
}
