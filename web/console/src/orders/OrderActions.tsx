import { FormButton, SendButton } from '../attempts/senders';
import { graphql } from '../gql';
import { Field, Select } from '../kit/fields';
import { channelName } from '../kit/formats';
import { t } from '../language';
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
  const { id, status } = order;
  const active = channels.filter((channel) => channel.active);
  const due = { amount: money(order.amountDue) };
  return (
    <>
      <FormButton
        label={t('Cancel order')}
        look="danger"
        offered={status === 'PENDING' || (status === 'PAID' && can('ADMIN'))}
        mutation={cancel}
        onSubmit={(form, send) => send({ id, reason: form.optional('reason') })}
      >
        <p>
          {t('Its stock goes back on the shelf.')}{' '}
          {order.amountPaid > order.amountRefunded && t('Its money stays until you refund it.')}
        </p>
        <Field label={t('Reason')} name="reason" />
      </FormButton>
      {can('ADMIN') && <RefundButton order={order} channels={channels} />}
      <FormButton
        label={t('Mark paid')}
        offered={order.amountDue > 0 && can('ADMIN')}
        mutation={markPaid}
        onSubmit={(form, send) => send({ id, reference: form.optional('reference') })}
      >
        <p>{t('This records {amount} as received outside a gateway, as in cash.', due)}</p>
        <Field label={t('Reference')} name="reference" hint={t('A receipt or transfer number.')} />
      </FormButton>
      <FormButton
        label={t('Request payment')}
        look="primary"
        offered={order.amountDue > 0 && active.length > 0}
        mutation={requestPayment}
        onSubmit={(form, send) => send({ input: { orderId: id, channel: form.text('channel') } })}
      >
        <Select
          label={t('Channel')}
          name="channel"
          hint={t('The buyer pays {amount} and the fee of the channel.', due)}
          options={active.map(({ code }) => [code, channelName(code)])}
        />
      </FormButton>
      <FormButton
        label={t('Ship')}
        look="primary"
        offered={status === 'PAID'}
        mutation={ship}
        onSubmit={(form, send) => send({ id, trackingNumber: form.optional('trackingNumber') })}
      >
        <Field label={t('Tracking number')} name="trackingNumber" />
      </FormButton>
      {status === 'SHIPPED' && <SendButton label={t('Complete')} mutation={complete} variables={{ id }} />}
    </>
  );
}
