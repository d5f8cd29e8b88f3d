import { Link } from 'react-router';

import { graphql } from '../gql';
import type { OrderFilter } from '../gql/graphql';
import { PagedTable } from '../kit/PagedTable';
import { Badge } from '../kit/parts';
import { byID } from '../kit/Table';
import { t } from '../language';
import { useShop } from '../session/shop';

const ordersQuery = graphql(`
  query Orders($filter: OrderFilter!, $first: Int, $after: String, $last: Int, $before: String) {
    orders(filter: $filter, first: $first, after: $after, last: $last, before: $before) {
      nodes {
        id
        number
        imported
        importedNumber
        status
        needsAttention
        cashOnDelivery
        fromStorefront
        total
        placedAt
        customer {
          name
        }
      }
      pageInfo {
        ...Ends
      }
    }
  }
`);

export function OrderList({ filter, empty }: { filter: OrderFilter; empty: string }) {
  const { money, time } = useShop();
  return (
    <PagedTable
      query={ordersQuery}
      variables={{ filter }}
      list={({ orders }) => orders}
      rowKey={byID}
      empty={empty}
      columns={[
        {
          title: t('Order'),
          cell: ({ id, number, importedNumber }) => (
            <>
              <Link to={`/orders/${id}`}>#{number}</Link>
              {importedNumber && importedNumber.replace(/^#/, '') !== String(number) && (
                <small className="below">{importedNumber}</small>
              )}
            </>
          ),
        },
        { title: t('Placed'), cell: ({ placedAt }) => time(placedAt) },
        !filter.customerId && { title: t('Customer'), cell: ({ customer }) => customer?.name ?? t('Walk-in') },
        {
          title: t('Status'),
          cell: ({ status, needsAttention, cashOnDelivery, fromStorefront, imported }) => (
            <>
              <Badge status={status} /> {needsAttention && <Badge status="NEEDS_ATTENTION" />}
              {cashOnDelivery && <small className="below">{t('Cash on delivery')}</small>}
              {fromStorefront && <small className="below">{t('From the storefront')}</small>}
              {imported && <small className="below">{t('Imported')}</small>}
            </>
          ),
        },
        { title: t('Total'), kind: 'number', cell: ({ total }) => money(total) },
      ]}
    />
  );
}
