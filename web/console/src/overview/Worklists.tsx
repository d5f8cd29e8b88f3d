import { Link } from 'react-router';

import { graphql } from '../gql';
import { useData } from '../kit/data';
import { Card } from '../kit/parts';
import { Await } from '../kit/states';
import { byID, Table } from '../kit/Table';
import { t } from '../language';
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

interface OrdersToHandleProps {
  title: string;
  /** The filter that finds them, here and in the list of orders. */
  flag: 'needsAttention' | 'readyToShip' | 'cashToCollect';
  /** Without this, the list shows only while it has orders. */
  empty?: string;
}

export function OrdersToHandle({ title, flag, empty = '' }: OrdersToHandleProps) {
  const { money } = useShop();
  const query = useData(ordersQuery, { filter: { [flag]: true } });
  if (!empty && !query.failure && !query.data?.orders.nodes.length) return null;
  return (
    <Card title={title} actions={<Link to={`/orders?${flag}=true`}>{t('See all')}</Link>}>
      <Await query={query}>
        {({ orders }) => (
          <Table
            rows={orders.nodes}
            rowKey={byID}
            empty={empty}
            columns={[
              { title: t('Order'), cell: ({ id, number }) => <Link to={`/orders/${id}`}>#{number}</Link> },
              { title: t('Customer'), cell: ({ customer }) => customer?.name ?? t('Walk-in') },
              {
                title: t('Amount'),
                kind: 'number',
                cell: (order) =>
                  leftToRefund(order) > 0
                    ? t('{amount} to refund', { amount: money(leftToRefund(order)) })
                    : order.amountDue > 0
                      ? t('{amount} due', { amount: money(order.amountDue) })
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
    <Card title={t('Low stock')}>
      <Await query={useData(lowStockQuery, {})}>
        {({ reports }) => (
          <Table
            rows={reports.lowStockProducts}
            rowKey={byID}
            empty={t('No product is down to five units.')}
            columns={[
              { title: t('Product'), cell: ({ id, name }) => <Link to={`/products/${id}`}>{name}</Link> },
              { title: t('SKU'), cell: ({ sku }) => <code>{sku}</code> },
              { title: t('Left'), kind: 'number', cell: ({ stock }) => stock },
            ]}
          />
        )}
      </Await>
    </Card>
  );
}
