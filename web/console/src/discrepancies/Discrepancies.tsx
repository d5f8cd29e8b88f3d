import { Link } from 'react-router';

import { graphql } from '../gql';
import type { DiscrepanciesQuery } from '../gql/graphql';
import { useFilter } from '../kit/address';
import { useData } from '../kit/data';
import { Select } from '../kit/fields';
import { PagedTable } from '../kit/PagedTable';
import { Card, ExportButton, Page } from '../kit/parts';
import { byID } from '../kit/Table';
import { t } from '../language';
import { useShop } from '../session/shop';
import { StatementLink } from '../statements/StatementLink';
import { useDiscrepancyColumns } from './columns';

const listQuery = graphql(`
  query Discrepancies($open: Boolean, $first: Int, $after: String, $last: Int, $before: String) {
    discrepancies(open: $open, first: $first, after: $after, last: $last, before: $before) {
      nodes {
        ...ListedDiscrepancy
        paymentRequestId
        statementId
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
`);
const countQuery = graphql(`
  query OpenDiscrepancies {
    discrepancies(open: true, first: 1) {
      totalCount
    }
  }
`);

export function Discrepancies() {
  const [shown, setShown] = useFilter('shown');
  const columns = useDiscrepancyColumns();
  const open = shown !== 'resolved';
  return (
    <Page
      title={t('Discrepancies')}
      actions={<ExportButton file="discrepancies.csv" parameters={{ open: String(open) }} />}
    >
      <Card>
        <div className="filters">
          <Select
            label={t('Status')}
            options={[
              ['', t('Not resolved')],
              ['resolved', t('Resolved')],
            ]}
            value={shown}
            onChange={({ target }) => setShown(target.value)}
          />
        </div>
        <PagedTable
          query={listQuery}
          variables={{ open }}
          list={({ discrepancies }) => discrepancies}
          rowKey={byID}
          empty={open ? t('There is nothing to resolve.') : t('None has been resolved yet.')}
          columns={[{ title: t('About'), cell: (discrepancy) => <Subject {...discrepancy} /> }, ...columns]}
        />
      </Card>
    </Page>
  );
}

function Subject({ order, statementId, paymentRequestId }: DiscrepanciesQuery['discrepancies']['nodes'][number]) {
  const { can } = useShop();
  if (order) return <Link to={`/orders/${order.id}`}>#{order.number}</Link>;
  if (statementId) return can('ADMIN') ? <StatementLink id={statementId} /> : t('Statement');
  return paymentRequestId && <code>{paymentRequestId}</code>;
}

/** Shows only while there is something to resolve. */
export function DiscrepancyNotice() {
  const open = useData(countQuery, {}).data?.discrepancies.totalCount ?? 0;
  return (
    open > 0 && (
      <p className="notice danger">
        <Link to="/discrepancies">{t('Discrepancies to resolve: {open, number}', { open })}</Link>
      </p>
    )
  );
}
