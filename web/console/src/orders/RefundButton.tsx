import { useState } from 'react';

import { graphql } from '../gql';
import type { RefundInput } from '../gql/graphql';
import { DialogButton } from '../kit/Dialog';
import { Failure } from '../kit/failure';
import { MoneyField } from '../kit/fields';
import { Check, Field, Select, type Values } from '../kit/Form';
import { useMutate } from '../kit/mutate';
import { useShop } from '../session/shop';
import type { Order, OrderProps } from './order';

const refund = graphql(`
  mutation RefundCreate($input: RefundInput!) {
    refundCreate(input: $input) {
      id
    }
  }
`);

const heldBy = (order: Order) => order.amountPaid - order.amountRefunded - order.amountRefundPending;

export function RefundButton({ order, channels }: OrderProps) {
  const { parseMoney } = useShop();
  const mutate = useMutate();
  if (heldBy(order) <= 0) return null;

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
        reason: form.optional('reason'),
        manualReference: form.optional('manualReference'),
      },
    });
  const byGateway = order.payments.some(
    ({ channel, reversedAt }) => !reversedAt && channels.some(({ code, refundable }) => refundable && code === channel),
  );
  return (
    <DialogButton label="Refund" onSubmit={send}>
      <Extent order={order} />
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
          amount={Math.min(order.refundDue || Infinity, heldBy(order))}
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
