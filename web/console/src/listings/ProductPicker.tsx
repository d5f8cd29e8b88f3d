import { graphql } from '../gql';
import type { ListedFragment as Listed } from '../gql/graphql';
import { useData } from '../kit/data';
import { Search } from '../kit/filters';
import { useMatches } from '../kit/matches';
import { Await, Empty } from '../kit/states';
import { t } from '../language';

const matchesQuery = graphql(`
  query ProductsToList($search: String!, $limit: Int!) {
    products(first: $limit, search: $search, archived: false) {
      nodes {
        ...Listed
        listingId
      }
      pageInfo {
        hasNextPage
      }
    }
  }
`);

interface PickerProps {
  /** The listing that is being edited, whose own products may be picked again. */
  listingId?: string;
  picked: string[];
  onPick: (product: Listed) => void;
}

export function ProductPicker({ listingId, picked, onPick }: PickerProps) {
  const { search, setSearch, limit, more } = useMatches();
  return (
    <>
      <Search label={t('Find a product')} value={search} onSearch={setSearch} />
      <Await query={useData(matchesQuery, { search, limit })}>
        {({ products: { nodes, pageInfo } }) => (
          <div className="matches">
            {nodes.map((product) => {
              const elsewhere = Boolean(product.listingId) && product.listingId !== listingId;
              return (
                <button
                  key={product.id}
                  type="button"
                  disabled={elsewhere || picked.includes(product.id)}
                  onClick={() => onPick(product)}
                >
                  <span>
                    + {product.name} <small>{elsewhere ? t('In another listing') : product.sku}</small>
                  </span>
                </button>
              );
            })}
            {pageInfo.hasNextPage && more}
            {nodes.length === 0 && <Empty>{t('No product matches.')}</Empty>}
          </div>
        )}
      </Await>
    </>
  );
}
