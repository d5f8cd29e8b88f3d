import { Link } from 'react-router';

import { Card, Facts } from '../kit/parts';
import { PostalView } from '../kit/postal';
import { t, term } from '../language';
import { useShop } from '../session/shop';
import type { Order } from './order';

export function Details({ order }: { order: Order }) {
  const { time } = useShop();
  const { customer, shippingAddress, billingAddress } = order;
  // An order of the first release has no contact of its own.
  const contact = order.contact ?? customer;
  return (
    <Card title={t('Details')}>
      <Facts
        facts={{
          [t('Customer')]: customer ? <Link to={`/customers/${customer.id}`}>{customer.name}</Link> : t('Walk-in'),
          [t('Ordered as')]: contact?.name !== customer?.name && contact?.name,
          [t('E-mail')]: contact?.email,
          [t('Phone')]: contact?.phone,
          [t('Placed')]: time(order.placedAt),
          [t('Expires')]: order.status === 'PENDING' && order.expiresAt && time(order.expiresAt),
          [t('Project')]: order.project?.name,
          [t('External id')]: order.externalId,
          [t('Voucher code')]: order.voucherCode,
          [t('Shipping method')]: order.shippingMethodName,
          [t('Tracking')]: order.trackingNumber,
          [t('Cancelled')]: order.cancelReason && term('stored', order.cancelReason),
          [t('Note')]: order.note,
          [t('Shipping address')]: shippingAddress && <PostalView address={shippingAddress} />,
          [t('Billing address')]: billingAddress && <PostalView address={billingAddress} />,
        }}
      />
    </Card>
  );
}
