// Some units of an order's lines, as a shipment, a return or a refund has them.
import { useState } from 'react';

import type { LineInput } from '../gql/graphql';
import { mistake } from '../kit/failure';
import { count } from '../kit/formats';
import { NumberField } from '../kit/NumberField';
import type { Values } from '../kit/values';
import { t } from '../language';
import { useFoldedItems } from './folding';
import type { Item, Order } from './order';

type Counter = (item: Item) => number;
const none: Counter = () => 0;

/** Returns the lines that are chosen, and the fields that choose them. A form reads those with `unitsOf`. */
export function useUnits({ items }: Order, most: Counter, start = none) {
  const filled = (units: Counter) => new Map(items.map((item) => [item.id, units(item)]));
  const [preset, setPreset] = useState(() => filled(start));
  const [typed, setTyped] = useState(new Map<string, number | null>());
  const fill = (units: Counter) => {
    setPreset(filled(units));
    setTyped(new Map());
  };
  const quantityOf = ({ id }: Item) => (typed.has(id) ? typed.get(id) : preset.get(id));
  const lines = items
    .map((item) => ({ itemId: item.id, quantity: quantityOf(item) ?? 0 }))
    .filter(({ quantity }) => quantity > 0);
  const offered = items.filter((item) => most(item) > 0 || quantityOf(item));
  const { shown, above, below } = useFoldedItems(offered, ({ id }) => typed.has(id));
  const fields = (
    <>
      <div className="heading">
        <small>
          {t('Units chosen: {units, number}', { units: lines.reduce((sum, { quantity }) => sum + quantity, 0) })}
        </small>
        <div className="actions">
          <button type="button" onClick={() => fill(most)}>
            {t('Choose all')}
          </button>
          <button type="button" onClick={() => fill(none)}>
            {t('Choose none')}
          </button>
        </div>
      </div>
      {above}
      <div className="fields">
        {shown.map((item) => (
          <NumberField
            key={item.id}
            label={item.name}
            name={item.id}
            unit="count"
            optional
            most={most(item)}
            hint={`${item.sku}. ${t('At most {most}.', { most: count(most(item)) })}`}
            value={quantityOf(item)}
            onValue={(units) => setTyped(new Map(typed).set(item.id, units))}
          />
        ))}
      </div>
      {below}
      <input type="hidden" name="lines" value={JSON.stringify(lines)} />
    </>
  );
  return { lines, fields };
}

export function UnitFields({ order, most, start }: { order: Order; most: Counter; start?: Counter }) {
  return useUnits(order, most, start).fields;
}

export function unitsOf(form: Values): LineInput[] {
  const lines = JSON.parse(form.text('lines')) as LineInput[];
  if (lines.length === 0) throw mistake(t('Give the quantity of at least one item.'));
  return lines;
}

/** Warns when a list has grown since the form was opened. */
export function Meanwhile({ recorded, children }: { recorded: unknown[]; children: string }) {
  const [atFirst] = useState(recorded.length);
  return (
    recorded.length > atFirst && (
      <p role="alert" className="notice danger">
        {children}
      </p>
    )
  );
}

const listed = 5;

export function UnitList({ order, lines }: { order: Order; lines: LineInput[] }) {
  return (
    <>
      {lines.slice(0, listed).map(({ itemId, quantity }) => (
        <p key={itemId}>
          {count(quantity)} × {order.items.find(({ id }) => id === itemId)?.name}
        </p>
      ))}
      {lines.length > listed && <small>{t('and {lines, number} more', { lines: lines.length - listed })}</small>}
    </>
  );
}
