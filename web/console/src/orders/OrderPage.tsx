import { Link, useParams } from 'react-router';

import { History } from '../audit/History';
import { useDiscrepancyColumns } from '../discrepancies/columns';
import { Badge, Card, Facts, Page } from '../kit/parts';
import { Await, Empty } from '../kit/states';
import { byID, Table } from '../kit/Table';
import { t } from '../language';
import { useShop } from '../session/shop';
import { breakdownOf } from './breakdown';
import { BuyerLink } from './BuyerLink';
import { Details } from './Details';
import { Items } from './Items';
import { leftToRefund, type Order, type OrderProps } from './order';
import { OrderActions } from './OrderActions';
import { NeedlessRequests, PaymentRequests } from './PaymentRequests';
import { Payments } from './Payments';
import { Returns } from './Returns';
import { Shipments } from './Shipments';
import { useOrder } from './useOrder';

export function OrderPage() {
  const { id = '' } = useParams();
  return (
    <Await query={useOrder(id)}>
      {({ order, paymentChannels }) =>
        order ? <Found order={order} channels={paymentChannels} /> : <Empty>{t('This shop has no such order.')}</Empty>
      }
    </Await>
  );
}

function Found({ order, channels }: OrderProps) {
  const { can, money } = useShop();
  const discrepancyColumns = useDiscrepancyColumns();
  return (
    <Page
      title={t('Order #{number}', { number: order.number })}
      beside={
        <>
          <Badge status={order.status} />
          {order.cashOnDelivery && <span className="badge">{t('Cash on delivery')}</span>}
          {order.fromStorefront && <span className="badge">{t('From the storefront')}</span>}
          {order.imported && <span className="badge">{t('Imported')}</span>}
        </>
      }
      actions={<OrderActions order={order} channels={channels} />}
    >
      {order.needsAttention && (
        <p className="notice danger">
          {order.openDiscrepancies > 0
            ? t('This order needs attention: it has a discrepancy to resolve.')
            : leftToRefund(order) > 0
              ? t('This order needs attention: {amount} should go back to the buyer.', {
                  amount: money(leftToRefund(order)),
                })
              : t('This order needs attention: {amount} is still due.', { amount: money(order.amountDue) })}
        </p>
      )}
      <NeedlessRequests order={order} />
      {order.amountDue > 0 && !order.cashOnDelivery && !channels.some(({ active }) => active) && (
        <p className="notice">
          {t(
            'No payment channel is on. Take cash or a transfer and have an admin mark the order paid, or have an owner turn a channel on.',
          )}{' '}
          {can('ADMIN') && <Link to="/settings/channels">{t('Payment channels')}</Link>}
        </p>
      )}
      <div className="with-aside aside-first">
        <div className="stack">
          {order.discrepancies.length > 0 && (
            <Card title={t('Discrepancies')}>
              <Table rows={order.discrepancies} rowKey={byID} empty="" columns={discrepancyColumns} />
            </Card>
          )}
          <Items order={order} />
          <Shipments order={order} />
          <Returns order={order} channels={channels} />
          <PaymentRequests order={order} />
          <Payments order={order} />
          {(order.imported || !can('ADMIN')) && <StatusHistory order={order} />}
          {can('ADMIN') && <History entityId={order.id} />}
        </div>
        <div className="stack">
          <Balance order={order} />
          <BuyerLink order={order} />
          <Details order={order} />
        </div>
      </div>
    </Page>
  );
}

function Balance({ order }: { order: Order }) {
  const { money } = useShop();
  const ifAny = (amount: number) => amount !== 0 && money(amount);
  return (
    <Card title={t('Balance')}>
      <Facts
        facts={{
          ...breakdownOf(order, money),
          [t('Total')]: <span className="large">{money(order.total)}</span>,
          [t('Paid')]: money(order.amountPaid),
          [t('Charged back')]: ifAny(order.amountChargedBack),
          [t('Refunded')]: ifAny(order.amountRefunded),
          [t('Being refunded')]: ifAny(order.amountRefundPending),
          [t('Returned or not sent')]: ifAny(order.amountWaived),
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
    <Card title={order.imported ? t('Statuses') : t('History')}>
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
