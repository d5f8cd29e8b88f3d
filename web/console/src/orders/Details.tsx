import { Link } from 'react-router';

import { Card, Facts, Remarks } from '../kit/parts';
import { PostalView } from '../kit/postal';
import { t, term } from '../language';
import { useShop } from '../session/shop';
import type { Order } from './order';

/** What was given for this order, and under it what the customer's record says instead. */
function beside(given?: string | null, onFile?: string | null) {
  if (!onFile || (given && given.toLowerCase() === onFile.toLowerCase())) return given;
  return <Remarks on={given ?? '–'} remarks={[t('On file: {text}', { text: onFile })]} />;
}

export function Details({ order }: { order: Order }) {
  const { time } = useShop();
  const { customer, shippingAddress, billingAddress } = order;
  // An order of the first release has no contact of its own.
  const contact = order.contact ?? customer;
  const hasPhoneOnFile =
    contact?.phone && order.internationalPhone && order.internationalPhone === customer?.internationalPhone;
  return (
    <Card title={t('Details')}>
      <Facts
        facts={{
          [t('Customer')]: customer ? <Link to={`/customers/${customer.id}`}>{customer.name}</Link> : t('Walk-in'),
          [t('Ordered as')]: contact?.name !== customer?.name && contact?.name,
          [t('E-mail')]: beside(contact?.email, customer?.email),
          [t('Phone')]: beside(contact?.phone, hasPhoneOnFile ? null : customer?.phone),
          [t('Placed')]: time(order.placedAt),
          [t('Expires')]: order.status === 'PENDING' && order.expiresAt && time(order.expiresAt),
          [t('Project')]: order.project?.name,
          [t('Imported number')]: order.importedNumber,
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
