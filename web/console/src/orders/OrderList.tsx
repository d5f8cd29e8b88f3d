import { Link } from 'react-router';

import { graphql } from '../gql';
import type { OrderFilter } from '../gql/graphql';
import { useData, usePaging } from '../kit/data';
import { Badge } from '../kit/parts';
import { Await } from '../kit/states';
import { byID, Pager, Table } from '../kit/Table';
import { useShop } from '../session/shop';

const ordersQuery = graphql(`
  query Orders($filter: OrderFilter!, $after: String) {
    orders(filter: $filter, after: $after) {
      nodes {
        id
        number
        status
        needsAttention
        total
        placedAt
        customer {
          name
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

export function OrderList({ filter, empty }: { filter: OrderFilter; empty: string }) {
  const { money, time } = useShop();
  const paging = usePaging(filter);
  return (
    <Await query={useData(ordersQuery, { filter, after: paging.after })}>
      {({ orders }) => (
        <>
          <Table
            rows={orders.nodes}
            rowKey={byID}
            empty={empty}
            columns={[
              { title: 'Order', cell: ({ id, number }) => <Link to={`/orders/${id}`}>#{number}</Link> },
              { title: 'Placed', cell: ({ placedAt }) => time(placedAt) },
              !filter.customerId && { title: 'Customer', cell: ({ customer }) => customer?.name ?? 'Walk-in' },
              {
                title: 'Status',
                cell: ({ status, needsAttention }) => (
                  <>
                    <Badge status={status} /> {needsAttention && <Badge status="NEEDS_ATTENTION" />}
                  </>
                ),
              },
              { title: 'Total', kind: 'number', cell: ({ total }) => money(total) },
            ]}
          />
          <Pager paging={paging} pageInfo={orders.pageInfo} />
        </>
      )}
    </Await>
  );
}
