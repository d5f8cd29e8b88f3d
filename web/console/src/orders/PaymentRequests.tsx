import { QRCodeSVG } from 'qrcode.react';

import { graphql } from '../gql';
import { ActionButton } from '../kit/Dialog';
import { channelName } from '../kit/formats';
import { useMutate } from '../kit/mutate';
import { Badge, Card, Facts } from '../kit/parts';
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
    <Card title="Payment requests">
      {order.paymentRequests.toReversed().map((request) => (
        <Request key={request.id} request={request} />
      ))}
    </Card>
  );
}

function Request({ request }: { request: Order['paymentRequests'][number] }) {
  const { can, money, time } = useShop();
  const mutate = useMutate();
  const { id, channel, qrString, vaNumber, paymentUrl } = request;
  const open = request.status === 'PENDING';
  return (
    <div className="request">
      {open && qrString && <QRCodeSVG value={qrString} size={176} marginSize={4} title="QR code to pay" />}
      <div className="stack">
        <div className="actions">
          <h3>{channelName(channel)}</h3>
          <Badge status={request.status} />
        </div>
        <Facts
          facts={{
            'Account number': vaNumber && <span className={open ? 'large' : undefined}>{vaNumber}</span>,
            'Biller code': request.billerCode,
            Amount: money(request.total),
            'Of which fee': request.fee > 0 && money(request.fee),
            'Received so far': open && request.amountReceived > 0 && money(request.amountReceived),
            Expires: open && time(request.expiresAt),
            Reason: request.failureReason,
          }}
        />
        {open && (
          <div className="actions">
            {paymentUrl && /^(https?:|\/)/.test(paymentUrl) && (
              <a className="button" href={paymentUrl} target="_blank" rel="noreferrer">
                Payment page
              </a>
            )}
            {isSandbox(channel) && can('ADMIN') && (
              <ActionButton label="Simulate payment" onAct={() => mutate(pay, { id })} />
            )}
            <ActionButton label="Cancel request" onAct={() => mutate(cancel, { id })} />
          </div>
        )}
      </div>
    </div>
  );
}
