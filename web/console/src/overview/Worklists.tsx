import { Link } from 'react-router';

import { graphql } from '../gql';
import type { OrderFilter } from '../gql/graphql';
import { useData } from '../kit/data';
import { Card } from '../kit/parts';
import { Await } from '../kit/states';
import { byID, Table } from '../kit/Table';
import { leftToRefund } from '../orders/order';
import { useShop } from '../session/shop';

const ordersQuery = graphql(`
  query OrdersToHandle($filter: OrderFilter!) {
    orders(first: 8, filter: $filter) {
      nodes {
        id
        number
        total
        amountDue
        refundDue
        amountRefundPending
        customer {
          name
        }
      }
    }
  }
`);

export function OrdersToHandle({
  title,
  filter,
  link,
  empty,
}: {
  title: string;
  filter: OrderFilter;
  link: string;
  empty: string;
}) {
  const { money } = useShop();
  return (
    <Card title={title} actions={<Link to={`/orders?${link}`}>See all</Link>}>
      <Await query={useData(ordersQuery, { filter })}>
        {({ orders }) => (
          <Table
            rows={orders.nodes}
            rowKey={byID}
            empty={empty}
            columns={[
              { title: 'Order', cell: ({ id, number }) => <Link to={`/orders/${id}`}>#{number}</Link> },
              { title: 'Customer', cell: ({ customer }) => customer?.name ?? 'Walk-in' },
              {
                title: 'Amount',
                kind: 'number',
                cell: (order) =>
                  leftToRefund(order) > 0
                    ? `${money(leftToRefund(order))} to refund`
                    : order.amountDue > 0
                      ? `${money(order.amountDue)} due`
                      : money(order.total),
              },
            ]}
          />
        )}
      </Await>
    </Card>
  );
}

const lowStockQuery = graphql(`
  query LowStock {
    reports {
      lowStockProducts(limit: 8) {
        id
        sku
        name
        stock
      }
    }
  }
`);

export function LowStock() {
  return (
    <Card title="Low stock">
      <Await query={useData(lowStockQuery, {})}>
        {({ reports }) => (
          <Table
            rows={reports.lowStockProducts}
            rowKey={byID}
            empty="No product is down to five units."
            columns={[
              { title: 'Product', cell: ({ id, name }) => <Link to={`/products/${id}`}>{name}</Link> },
              { title: 'SKU', cell: ({ sku }) => <code>{sku}</code> },
              { title: 'Left', kind: 'number', cell: ({ stock }) => stock },
            ]}
          />
        )}
      </Await>
    </Card>
  );
}
