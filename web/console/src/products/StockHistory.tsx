import { Link } from 'react-router';

import { graphql } from '../gql';
import { PagedTable } from '../kit/PagedTable';
import { Card } from '../kit/parts';
import { byID } from '../kit/Table';
import { locale, t, term } from '../language';
import { useShop } from '../session/shop';

const movementsQuery = graphql(`
  query StockMovements($id: ID!, $first: Int, $after: String, $last: Int, $before: String) {
    product(id: $id) {
      stockMovements(first: $first, after: $after, last: $last, before: $before) {
        nodes {
          id
          delta
          reason
          note
          createdAt
          order {
            id
            number
          }
        }
        pageInfo {
          ...Ends
        }
      }
    }
  }
`);

export function StockHistory({ id }: { id: string }) {
  const { time } = useShop();
  return (
    <Card title={t('Stock history')}>
      <PagedTable
        query={movementsQuery}
        variables={{ id }}
        list={({ product }) => product?.stockMovements}
        reversed
        rowKey={byID}
        empty={t('Its stock has never moved.')}
        columns={[
          { title: t('When'), cell: ({ createdAt }) => time(createdAt) },
          {
            title: t('Why'),
            cell: ({ reason, order, note }) => (
              <>
                {term('movement', reason)} {order && <Link to={`/orders/${order.id}`}>#{order.number}</Link>}{' '}
                <small className="below">{term('stored', note ?? '')}</small>
              </>
            ),
          },
          {
            title: t('Change'),
            kind: 'number',
            cell: ({ delta }) => (
              <b className={delta < 0 ? 'down' : 'up'}>{delta.toLocaleString(locale, { signDisplay: 'always' })}</b>
            ),
          },
        ]}
      />
    </Card>
  );
}
