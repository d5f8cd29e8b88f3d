import { useState } from 'react';

import { FormButton } from '../attempts/senders';
import { graphql } from '../gql';
import type { RefundInput } from '../gql/graphql';
import { Field, Select } from '../kit/fields';
import { NumberField } from '../kit/NumberField';
import type { Values } from '../kit/values';
import { t } from '../language';
import { useShop } from '../session/shop';
import { leftToRefund, type Order, type OrderProps } from './order';
import { RefundedItems, refundedItemsOf } from './RefundedItems';

const refund = graphql(`
  mutation RefundCreate($input: RefundInput!) {
    refundCreate(input: $input) {
      id
    }
  }
`);

const heldBy = (order: Order) => order.amountPaid - order.amountRefunded - order.amountRefundPending;

export function RefundButton({ order, channels }: OrderProps) {
  const { money, time } = useShop();
  const standing = order.payments.filter(({ reversedAt }) => !reversedAt);
  const byGateway = standing.some(({ channel }) =>
    channels.some(({ code, refundable }) => refundable && code === channel),
  );
  const inputOf = (form: Values): RefundInput => ({
    ...(form.text('by') === 'amount' ? { amount: form.number('amount') } : refundedItemsOf(form, order)),
    orderId: order.id,
    paymentId: form.optional('paymentId'),
    reason: form.optional('reason'),
    manualReference: form.optional('manualReference'),
  });
  return (
    <FormButton
      label={t('Refund')}
      offered={heldBy(order) > 0}
      mutation={refund}
      onSubmit={async (form, send) => send({ input: inputOf(form) })}
    >
      <Extent order={order} />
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

function Extent({ order }: { order: Order }) {
  const { money } = useShop();
  const [by, setBy] = useState('amount');
  const ways: [string, string][] = [
    ['amount', t('Amount')],
    ['items', t('Items')],
  ];
  const held = heldBy(order);
  return (
    <>
      <Select
        label={t('Refund by')}
        name="by"
        options={ways}
        value={by}
        onChange={({ target }) => setBy(target.value)}
      />
      {by === 'amount' ? (
        <NumberField
          label={t('Amount')}
          name="amount"
          unit="money"
          value={Math.min(leftToRefund(order) || Infinity, held)}
          hint={t('At most {most}.', { most: money(held) })}
        />
      ) : (
        <RefundedItems order={order} />
      )}
    </>
  );
}
