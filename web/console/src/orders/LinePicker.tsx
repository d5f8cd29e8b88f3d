import { useState } from 'react';

import { graphql } from '../gql';
import type { ProductMatchesQuery } from '../gql/graphql';
import { useData } from '../kit/data';
import { Search } from '../kit/filters';
import { NumberField } from '../kit/NumberField';
import { Await } from '../kit/states';
import { Table } from '../kit/Table';
import { t } from '../language';
import { useShop } from '../session/shop';

const matchesQuery = graphql(`
  query ProductMatches($search: String) {
    products(first: 6, search: $search, archived: false) {
      nodes {
        id
        sku
        name
        price
        stock
      }
    }
  }
`);

type Product = ProductMatchesQuery['products']['nodes'][number];

export interface Line {
  product: Product;
  /** Null while what is typed is no quantity. */
  quantity: number | null;
}

export function LinePicker({ lines, onLines }: { lines: Line[]; onLines: (lines: Line[]) => void }) {
  const { money } = useShop();
  const [search, setSearch] = useState('');
  const setQuantity = (line: Line, quantity: number | null) =>
    onLines(lines.map((each) => (each === line ? { ...line, quantity } : each)));
  const add = (product: Product) => {
    const line = lines.find((each) => each.product.id === product.id);
    if (line) setQuantity(line, (line.quantity ?? 0) + 1);
    else onLines([...lines, { product, quantity: 1 }]);
  };
  return (
    <>
      <Search label={t('Find a product')} value={search} onSearch={setSearch} />
      <Await query={useData(matchesQuery, { search })}>
        {({ products }) => (
          <div className="matches">
            {products.nodes.map((product) => (
              <button key={product.id} type="button" disabled={product.stock === 0} onClick={() => add(product)}>
                <span>
                  + {product.name}{' '}
                  <small>
                    {money(product.price)}
                    {typeof product.stock === 'number' &&
                      `, ${t('{stock, plural, =0 {sold out} other {# in stock}}', { stock: product.stock })}`}
                  </small>
                </span>
              </button>
            ))}
            {products.nodes.length === 0 && <p className="muted">{t('No product matches.')}</p>}
          </div>
        )}
      </Await>
      <Table
        rows={lines}
        rowKey={({ product }) => product.id}
        empty={t('Pick the products of this order.')}
        columns={[
          {
            title: t('Product'),
            cell: ({ product }) => (
              <>
                {product.name} <small className="below">{product.sku}</small>
              </>
            ),
          },
          {
            title: t('Quantity'),
            kind: 'field',
            cell: (line) => (
              <NumberField
                label={t('Quantity of {name}', { name: line.product.name })}
                unseenLabel
                name={`items.${lines.indexOf(line)}.quantity`}
                unit="count"
                least={1}
                value={line.quantity}
                onValue={(quantity) => setQuantity(line, quantity)}
              />
            ),
          },
          {
            title: t('Total'),
            kind: 'number',
            cell: ({ product, quantity }) => money(product.price * (quantity ?? NaN)),
          },
          {
            title: t('Actions'),
            kind: 'buttons',
            cell: (line) => (
              <button type="button" onClick={() => onLines(lines.filter((each) => each !== line))}>
                {t('Remove')}
              </button>
            ),
          },
        ]}
      />
    </>
  );
}
