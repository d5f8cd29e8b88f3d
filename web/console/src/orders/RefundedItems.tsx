import { useState } from 'react';

import { graphql } from '../gql';
import type { RefundInput, RefundLineInput } from '../gql/graphql';
import { useData } from '../kit/data';
import { mistake } from '../kit/failure';
import { Check } from '../kit/fields';
import { count } from '../kit/formats';
import { NumberField } from '../kit/NumberField';
import { Facts } from '../kit/parts';
import { Await } from '../kit/states';
import type { Values } from '../kit/values';
import { t } from '../language';
import { useShop } from '../session/shop';
import { useFoldedItems } from './folding';
import type { Order } from './order';

const quoteQuery = graphql(`
  query RefundQuote($input: RefundInput!) {
    refundQuote(input: $input) {
      amount
    }
  }
`);

const linesOf = (order: Order, quantityOf: (itemId: string) => number | null | undefined): RefundLineInput[] =>
  order.items.map(({ id }) => ({ itemId: id, quantity: quantityOf(id) ?? 0 })).filter(({ quantity }) => quantity > 0);

/** The amount that was shown is sent too, since it may have been handed over in cash already. */
export function refundedItemsOf(form: Values, order: Order): RefundInput {
  const lines = linesOf(order, form.number);
  if (lines.length === 0) throw mistake(t('Give the quantity of at least one item.'));
  if (!form.text('quoted')) throw mistake(t('Check the amount to give back first.'));
  return { lines, amount: Number(form.text('quoted')), restock: form.checked('restock') };
}

export function RefundedItems({ order }: { order: Order }) {
  const [quantities, setQuantities] = useState<Record<string, number | null>>({});
  const input = { orderId: order.id, lines: linesOf(order, (id) => quantities[id]) };
  const { shown, above, below } = useFoldedItems(order.items, ({ id }) => id in quantities);
  return (
    <>
      {above}
      {shown.map(({ id, name, quantity, quantityRefunded }) => (
        <NumberField
          key={id}
          label={name}
          name={id}
          unit="count"
          optional
          most={quantity - quantityRefunded}
          hint={t('At most {most}.', { most: count(quantity - quantityRefunded) })}
          onValue={(units) => setQuantities({ ...quantities, [id]: units })}
        />
      ))}
      {below}
      <Check label={t('Put them back into stock')} name="restock" />
      {input.lines.length > 0 && <Quote key={JSON.stringify(input)} input={input} />}
    </>
  );
}

function Quote({ input }: { input: RefundInput }) {
  const { money } = useShop();
  return (
    <Await query={useData(quoteQuery, { input })}>
      {({ refundQuote: { amount } }) => (
        <div role="status">
          <Facts facts={{ [t('To give back')]: <span className="large">{money(amount)}</span> }} />
          <input type="hidden" name="quoted" value={amount} />
        </div>
      )}
    </Await>
  );
}
