import { Link, useParams } from 'react-router';

import { History } from '../audit/History';
import { useData } from '../kit/data';
import { count } from '../kit/formats';
import { Badge, Card, Facts, Page } from '../kit/parts';
import { Await, Empty } from '../kit/states';
import { byID, Table } from '../kit/Table';
import { t, term } from '../language';
import { useShop } from '../session/shop';
import { useFoldedItems } from './folding';
import { leftToRefund, type Order, type OrderProps, orderQuery } from './order';
import { OrderActions } from './OrderActions';
import { PaymentRequests } from './PaymentRequests';
import { Payments } from './Payments';

export function OrderPage() {
  const { id = '' } = useParams();
  return (
    <Await query={useData(orderQuery, { id })}>
      {({ order, paymentChannels }) =>
        order ? <Found order={order} channels={paymentChannels} /> : <Empty>{t('This shop has no such order.')}</Empty>
      }
    </Await>
  );
}

function Found({ order, channels }: OrderProps) {
  const { can, money, time } = useShop();
  const { customer } = order;
  return (
    <Page
      title={t('Order #{number}', { number: order.number })}
      beside={<Badge status={order.status} />}
      actions={<OrderActions order={order} channels={channels} />}
    >
      {order.needsAttention && (
        <p className="notice danger">
          {leftToRefund(order) > 0
            ? t('This order needs attention: {amount} should go back to the buyer.', {
                amount: money(leftToRefund(order)),
              })
            : t('This order needs attention: {amount} is still due.', { amount: money(order.amountDue) })}
        </p>
      )}
      {order.amountDue > 0 && !channels.some(({ active }) => active) && (
        <p className="notice">
          {t(
            'No payment channel is on. Take cash or a transfer and have an admin mark the order paid, or have an owner turn a channel on.',
          )}{' '}
          {can('ADMIN') && <Link to="/settings/channels">{t('Payment channels')}</Link>}
        </p>
      )}
      <div className="with-aside aside-first">
        <div className="stack">
          <Items order={order} />
          <PaymentRequests order={order} />
          <Payments order={order} />
          {can('ADMIN') ? <History entityId={order.id} /> : <StatusHistory order={order} />}
        </div>
        <div className="stack">
          <Balance order={order} />
          <Card title={t('Details')}>
            <Facts
              facts={{
                [t('Customer')]: customer ? (
                  <Link to={`/customers/${customer.id}`}>{customer.name}</Link>
                ) : (
                  t('Walk-in')
                ),
                [t('E-mail')]: customer?.email,
                [t('Phone')]: customer?.phone,
                [t('Placed')]: time(order.placedAt),
                [t('Expires')]: order.status === 'PENDING' && order.expiresAt && time(order.expiresAt),
                [t('Project')]: order.project?.name,
                [t('External id')]: order.externalId,
                [t('Tracking')]: order.trackingNumber,
                [t('Cancelled')]: order.cancelReason && term('stored', order.cancelReason),
                [t('Note')]: order.note,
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
  const { shown, above, below } = useFoldedItems(order.items);
  return (
    <Card title={t('Items')}>
      {above}
      <Table
        rows={shown}
        rowKey={byID}
        empty={t('No product matches.')}
        columns={[
          {
            title: t('Product'),
            cell: ({ productId, name, sku }) => (
              <>
                <Link to={`/products/${productId}`}>{name}</Link> <small className="below">{sku}</small>
              </>
            ),
          },
          { title: t('Price'), kind: 'number', cell: ({ unitPrice }) => money(unitPrice) },
          {
            title: t('Quantity'),
            kind: 'number',
            cell: ({ quantity, quantityRefunded }) => (
              <>
                {count(quantity)}{' '}
                {quantityRefunded > 0 && (
                  <small className="below">{t('{units, number} refunded', { units: quantityRefunded })}</small>
                )}
              </>
            ),
          },
          { title: t('Total'), kind: 'number', cell: ({ total }) => money(total) },
        ]}
      />
      {below}
    </Card>
  );
}

function Balance({ order }: { order: Order }) {
  const { money } = useShop();
  const ifAny = (amount: number) => amount !== 0 && money(amount);
  return (
    <Card title={t('Balance')}>
      <Facts
        facts={{
          [t('Subtotal')]: money(order.subtotal),
          [t('Discount')]: ifAny(-order.discount),
          [t('Shipping')]: ifAny(order.shipping),
          [t('Tax')]: ifAny(order.tax),
          [t('Total')]: <span className="large">{money(order.total)}</span>,
          [t('Paid')]: money(order.amountPaid),
          [t('Refunded')]: ifAny(order.amountRefunded),
          [t('Being refunded')]: ifAny(order.amountRefundPending),
          [t('Due')]: ifAny(order.amountDue),
          [t('To refund')]: ifAny(leftToRefund(order)),
        }}
      />
    </Card>
  );
}

function StatusHistory({ order }: { order: Order }) {
  const { time } = useShop();
  return (
    <Card title={t('History')}>
      <Table
        rows={order.statusHistory.toReversed()}
        rowKey={({ status, occurredAt }) => status + occurredAt}
        empty={t('Nothing is recorded.')}
        columns={[
          { title: t('When'), cell: ({ occurredAt }) => time(occurredAt) },
          { title: t('Status'), cell: ({ status }) => <Badge status={status} /> },
        ]}
      />
    </Card>
  );
}
