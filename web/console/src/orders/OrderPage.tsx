import { Link, useParams } from 'react-router';

import { History } from '../audit/History';
import { useData } from '../kit/data';
import { Badge, Card, Facts, Page } from '../kit/parts';
import { Await, Empty } from '../kit/states';
import { byID, Table } from '../kit/Table';
import { useShop } from '../session/shop';
import { leftToRefund, type Order, type OrderProps, orderQuery } from './order';
import { OrderActions } from './OrderActions';
import { PaymentRequests } from './PaymentRequests';
import { Payments } from './Payments';

export function OrderPage() {
  const { id = '' } = useParams();
  return (
    <Await query={useData(orderQuery, { id })}>
      {({ order, paymentChannels }) =>
        order ? <Found order={order} channels={paymentChannels} /> : <Empty>This shop has no such order.</Empty>
      }
    </Await>
  );
}

function Found({ order, channels }: OrderProps) {
  const { can, money, time } = useShop();
  const { customer } = order;
  return (
    <Page
      title={`Order #${order.number}`}
      beside={<Badge status={order.status} />}
      actions={<OrderActions order={order} channels={channels} />}
    >
      {order.needsAttention && (
        <p className="notice danger">
          This order needs attention:{' '}
          {leftToRefund(order) > 0
            ? `${money(leftToRefund(order))} should go back to the buyer.`
            : `${money(order.amountDue)} is still due.`}
        </p>
      )}
      <div className="with-aside">
        <div className="stack">
          <Items order={order} />
          <PaymentRequests order={order} />
          <Payments order={order} />
          {can('ADMIN') ? <History entityId={order.id} /> : <StatusHistory order={order} />}
        </div>
        <div className="stack">
          <Balance order={order} />
          <Card title="Details">
            <Facts
              facts={{
                Customer: customer ? <Link to={`/customers/${customer.id}`}>{customer.name}</Link> : 'Walk-in',
                'E-mail': customer?.email,
                Phone: customer?.phone,
                Placed: time(order.placedAt),
                Expires: order.status === 'PENDING' && order.expiresAt && time(order.expiresAt),
                Project: order.project?.name,
                'External id': order.externalId,
                Tracking: order.trackingNumber,
                Cancelled: order.cancelReason,
                Note: order.note,
              }}
            />
          </Card>
        </div>
      </div>
    </Page>
  );
}

function Items({ order }: { order: Order }) {
  const { money } = useShop();
  return (
    <Card title="Items">
      <Table
        rows={order.items}
        rowKey={byID}
        empty="It has no items."
        columns={[
          {
            title: 'Product',
            cell: ({ productId, name, sku }) => (
              <>
                <Link to={`/products/${productId}`}>{name}</Link> <small className="below">{sku}</small>
              </>
            ),
          },
          { title: 'Price', kind: 'number', cell: ({ unitPrice }) => money(unitPrice) },
          {
            title: 'Quantity',
            kind: 'number',
            cell: ({ quantity, quantityRefunded }) => (
              <>
                {quantity} {quantityRefunded > 0 && <small className="below">{quantityRefunded} refunded</small>}
              </>
            ),
          },
          { title: 'Total', kind: 'number', cell: ({ total }) => money(total) },
        ]}
      />
    </Card>
  );
}

function Balance({ order }: { order: Order }) {
  const { money } = useShop();
  const ifAny = (amount: number) => amount !== 0 && money(amount);
  return (
    <Card title="Balance">
      <Facts
        facts={{
          Subtotal: money(order.subtotal),
          Discount: ifAny(-order.discount),
          Shipping: ifAny(order.shipping),
          Tax: ifAny(order.tax),
          Total: <span className="large">{money(order.total)}</span>,
          Paid: money(order.amountPaid),
          Refunded: ifAny(order.amountRefunded),
          'Being refunded': ifAny(order.amountRefundPending),
          Due: ifAny(order.amountDue),
          'To refund': ifAny(leftToRefund(order)),
        }}
      />
    </Card>
  );
}

function StatusHistory({ order }: { order: Order }) {
  const { time } = useShop();
  return (
    <Card title="History">
      <Table
        rows={order.statusHistory.toReversed()}
        rowKey={({ status, occurredAt }) => status + occurredAt}
        empty="Nothing is recorded."
        columns={[
          { title: 'When', cell: ({ occurredAt }) => time(occurredAt) },
          { title: 'Status', cell: ({ status }) => <Badge status={status} /> },
        ]}
      />
    </Card>
  );
}
