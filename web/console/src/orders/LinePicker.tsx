import { useState } from 'react';

import { graphql } from '../gql';
import type { ProductMatchesQuery } from '../gql/graphql';
import { useData } from '../kit/data';
import { Search } from '../kit/fields';
import { Await } from '../kit/states';
import { Table } from '../kit/Table';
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
  /** As typed. */
  quantity: string;
}

export function LinePicker({ lines, onLines }: { lines: Line[]; onLines: (lines: Line[]) => void }) {
  const { money } = useShop();
  const [search, setSearch] = useState('');
  const setQuantity = (line: Line, quantity: string) =>
    onLines(lines.map((each) => (each === line ? { ...line, quantity } : each)));
  const add = (product: Product) => {
    const line = lines.find((each) => each.product.id === product.id);
    if (line) setQuantity(line, String(Number(line.quantity) + 1));
    else onLines([...lines, { product, quantity: '1' }]);
  };
  return (
    <>
      <Search label="Find a product" value={search} onSearch={setSearch} />
      <Await query={useData(matchesQuery, { search })}>
        {({ products }) => (
          <div className="matches">
            {products.nodes.map((product) => (
              <button key={product.id} type="button" disabled={product.stock === 0} onClick={() => add(product)}>
                <span>
                  + {product.name} <small>{product.stock === 0 ? 'sold out' : money(product.price)}</small>
                </span>
              </button>
            ))}
            {products.nodes.length === 0 && <p className="muted">No product matches.</p>}
          </div>
        )}
      </Await>
      <Table
        rows={lines}
        rowKey={({ product }) => product.id}
        empty="Pick the products of this order."
        columns={[
          {
            title: 'Product',
            cell: ({ product }) => (
              <>
                {product.name}{' '}
                <small className="below">
                  {product.sku}
                  {typeof product.stock === 'number' && `, ${product.stock} in stock`}
                </small>
              </>
            ),
          },
          {
            title: 'Quantity',
            cell: (line) => (
              <input
                className="quantity"
                type="number"
                min={1}
                required
                aria-label={`Quantity of ${line.product.name}`}
                value={line.quantity}
                onChange={({ target }) => setQuantity(line, target.value)}
              />
            ),
          },
          {
            title: 'Total',
            kind: 'number',
            cell: ({ product, quantity }) => money(product.price * Math.trunc(Number(quantity))),
          },
          {
            title: 'Actions',
            kind: 'buttons',
            cell: (line) => (
              <button type="button" onClick={() => onLines(lines.filter((each) => each !== line))}>
                Remove
              </button>
            ),
          },
        ]}
      />
    </>
  );
}
