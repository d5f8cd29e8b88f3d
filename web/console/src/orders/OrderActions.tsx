import { FormButton, SendButton } from '../attempts/senders';
import { graphql } from '../gql';
import { Field, Select } from '../kit/fields';
import { channelName } from '../kit/formats';
import { NumberField } from '../kit/NumberField';
import { t } from '../language';
import { useShop } from '../session/shop';
import { EditOrder } from './EditOrder';
import { hasShipped, type OrderProps, toSend } from './order';
import { RefundButton } from './RefundButton';
import { ReturnButton } from './Returns';
import { ShipButton } from './Shipments';

const requestPayment = graphql(`
  mutation PaymentRequestCreate($input: PaymentRequestInput!) {
    paymentRequestCreate(input: $input) {
      id
    }
  }
`);
const markPaid = graphql(`
  mutation OrderMarkPaid($id: ID!, $amount: Money!, $reference: String) {
    orderMarkPaid(id: $id, amount: $amount, reference: $reference) {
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
        offered={!hasShipped(order) && (status === 'PENDING' || (status === 'PAID' && can('ADMIN')))}
        mutation={cancel}
        onSubmit={(form, send) => send({ id, reason: form.optional('reason') })}
      >
        <p>
          {t('Its stock goes back on the shelf.')}{' '}
          {order.amountPaid > order.amountRefunded && t('Its money stays until you refund it.')}
        </p>
        <Field label={t('Reason')} name="reason" />
      </FormButton>
      <EditOrder order={order} />
      <ReturnButton order={order} />
      <ReturnButton order={order} ofUnsent />
      {can('ADMIN') && <RefundButton order={order} channels={channels} />}
      <FormButton
        label={t('Mark paid')}
        offered={order.amountDue > 0 && can('ADMIN')}
        mutation={markPaid}
        onSubmit={(form, send) => send({ id, amount: form.number('amount'), reference: form.optional('reference') })}
      >
        <p>{t('This records money as received outside a gateway, as in cash.')}</p>
        <Field label={t('Reference')} name="reference" hint={t('A receipt or transfer number.')} />
        <NumberField
          label={t('Amount')}
          name="amount"
          unit="money"
          least={1}
          most={order.amountDue}
          value={order.amountDue}
          hint={t('{amount} is due. Type less for a deposit.', due)}
        />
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
      <ShipButton order={order} />
      {(status === 'SHIPPED' || (status === 'PAID' && !order.items.some(toSend))) && (
        <SendButton label={t('Complete')} mutation={complete} variables={{ id }} />
      )}
    </>
  );
}
