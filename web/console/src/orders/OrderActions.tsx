import { graphql } from '../gql';
import { ActionButton, DialogButton } from '../kit/Dialog';
import { Field, Select } from '../kit/Form';
import { channelName } from '../kit/formats';
import { useMutate } from '../kit/mutate';
import { useShop } from '../session/shop';
import type { OrderProps } from './order';
import { RefundButton } from './RefundButton';

const requestPayment = graphql(`
  mutation PaymentRequestCreate($input: PaymentRequestInput!) {
    paymentRequestCreate(input: $input) {
      id
    }
  }
`);
const markPaid = graphql(`
  mutation OrderMarkPaid($id: ID!, $reference: String) {
    orderMarkPaid(id: $id, reference: $reference) {
      id
    }
  }
`);
const ship = graphql(`
  mutation OrderShip($id: ID!, $trackingNumber: String) {
    orderShip(id: $id, trackingNumber: $trackingNumber) {
      id
    }
  }
`);
const complete = graphql(`
  mutation OrderComplete($id: ID!) {
    orderComplete(id: $id) {
      id
    }
  }
`);
const cancel = graphql(`
  mutation OrderCancel($id: ID!, $reason: String) {
    orderCancel(id: $id, reason: $reason) {
      id
    }
  }
`);

/** Offers what the order's status and the person's role allow. */
export function OrderActions({ order, channels }: OrderProps) {
  const { can, money } = useShop();
  const mutate = useMutate();
  const { id, status } = order;
  const active = channels.filter((channel) => channel.active);
  return (
    <>
      {(status === 'PENDING' || (status === 'PAID' && can('ADMIN'))) && (
        <DialogButton
          label="Cancel order"
          look="danger"
          onSubmit={(form) => mutate(cancel, { id, reason: form.optional('reason') })}
        >
          <p>
            Its stock goes back on the shelf.{' '}
            {order.amountPaid > order.amountRefunded && 'Its money stays until you refund it.'}
          </p>
          <Field label="Reason" name="reason" />
        </DialogButton>
      )}
      {can('ADMIN') && <RefundButton order={order} channels={channels} />}
      {order.amountDue > 0 && can('ADMIN') && (
        <DialogButton
          label="Mark paid"
          onSubmit={(form) => mutate(markPaid, { id, reference: form.optional('reference') })}
        >
          <p>This records {money(order.amountDue)} as received outside a gateway, as in cash.</p>
          <Field label="Reference" name="reference" hint="A receipt or transfer number." />
        </DialogButton>
      )}
      {order.amountDue > 0 && status !== 'CANCELLED' && active.length > 0 && (
        <DialogButton
          label="Request payment"
          look="primary"
          onSubmit={(form) => mutate(requestPayment, { input: { orderId: id, channel: form.text('channel') } })}
        >
          <Select
            label="Channel"
            name="channel"
            hint={`The buyer pays ${money(order.amountDue)} and the channel's fee.`}
          >
            {active.map(({ code }) => (
              <option key={code} value={code}>
                {channelName(code)}
              </option>
            ))}
          </Select>
        </DialogButton>
      )}
      {status === 'PAID' && (
        <DialogButton
          label="Ship"
          look="primary"
          onSubmit={(form) => mutate(ship, { id, trackingNumber: form.optional('trackingNumber') })}
        >
          <Field label="Tracking number" name="trackingNumber" />
        </DialogButton>
      )}
      {status === 'SHIPPED' && <ActionButton label="Complete" onAct={() => mutate(complete, { id })} />}
    </>
  );
}
