import { Link } from 'react-router';

import { graphql } from '../gql';
import { useFilter } from '../kit/address';
import { useData } from '../kit/data';
import { Select } from '../kit/fields';
import { PagedTable } from '../kit/PagedTable';
import { Card, Page } from '../kit/parts';
import { byID } from '../kit/Table';
import { t } from '../language';
import { useDiscrepancyColumns } from './columns';

const listQuery = graphql(`
  query Discrepancies($open: Boolean, $first: Int, $after: String, $last: Int, $before: String) {
    discrepancies(open: $open, first: $first, after: $after, last: $last, before: $before) {
      nodes {
        ...ListedDiscrepancy
        paymentRequestId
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
  return (
    <Page title={t('Discrepancies')}>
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
          variables={{ open: shown !== 'resolved' }}
          list={({ discrepancies }) => discrepancies}
          rowKey={byID}
          empty={t('There is no such discrepancy.')}
          columns={[
            {
              title: t('Order'),
              cell: ({ order, paymentRequestId }) =>
                order ? <Link to={`/orders/${order.id}`}>#{order.number}</Link> : <code>{paymentRequestId}</code>,
            },
            ...columns,
          ]}
        />
      </Card>
    </Page>
  );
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
