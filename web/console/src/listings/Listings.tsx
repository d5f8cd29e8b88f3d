import { Link } from 'react-router';

import { graphql } from '../gql';
import { useFilter } from '../kit/address';
import { ChoiceFilter, Search } from '../kit/filters';
import { count } from '../kit/formats';
import { PagedTable } from '../kit/PagedTable';
import { Badge, Card, Page } from '../kit/parts';
import { byID } from '../kit/Table';
import { t, term } from '../language';
import { useShop } from '../session/shop';
import { Picture } from './Picture';
import { Tags } from './Tags';

const listingsQuery = graphql(`
  query Listings(
    $search: String
    $tag: String
    $published: Boolean
    $first: Int
    $after: String
    $last: Int
    $before: String
  ) {
    listings(
      search: $search
      tag: $tag
      published: $published
      first: $first
      after: $after
      last: $last
      before: $before
    ) {
      nodes {
        id
        title
        tags
        published
        images {
          url
        }
        variants {
          price
        }
      }
      pageInfo {
        ...Ends
      }
    }
  }
`);

export function Listings() {
  const { can, money } = useShop();
  const [search, setSearch] = useFilter('search');
  const [tag, setTag] = useFilter('tag');
  const [status] = useFilter('status');
  const priceOf = (prices: number[]) => {
    const lowest = Math.min(...prices);
    return prices.some((price) => price > lowest) ? t('from {amount}', { amount: money(lowest) }) : money(lowest);
  };
  return (
    <Page
      title={t('Listings')}
      actions={
        can('ADMIN') && (
          <Link to="new" className="button primary">
            {t('New listing')}
          </Link>
        )
      }
    >
      <Card>
        <div className="filters">
          <Search value={search} onSearch={setSearch} />
          <Search label={t('Tag')} value={tag} onSearch={setTag} />
          <ChoiceFilter
            label={t('Status')}
            name="status"
            options={['PUBLISHED', 'UNPUBLISHED'].map((name) => [name, term('status', name)])}
          />
        </div>
        <PagedTable
          query={listingsQuery}
          variables={{ search, tag, published: status ? status === 'PUBLISHED' : null }}
          list={({ listings }) => listings}
          reversed
          rowKey={byID}
          empty={
            search || tag || status
              ? t('No listing matches.')
              : t('There are no listings yet. A listing shows products to buyers, such as one shirt in several sizes.')
          }
          columns={[
            {
              title: t('Title'),
              cell: ({ id, title, images: [image] }) => (
                <Link to={id} className="pictured">
                  {image ? <Picture image={image} small /> : <span className="picture small" />}
                  <span>{title}</span>
                </Link>
              ),
            },
            { title: t('Tags'), cell: ({ tags }) => <Tags tags={tags} /> },
            { title: t('Status'), cell: ({ published }) => <Badge status={published ? 'PUBLISHED' : 'UNPUBLISHED'} /> },
            { title: t('Variants'), kind: 'number', cell: ({ variants }) => count(variants.length) },
            { title: t('Price'), kind: 'number', cell: ({ variants }) => priceOf(variants.map(({ price }) => price)) },
          ]}
        />
      </Card>
    </Page>
  );
}
