import { FormButton } from '../attempts/senders';
import { graphql } from '../gql';
import type { RefundInput } from '../gql/graphql';
import { Field, Select } from '../kit/fields';
import type { Values } from '../kit/values';
import { t } from '../language';
import { useShop } from '../session/shop';
import { awaitingRefund, heldBy, type OrderProps } from './order';
import { Extent, extentOf, ReturnedUnits } from './RefundExtent';

const refund = graphql(`
  mutation RefundCreate($input: RefundInput!) {
    refundCreate(input: $input) {
      id
    }
  }
`);

/** With `ofReturns` it starts from the units that came back. */
export function RefundButton({ order, channels, ofReturns }: OrderProps & { ofReturns?: boolean }) {
  const { money, time } = useShop();
  const refunded = order.amountRefunded + order.amountRefundPending;
  const standing = order.payments.filter(({ reversedAt }) => !reversedAt);
  const byGateway = standing.some(({ channel }) =>
    channels.some(({ code, refundable }) => refundable && code === channel),
  );
  const inputOf = (form: Values): RefundInput => ({
    ...extentOf(form),
    orderId: order.id,
    paymentId: form.optional('paymentId'),
    reason: form.optional('reason'),
    manualReference: form.optional('manualReference'),
  });
  return (
    <FormButton
      label={ofReturns ? t('Refund what came back') : t('Refund')}
      offered={heldBy(order) > 0 && (!ofReturns || order.items.some(awaitingRefund))}
      mutation={refund}
      onSubmit={async (form, send) => send({ input: inputOf(form) })}
    >
      {refunded > 0 && (
        <p className="notice">{t('{amount} of this order has been refunded already.', { amount: money(refunded) })}</p>
      )}
      {ofReturns ? <ReturnedUnits order={order} /> : <Extent order={order} />}
      {standing.length > 1 && (
        <Select
          label={t('From the payment')}
          name="paymentId"
          hint={t('A gateway refunds one payment at a time.')}
          options={[
            ['', t('The newest that covers it')],
            ...standing.map(
              ({ id, amount, fee, receivedAt }) => [id, `${money(amount - fee)}, ${time(receivedAt)}`] as const,
            ),
          ]}
        />
      )}
      <Field label={t('Reason')} name="reason" />
      <Field
        label={t('Transfer reference')}
        name="manualReference"
        required={!byGateway}
        hint={
          byGateway
            ? t('Leave it empty to refund through the gateway. Fill it in if you sent the money yourself.')
            : t('No gateway can refund this payment. Send the money yourself, and note how.')
        }
      />
    </FormButton>
  );
}
