import { graphql } from '../gql';
import type { OfferedFragment as Product, ProductMatchesQuery } from '../gql/graphql';
import { useData } from '../kit/data';
import { Search } from '../kit/filters';
import { useMatches } from '../kit/matches';
import { NumberField } from '../kit/NumberField';
import { Await } from '../kit/states';
import { Table } from '../kit/Table';
import { t } from '../language';
import { useShop } from '../session/shop';

graphql(`
  fragment Offered on Product {
    id
    sku
    name
    price
    stock
    archived
  }
`);

const matchesQuery = graphql(`
  query ProductMatches($search: String!, $searching: Boolean!, $limit: Int!) {
    exact: product(sku: $search) @include(if: $searching) {
      ...Offered
    }
    products(first: $limit, search: $search, archived: false) {
      nodes {
        ...Offered
      }
      pageInfo {
        hasNextPage
      }
    }
  }
`);

/** The product with exactly that SKU comes first. */
function productsOf({ exact, products }: ProductMatchesQuery): Product[] {
  return exact && !exact.archived ? [exact, ...products.nodes.filter(({ id }) => id !== exact.id)] : products.nodes;
}

export interface Line {
  product: Product;
  /** Null while what is typed is no quantity. */
  quantity: number | null;
}

const withQuantity = (lines: Line[], { id }: Product, quantity: number | null) =>
  lines.map((line) => (line.product.id === id ? { ...line, quantity } : line));

function withOneMore(lines: Line[], product: Product): Line[] {
  const line = lines.find((each) => each.product.id === product.id);
  return line ? withQuantity(lines, product, (line.quantity ?? 0) + 1) : [...lines, { product, quantity: 1 }];
}

function Matches({ onPick }: { onPick: (product: Product) => void }) {
  const { ask, money } = useShop();
  const { search, setSearch, limit, more } = useMatches();
  const pickIfCertain = async (words: string) => {
    const found = await ask(matchesQuery, { search: words, searching: true, limit: 2 });
    const [first, second] = productsOf(found);
    if (!first || first.stock === 0 || (second && first !== found.exact)) return false;
    onPick(first);
    return true;
  };
  return (
    <>
      <Search label={t('Find a product')} value={search} onSearch={setSearch} onEnter={pickIfCertain} />
      <Await query={useData(matchesQuery, { search, searching: search !== '', limit })}>
        {(found) => (
          <div className="matches">
            {productsOf(found).map((product) => (
              <button key={product.id} type="button" disabled={product.stock === 0} onClick={() => onPick(product)}>
                <span>
                  + {product.name}{' '}
                  <small>
                    {product.sku}, {money(product.price)}
                    {typeof product.stock === 'number' &&
                      `, ${t('{stock, plural, =0 {sold out} other {# in stock}}', { stock: product.stock })}`}
                  </small>
                </span>
              </button>
            ))}
            {productsOf(found).length === 0 && <p className="muted">{t('No product matches.')}</p>}
            {found.products.pageInfo.hasNextPage && more}
          </div>
        )}
      </Await>
    </>
  );
}

export function LinePicker({ lines, onEdit }: { lines: Line[]; onEdit: (edit: (lines: Line[]) => Line[]) => void }) {
  const { money } = useShop();
  return (
    <>
      <Matches onPick={(product) => onEdit((all) => withOneMore(all, product))} />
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
                onValue={(quantity) => onEdit((all) => withQuantity(all, line.product, quantity))}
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
              <button
                type="button"
                onClick={() => onEdit((all) => all.filter((each) => each.product.id !== line.product.id))}
              >
                {t('Remove')}
              </button>
            ),
          },
        ]}
      />
    </>
  );
}
