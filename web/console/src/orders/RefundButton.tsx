import { useState } from 'react';

import { graphql } from '../gql';
import type { RefundInput } from '../gql/graphql';
import { DialogButton } from '../kit/Dialog';
import { Failure } from '../kit/failure';
import { MoneyField } from '../kit/fields';
import { Check, Field, Select, type Values } from '../kit/Form';
import { useMutate } from '../kit/mutate';
import { useShop } from '../session/shop';
import { leftToRefund, type Order, type OrderProps } from './order';

const refund = graphql(`
  mutation RefundCreate($input: RefundInput!) {
    refundCreate(input: $input) {
      id
    }
  }
`);

const heldBy = (order: Order) => order.amountPaid - order.amountRefunded - order.amountRefundPending;

export function RefundButton({ order, channels }: OrderProps) {
  const { money, parseMoney, time } = useShop();
  const mutate = useMutate();
  const standing = order.payments.filter(({ reversedAt }) => !reversedAt);

  const extent = (form: Values): RefundInput => {
    if (form.text('by') === 'amount') return { amount: parseMoney(form.text('amount'), 'amount') };
    const lines = order.items
      .map(({ id }) => ({ itemId: id, quantity: Number(form.text(id)) }))
      .filter(({ quantity }) => quantity > 0);
    if (lines.length === 0) throw new Failure({ message: 'Give the quantity of at least one item.' });
    return { lines, restock: form.checked('restock') };
  };
  const send = (form: Values) =>
    mutate(refund, {
      input: {
        ...extent(form),
        orderId: order.id,
        paymentId: form.optional('paymentId'),
        reason: form.optional('reason'),
        manualReference: form.optional('manualReference'),
      },
    });
  const byGateway = standing.some(({ channel }) =>
    channels.some(({ code, refundable }) => refundable && code === channel),
  );
  return (
    <DialogButton label="Refund" offered={heldBy(order) > 0} onSubmit={send}>
      <Extent order={order} />
      {standing.length > 1 && (
        <Select label="From the payment" name="paymentId" hint="A gateway refunds one payment at a time.">
          <option value="">The newest that covers it</option>
          {standing.map(({ id, amount, fee, receivedAt }) => (
            <option key={id} value={id}>
              {money(amount - fee)} on {time(receivedAt)}
            </option>
          ))}
        </Select>
      )}
      <Field label="Reason" name="reason" />
      <Field
        label="Transfer reference"
        name="manualReference"
        required={!byGateway}
        hint={
          byGateway
            ? 'Leave it empty to refund through the gateway. Fill it in if you sent the money yourself.'
            : 'No gateway can refund this payment. Send the money yourself, and note how.'
        }
      />
    </DialogButton>
  );
}

function Extent({ order }: { order: Order }) {
  const { money } = useShop();
  const [by, setBy] = useState('amount');
  const items = order.items
    .map((item) => ({ ...item, left: item.quantity - item.quantityRefunded }))
    .filter(({ left }) => left > 0);
  return (
    <>
      <Select label="Refund by" name="by" value={by} onChange={({ target }) => setBy(target.value)}>
        <option value="amount">Amount</option>
        {items.length > 0 && <option value="items">Items</option>}
      </Select>
      {by === 'amount' ? (
        <MoneyField
          label="Amount"
          name="amount"
          required
          amount={Math.min(leftToRefund(order) || Infinity, heldBy(order))}
          hint={`At most ${money(heldBy(order))}.`}
        />
      ) : (
        <>
          {items.map(({ id, name, left }) => (
            <Field
              key={id}
              label={name}
              name={id}
              type="number"
              min={0}
              max={left}
              defaultValue={0}
              hint={`At most ${left}.`}
            />
          ))}
          <Check label="Put them back into stock" name="restock" />
        </>
      )}
    </>
  );
}
