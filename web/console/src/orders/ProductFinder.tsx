import { useState } from 'react';

import { graphql } from '../gql';
import type { OfferedFragment as Product, ProductMatchesQuery } from '../gql/graphql';
import { useData } from '../kit/data';
import { Search } from '../kit/filters';
import { useMatches } from '../kit/matches';
import { Await } from '../kit/states';
import { t } from '../language';
import { useShop } from '../session/shop';
import { useMisplacedScans, useStrayTyping } from './scanner';

graphql(`
  fragment Offered on Product {
    id
    sku
    name
    optionValues
    price
    stock
    archived
  }
`);

const matchesQuery = graphql(`
  query ProductMatches($search: String!, $searching: Boolean!, $limit: Int!) {
    scanned: product(barcode: $search) @include(if: $searching) {
      ...Offered
    }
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

/** The product with exactly that barcode or SKU comes first. */
function productsOf({ scanned, exact, products }: ProductMatchesQuery): Product[] {
  const first = scanned ?? exact;
  return first && !first.archived ? [first, ...products.nodes.filter(({ id }) => id !== first.id)] : products.nodes;
}

/** A scanned code must match exactly: a product whose code merely contains it is another product. */
const looksScanned = (text: string) => /^\d{6,}$/.test(text);

/** Finds a product by words, or by a code and Enter. While it looks one up, its form has a value named "scanning". */
export function ProductFinder({ onPick }: { onPick: (product: Product) => void }) {
  const { ask, money } = useShop();
  const { search, setSearch, limit, more } = useMatches();
  const [underway, setUnderway] = useState(0);
  // They stay until dismissed, because whoever is scanning is not looking at the screen.
  const [misses, setMisses] = useState<string[]>([]);
  const miss = (text: string) => setMisses((earlier) => [...new Set([...earlier, text])]);

  /** Only words with several matches stay in the search. A code left there would run into the next scan. */
  const enter = async (code: string) => {
    setUnderway((count) => count + 1);
    try {
      const found = await ask(matchesQuery, { search: code, searching: true, limit: 2 });
      const exact = found.scanned ?? found.exact;
      const [product, another] = exact ? [exact] : looksScanned(code) ? [] : found.products.nodes;
      if (another) return false;
      if (!product) miss(t('No product has the code {code}.', { code }));
      else if (product.archived) miss(t('{name} is archived, and was not added.', { name: product.name }));
      else if (product.stock === 0) miss(t('{name} is sold out, and was not added.', { name: product.name }));
      else onPick(product);
    } catch {
      miss(t('{code} could not be looked up, and was not added.', { code }));
    } finally {
      setUnderway((count) => count - 1);
    }
    return true;
  };
  useMisplacedScans(enter);
  return (
    <div ref={useStrayTyping()} className="stack">
      <Search label={t('Find a product, or scan its barcode')} value={search} onSearch={setSearch} onEnter={enter} />
      {underway > 0 && <input type="hidden" name="scanning" />}
      {misses.length > 0 && (
        <div className="notice danger heading">
          <div role="alert">
            {misses.map((text) => (
              <p key={text}>{text}</p>
            ))}
          </div>
          <button type="button" onClick={() => setMisses([])}>
            {t('Understood')}
          </button>
        </div>
      )}
      <Await query={useData(matchesQuery, { search, searching: search !== '', limit })}>
        {(found) => (
          <div className="matches">
            {productsOf(found).map((product) => (
              <button key={product.id} type="button" disabled={product.stock === 0} onClick={() => onPick(product)}>
                <span>
                  + {product.name}{' '}
                  <small>
                    {codeOf(product)}, {money(product.price)}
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
    </div>
  );
}

/** What tells a product from its sister variants, which may have the same name. */
export function codeOf({ sku, optionValues = [] }: { sku: string; optionValues?: string[] }): string {
  return [optionValues.join(' / '), sku].filter(Boolean).join(', ');
}
