// How much a refund is for: an amount, or units.
import { useState } from 'react';

import { graphql } from '../gql';
import type { RefundInput } from '../gql/graphql';
import { mistake } from '../kit/failure';
import { Check, Select } from '../kit/fields';
import { NumberField } from '../kit/NumberField';
import { Facts } from '../kit/parts';
import { Why } from '../kit/states';
import type { Values } from '../kit/values';
import { t } from '../language';
import { useShop } from '../session/shop';
import { awaitingRefund, heldBy, leftToRefund, type Order, refundable } from './order';
import { useQuote } from './quote';
import { unitsOf, useUnits } from './Units';

const quoteQuery = graphql(`
  query RefundQuote($input: RefundInput!) {
    refundQuote(input: $input) {
      amount
      tax
    }
  }
`);

/** With units, the amount that was shown is sent too, since it may have been handed over in cash already. */
export function extentOf(form: Values): RefundInput {
  if (form.text('by') === 'amount') return { amount: form.number('amount') };
  const lines = unitsOf(form);
  if (!form.text('quoted')) throw mistake(t('Check the amount to give back first.'));
  return { lines, amount: Number(form.text('quoted')), restock: form.checked('restock') };
}

export function Extent({ order }: { order: Order }) {
  // Goods that came back are refunded as units, so that they are not offered for a refund again.
  const [by, setBy] = useState(leftToRefund(order) === 0 && order.items.some(awaitingRefund) ? 'items' : 'amount');
  const ways: [string, string][] = [
    ['amount', t('Amount')],
    ['items', t('Items')],
  ];
  return (
    <>
      <Select
        label={t('Refund by')}
        name="by"
        options={ways}
        value={by}
        onChange={({ target }) => setBy(target.value)}
      />
      {by === 'amount' ? <Amount order={order} /> : <AnyUnits order={order} />}
    </>
  );
}

function Amount({ order }: { order: Order }) {
  const { money } = useShop();
  const held = heldBy(order);
  const [amount, setAmount] = useState<number | null>(Math.min(leftToRefund(order) || Infinity, held));
  return (
    <>
      <NumberField
        label={t('Amount')}
        name="amount"
        unit="money"
        value={amount}
        onValue={setAmount}
        hint={t('At most {most}.', { most: money(held) })}
      />
      {!!amount && amount <= held && <Quote input={{ orderId: order.id, amount }} />}
    </>
  );
}

function AnyUnits({ order }: { order: Order }) {
  const { lines, fields } = useUnits(order, refundable, awaitingRefund);
  return (
    <>
      {fields}
      <Check label={t('Put them back into stock')} name="restock" />
      {lines.length > 0 && <Quote input={{ orderId: order.id, lines }} />}
    </>
  );
}

/** Their return has already said whether they go back into stock. */
export function ReturnedUnits({ order }: { order: Order }) {
  const { lines, fields } = useUnits(order, awaitingRefund, awaitingRefund);
  return (
    <>
      {fields}
      {lines.length > 0 && <Quote input={{ orderId: order.id, lines }} />}
    </>
  );
}

function Quote({ input }: { input: RefundInput }) {
  const { money } = useShop();
  const { data, failure } = useQuote(quoteQuery, { input });
  const quote = data?.refundQuote;
  if (failure)
    return (
      <p role="alert" className="notice danger">
        <Why refusal={failure.refusal} />
      </p>
    );
  return (
    <div role="status">
      <Facts
        facts={{
          [t('To give back')]: <span className="large">{quote ? money(quote.amount) : '…'}</span>,
          [t('Of which tax')]: !!quote?.tax && money(quote.tax),
        }}
      />
      {quote && <input type="hidden" name="quoted" value={quote.amount} />}
    </div>
  );
}
