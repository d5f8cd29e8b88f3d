import { Link, useParams } from 'react-router';

import { History } from '../audit/History';
import { graphql } from '../gql';
import type { ProductQuery } from '../gql/graphql';
import { useData, usePaging } from '../kit/data';
import { ActionButton, DialogButton } from '../kit/Dialog';
import { Field } from '../kit/Form';
import { words } from '../kit/formats';
import { useMutate } from '../kit/mutate';
import { Badge, Card, Facts, Page } from '../kit/parts';
import { Await, Empty } from '../kit/states';
import { byID, fromEnd, Pager, Table } from '../kit/Table';
import { useShop } from '../session/shop';
import { ProductFields, productOf } from './ProductFields';

const productQuery = graphql(`
  query Product($id: ID!, $before: String) {
    product(id: $id) {
      id
      sku
      name
      price
      stock
      archived
      createdAt
      stockMovements(last: 15, before: $before) {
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
          hasPreviousPage
          startCursor
        }
      }
    }
  }
`);
const updateProduct = graphql(`
  mutation ProductUpdate($id: ID!, $input: ProductUpdateInput!) {
    productUpdate(id: $id, input: $input) {
      id
    }
  }
`);
const adjustStock = graphql(`
  mutation StockAdjust($id: ID!, $delta: Int!, $note: String) {
    stockAdjust(productId: $id, delta: $delta, note: $note) {
      id
    }
  }
`);

export function ProductPage() {
  const { id = '' } = useParams();
  const { can, money, time } = useShop();
  const paging = usePaging(id);
  return (
    <Await query={useData(productQuery, { id, before: paging.after })}>
      {({ product }) =>
        product ? (
          <Page
            title={product.name}
            beside={product.archived && <Badge status="ARCHIVED" />}
            actions={can('ADMIN') && <Actions product={product} />}
          >
            <div className="with-aside">
              <div className="stack">
                <Card title="Stock history">
                  <Table
                    rows={product.stockMovements.nodes.toReversed()}
                    rowKey={byID}
                    empty="Its stock has never moved."
                    columns={[
                      { title: 'When', cell: ({ createdAt }) => time(createdAt) },
                      {
                        title: 'Why',
                        cell: ({ reason, order, note }) => (
                          <>
                            {words(reason)} {order && <Link to={`/orders/${order.id}`}>#{order.number}</Link>}{' '}
                            <small className="below">{note}</small>
                          </>
                        ),
                      },
                      {
                        title: 'Change',
                        kind: 'number',
                        cell: ({ delta }) => (
                          <b className={delta < 0 ? 'down' : 'up'}>
                            {delta.toLocaleString(undefined, { signDisplay: 'always' })}
                          </b>
                        ),
                      },
                    ]}
                  />
                  <Pager paging={paging} pageInfo={fromEnd(product.stockMovements.pageInfo)} />
                </Card>
                <History entityId={id} />
              </div>
              <Card title="Details">
                <Facts
                  facts={{
                    SKU: <code>{product.sku}</code>,
                    Price: money(product.price),
                    Stock: product.stock?.toLocaleString() ?? 'Not tracked',
                    Added: time(product.createdAt),
                  }}
                />
              </Card>
            </div>
          </Page>
        ) : (
          <Empty>This shop has no such product.</Empty>
        )
      }
    </Await>
  );
}

function Actions({ product }: { product: NonNullable<ProductQuery['product']> }) {
  const { parseMoney } = useShop();
  const mutate = useMutate();
  const { id, archived, stock } = product;
  return (
    <>
      <ActionButton
        label={archived ? 'Restore' : 'Archive'}
        onAct={() => mutate(updateProduct, { id, input: { archived: !archived } })}
      />
      <DialogButton
        label="Edit"
        title="Edit this product"
        submit="Save"
        onSubmit={(form) => mutate(updateProduct, { id, input: form.edited(productOf(form, parseMoney)) })}
      >
        <ProductFields product={product} />
      </DialogButton>
      {typeof stock === 'number' && (
        <DialogButton
          label="Adjust stock"
          submit="Save"
          look="primary"
          onSubmit={(form) =>
            mutate(adjustStock, { id, delta: Number(form.text('delta')), note: form.optional('note') })
          }
        >
          <Field
            label="Change"
            name="delta"
            type="number"
            required
            hint={`There are ${stock} now. Type 10 for a delivery of ten, or -2 for two that broke.`}
          />
          <Field label="Note" name="note" />
        </DialogButton>
      )}
    </>
  );
}
