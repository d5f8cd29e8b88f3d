import { QRCodeSVG } from 'qrcode.react';

import { SendButton } from '../attempts/senders';
import { graphql } from '../gql';
import { channelName } from '../kit/formats';
import { Badge, Card, Facts, OutsideLink } from '../kit/parts';
import { t, term } from '../language';
import { useShop } from '../session/shop';
import { isSandbox, type Order } from './order';

const cancel = graphql(`
  mutation PaymentRequestCancel($id: ID!) {
    paymentRequestCancel(id: $id) {
      id
    }
  }
`);
const pay = graphql(`
  mutation SandboxPay($id: ID!) {
    sandboxPay(paymentRequestId: $id) {
      id
    }
  }
`);

export function PaymentRequests({ order }: { order: Order }) {
  if (order.paymentRequests.length === 0) return null;
  return (
    <Card title={t('Payment requests')}>
      {order.paymentRequests.toReversed().map((request) => (
        <Request key={request.id} request={request} />
      ))}
    </Card>
  );
}

/** Money that is taken by hand leaves a request open, which then asks for more than is due. */
export function NeedlessRequests({ order: { amountDue, paymentRequests } }: { order: Order }) {
  const needless = paymentRequests.filter(
    ({ status, total, fee, amountReceived }) =>
      status === 'PENDING' && (amountDue === 0 || total - fee - amountReceived > amountDue),
  );
  if (needless.length === 0) return null;
  return (
    <div className="notice warning stack">
      <p>
        {amountDue === 0
          ? t('Nothing is due, but a payment request is still open. Cancel it below, or the buyer can pay twice.')
          : t('An open payment request asks for more than is due. Cancel it below, or the buyer can pay too much.')}
      </p>
      <div className="actions">
        {needless.map(({ id, channel }) => (
          <SendButton
            key={id}
            label={t('Cancel {channel}', { channel: channelName(channel) })}
            mutation={cancel}
            variables={{ id }}
          />
        ))}
      </div>
    </div>
  );
}

function Request({ request }: { request: Order['paymentRequests'][number] }) {
  const { can, money, time } = useShop();
  const { id, channel, qrString, vaNumber, paymentUrl } = request;
  const open = request.status === 'PENDING';
  return (
    <div className="request">
      {open && qrString && <QRCodeSVG value={qrString} size={176} marginSize={4} title={t('QR code to pay')} />}
      <div className="stack">
        <div className="actions">
          <h3>{channelName(channel)}</h3>
          <Badge status={request.status} />
        </div>
        {open && !(qrString ?? vaNumber ?? paymentUrl) && <p>{t('The gateway has not answered yet.')}</p>}
        <Facts
          facts={{
            [t('Account number')]: vaNumber && <span className={open ? 'large' : undefined}>{vaNumber}</span>,
            [t('Biller code')]: request.billerCode,
            [t('Amount')]: money(request.total),
            [t('Of which fee')]: request.fee > 0 && money(request.fee),
            [t('Received so far')]: open && request.amountReceived > 0 && money(request.amountReceived),
            [t('Expires')]: open && time(request.expiresAt),
            [t('Reason')]: request.failureReason && term('stored', request.failureReason),
          }}
        />
        {open && (
          <div className="actions">
            {paymentUrl && /^(https?:|\/)/.test(paymentUrl) && (
              <OutsideLink label={t('Payment page')} href={paymentUrl} />
            )}
            {isSandbox(channel) && can('ADMIN') && (
              <SendButton label={t('Simulate payment')} mutation={pay} variables={{ id }} />
            )}
            <SendButton label={t('Cancel request')} mutation={cancel} variables={{ id }} />
          </div>
        )}
      </div>
    </div>
  );
}
