import { useParams } from 'react-router';

import { ArchiveButton } from '../attempts/ArchiveButton';
import { EditButton } from '../attempts/EditButton';
import { FormButton } from '../attempts/senders';
import { History } from '../audit/History';
import { graphql } from '../gql';
import type { ProductDetailsFragment, ProductQuery } from '../gql/graphql';
import { useData } from '../kit/data';
import { found } from '../kit/failure';
import { Field } from '../kit/fields';
import { MetadataField, metadataIn } from '../kit/metadata';
import { NumberField } from '../kit/NumberField';
import { Badge, Page } from '../kit/parts';
import { Await, Empty } from '../kit/states';
import { t } from '../language';
import { useShop } from '../session/shop';
import { ProductFacts } from './ProductFacts';
import { ProductFields, productOf } from './ProductFields';
import { StockHistory } from './StockHistory';

const productQuery = graphql(`
  query Product($id: ID!) {
    product(id: $id) {
      id
      ...ProductDetails
      stock
      archived
      createdAt
      metadata
      optionValues
      taxRate {
        name
        basisPoints
      }
      listing {
        id
        title
        options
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
  const { can } = useShop();
  return (
    <Await query={useData(productQuery, { id })}>
      {({ product }) =>
        product ? (
          <Page
            title={product.name}
            beside={product.archived && <Badge status="ARCHIVED" />}
            actions={can('ADMIN') && <Actions product={product} />}
          >
            <div className="with-aside aside-first">
              <div className="stack">
                <StockHistory id={id} />
                <History entityId={id} />
              </div>
              <ProductFacts product={product} />
            </div>
          </Page>
        ) : (
          <Empty>{t('This shop has no such product.')}</Empty>
        )
      }
    </Await>
  );
}

function Actions({ product }: { product: NonNullable<ProductQuery['product']> }) {
  const { ask } = useShop();
  const { id, stock } = product;
  return (
    <>
      <ArchiveButton thing={product} mutation={updateProduct} />
      <EditButton
        title={t('Edit this product')}
        load={async (): Promise<ProductDetailsFragment & { metadata?: unknown }> =>
          found((await ask(productQuery, { id })).product)
        }
        read={(form) => ({ ...productOf(form), metadata: metadataIn(form) })}
        mutation={updateProduct}
        variables={(input) => ({ id, input })}
      >
        {(start) => (
          <>
            <ProductFields product={start} />
            <MetadataField start={start.metadata} />
          </>
        )}
      </EditButton>
      {typeof stock === 'number' && (
        <FormButton
          label={t('Adjust stock')}
          submit={t('Save')}
          look="primary"
          mutation={adjustStock}
          onSubmit={(form, send) => send({ id, delta: form.number('delta'), note: form.optional('note') })}
        >
          <NumberField
            label={t('Change')}
            name="delta"
            unit="count"
            least={-1e9}
            hint={t('There are {stock, number} now. Type 10 for a delivery of ten, or -2 for two that broke.', {
              stock,
            })}
          />
          <Field label={t('Note')} name="note" />
        </FormButton>
      )}
    </>
  );
}
