import { FormButton, SendButton } from '../attempts/senders';
import { graphql } from '../gql';
import { isDay } from '../kit/calendar';
import { mistake } from '../kit/failure';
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
  mutation OrderMarkPaid($id: ID!, $amount: Money!, $reference: String, $receivedAt: DateTime) {
    orderMarkPaid(id: $id, amount: $amount, reference: $reference, receivedAt: $receivedAt) {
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
  const { can, money, today, endOf } = useShop();
  const { id, status } = order;
  const active = channels.filter((channel) => channel.active);
  const due = { amount: money(order.amountDue) };
  const arrival = (day: string | null) => {
    if (!day || day === today()) return null;
    if (!isDay(day) || day > today()) throw mistake(t('Choose today or an earlier day.'), 'receivedAt');
    // The end of the day, so that it is not before an order of that day.
    return endOf(day);
  };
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
          {!order.imported && t('Its stock goes back on the shelf.')}{' '}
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
        onSubmit={(form, send) =>
          send({
            id,
            amount: form.number('amount'),
            reference: form.optional('reference'),
            receivedAt: arrival(form.optional('receivedAt')),
          })
        }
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
        <Field
          label={t('Received on')}
          name="receivedAt"
          type="date"
          hint={t('Only if it was before today. A statement of your bank is matched by this day.')}
        />
      </FormButton>
      <FormButton
        label={t('Request payment')}
        look="primary"
        offered={order.amountDue > 0 && active.length > 0}
        mutation={requestPayment}
        onSubmit={(form, send) =>
          send({ input: { orderId: id, channel: form.text('channel'), amount: form.optionalNumber('amount') } })
        }
      >
        <Select
          label={t('Channel')}
          name="channel"
          hint={t('The buyer also pays the fee of the channel.')}
          options={active.map(({ code }) => [code, channelName(code)])}
        />
        <NumberField
          label={t('Deposit')}
          name="amount"
          unit="money"
          nullable
          least={1}
          most={order.amountDue}
          hint={t('Leave it empty to ask for all that is due, which is {amount}.', due)}
        />
      </FormButton>
      <ShipButton order={order} />
      {(status === 'SHIPPED' || (status === 'PAID' && !order.items.some(toSend))) && (
        <SendButton label={t('Complete')} mutation={complete} variables={{ id }} />
      )}
    </>
  );
}
