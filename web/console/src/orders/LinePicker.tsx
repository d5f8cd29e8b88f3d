import { useState } from 'react';

import type { OfferedFragment, PricedFragment } from '../gql/graphql';
import { NumberField } from '../kit/NumberField';
import { Table } from '../kit/Table';
import { t } from '../language';
import { useShop } from '../session/shop';
import { type DraftProps, isUnreadable, keyOf, type Line, withOneMore } from './draft';
import { useFoldedItems } from './folding';
import { codeOf, ProductFinder } from './ProductFinder';

export function LinePicker({ draft: { lines }, change, quote }: DraftProps & { quote?: PricedFragment }) {
  const { can, money, tenant } = useShop();
  const mayPrice = can('ADMIN') || typeof tenant.memberDiscountBasisPoints === 'number';
  // A long order is folded, but never over a product that has been worked on.
  const [touched, setTouched] = useState(new Set<string>());
  const touch = (productId: string) => setTouched((earlier) => new Set(earlier).add(productId));
  const { shown, above, below } = useFoldedItems(lines, (line) => touched.has(line.productId) || isUnreadable(line));

  const pick = (product: OfferedFragment) => {
    touch(product.id);
    change((now) => ({ lines: withOneMore(now.lines, product) }));
  };
  const edit = (line: Line, edits: Partial<Line>) => {
    touch(line.productId);
    change((now) => ({ lines: now.lines.map((each) => (keyOf(each) === keyOf(line) ? { ...each, ...edits } : each)) }));
  };
  const remove = (line: Line) => change((now) => ({ lines: now.lines.filter((each) => keyOf(each) !== keyOf(line)) }));

  const priceOf = (line: Line) => {
    if (!mayPrice) return money(line.price);
    return line.unitPrice === undefined ? (
      <button
        type="button"
        className="quiet"
        title={t('Change the price')}
        onClick={() => edit(line, { unitPrice: line.price })}
      >
        {money(line.price)}
      </button>
    ) : (
      <NumberField
        label={t('Price of {name}', { name: line.name })}
        unseenLabel
        name={`items.${lines.indexOf(line)}.unitPrice`}
        unit="money"
        value={line.unitPrice}
        onValue={(unitPrice) => edit(line, { unitPrice })}
      />
    );
  };
  return (
    <>
      <ProductFinder onPick={pick} />
      {above}
      <Table
        rows={shown}
        rowKey={keyOf}
        empty={lines.length > 0 ? t('No product matches.') : t('Pick the products of this order.')}
        columns={[
          {
            title: t('Product'),
            cell: (line) => (
              <>
                {line.name} <small className="below">{codeOf(line)}</small>
              </>
            ),
          },
          { title: t('Price'), kind: 'field', cell: priceOf },
          {
            title: t('Quantity'),
            kind: 'field',
            cell: (line) => (
              <NumberField
                label={t('Quantity of {name}', { name: line.name })}
                unseenLabel
                name={`items.${lines.indexOf(line)}.quantity`}
                unit="count"
                least={1}
                value={line.quantity}
                onValue={(quantity) => edit(line, { quantity })}
              />
            ),
          },
          { title: t('Total'), kind: 'number', cell: (line) => money(quote?.items[lines.indexOf(line)]?.total ?? NaN) },
          {
            title: t('Actions'),
            kind: 'buttons',
            cell: (line) => (
              <button type="button" onClick={() => remove(line)}>
                {t('Remove')}
              </button>
            ),
          },
        ]}
      />
      {below}
    </>
  );
}
