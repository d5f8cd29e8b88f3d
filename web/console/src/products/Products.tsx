import { useState } from 'react';
import { Link, useNavigate } from 'react-router';

import { FormButton } from '../attempts/senders';
import { graphql } from '../gql';
import { useFilter } from '../kit/address';
import { Check } from '../kit/fields';
import { CheckFilter, Search } from '../kit/filters';
import { NumberField } from '../kit/NumberField';
import { PagedTable } from '../kit/PagedTable';
import { Card, ExportButton, Page } from '../kit/parts';
import { byID } from '../kit/Table';
import { t } from '../language';
import { useShop } from '../session/shop';
import { Stock } from './ProductFacts';
import { ProductFields, productOf } from './ProductFields';

const productsQuery = graphql(`
  query Products($search: String, $archived: Boolean, $first: Int, $after: String, $last: Int, $before: String) {
    products(search: $search, archived: $archived, first: $first, after: $after, last: $last, before: $before) {
      nodes {
        id
        sku
        name
        price
        stock
      }
      pageInfo {
        ...Ends
      }
    }
  }
`);
const createProduct = graphql(`
  mutation ProductCreate($input: ProductCreateInput!) {
    productCreate(input: $input) {
      id
    }
  }
`);

export function Products() {
  const { can, money } = useShop();
  const [search, setSearch] = useFilter('search');
  const archived = useFilter('archived')[0] !== '';
  return (
    <Page
      title={t('Products')}
      actions={
        <>
          <ExportButton file="products.csv" parameters={{ search, archived: String(archived) }} />
          {can('ADMIN') && (
            <>
              <Link to="import" className="button">
                {t('Import')}
              </Link>
              <NewProduct />
            </>
          )}
        </>
      }
    >
      <Card>
        <div className="filters">
          <Search value={search} onSearch={setSearch} />
          <CheckFilter label={t('Archived')} name="archived" />
        </div>
        <PagedTable
          query={productsQuery}
          variables={{ search, archived }}
          list={({ products }) => products}
          rowKey={byID}
          empty={search || archived ? t('No product matches.') : t('There are no products yet.')}
          columns={[
            { title: t('Name'), cell: ({ id, name }) => <Link to={id}>{name}</Link> },
            { title: t('SKU'), cell: ({ sku }) => <code>{sku}</code> },
            { title: t('Stock'), kind: 'number', cell: ({ stock }) => <Stock stock={stock} /> },
            { title: t('Price'), kind: 'number', cell: ({ price }) => money(price) },
          ]}
        />
      </Card>
    </Page>
  );
}

function NewProduct() {
  const navigate = useNavigate();
  return (
    <FormButton
      label={t('New product')}
      submit={t('Save')}
      look="primary"
      mutation={createProduct}
      onSubmit={async (form, send) => {
        const stock = form.checked('untracked') ? null : form.number('stock');
        await navigate((await send({ input: { ...productOf(form), stock } })).productCreate.id);
      }}
    >
      <ProductFields />
      <OpeningStock />
    </FormButton>
  );
}

function OpeningStock() {
  const [untracked, setUntracked] = useState(false);
  return (
    <>
      {!untracked && <NumberField label={t('Stock')} name="stock" unit="count" value={0} />}
      <Check
        label={t('It never runs out, like a service')}
        name="untracked"
        checked={untracked}
        onChange={({ target }) => setUntracked(target.checked)}
      />
    </>
  );
}
