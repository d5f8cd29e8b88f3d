import { Link, useNavigate } from 'react-router';

import { graphql } from '../gql';
import { useData, useFilter, usePaging } from '../kit/data';
import { DialogButton } from '../kit/Dialog';
import { Search } from '../kit/fields';
import { Check, Field, type Values } from '../kit/Form';
import { useMutate } from '../kit/mutate';
import { Card, ExportButton, Page } from '../kit/parts';
import { Await } from '../kit/states';
import { byID, Pager, Table } from '../kit/Table';
import { useShop } from '../session/shop';
import { ProductFields, productOf } from './ProductFields';

const productsQuery = graphql(`
  query Products($search: String, $archived: Boolean, $after: String) {
    products(search: $search, archived: $archived, after: $after) {
      nodes {
        id
        sku
        name
        price
        stock
      }
      pageInfo {
        hasNextPage
        endCursor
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
  const { can, money, parseMoney } = useShop();
  const navigate = useNavigate();
  const mutate = useMutate();
  const [search, setSearch] = useFilter('search');
  const [archived, setArchived] = useFilter('archived');
  const filter = { search, archived: archived !== '' };
  const paging = usePaging(filter);
  const create = async (form: Values) => {
    const stock = form.text('stock') ? Number(form.text('stock')) : null;
    const { productCreate } = await mutate(createProduct, { input: { ...productOf(form, parseMoney), stock } });
    await navigate(productCreate.id);
  };
  return (
    <Page
      title="Products"
      actions={
        <>
          <ExportButton file="products.csv" parameters={{ search, archived: String(filter.archived) }} />
          {can('ADMIN') && (
            <>
              <Link to="import" className="button">
                Import CSV
              </Link>
              <DialogButton label="New product" submit="Save" look="primary" onSubmit={create}>
                <ProductFields />
                <Field
                  label="Stock"
                  name="stock"
                  type="number"
                  min={0}
                  defaultValue={0}
                  hint="Empty it for something that never runs out, such as a service."
                />
              </DialogButton>
            </>
          )}
        </>
      }
    >
      <Card>
        <div className="filters">
          <Search label="Search" value={search} onSearch={setSearch} />
          <Check
            label="Archived"
            checked={filter.archived}
            onChange={({ target }) => setArchived(target.checked ? 'true' : '')}
          />
        </div>
        <Await query={useData(productsQuery, { ...filter, after: paging.after })}>
          {({ products }) => (
            <>
              <Table
                rows={products.nodes}
                rowKey={byID}
                empty={search || archived ? 'No product matches.' : 'There are no products yet.'}
                columns={[
                  { title: 'Name', cell: ({ id, name }) => <Link to={id}>{name}</Link> },
                  { title: 'SKU', cell: ({ sku }) => <code>{sku}</code> },
                  {
                    title: 'Stock',
                    kind: 'number',
                    cell: ({ stock }) => stock?.toLocaleString() ?? <small>Not tracked</small>,
                  },
                  { title: 'Price', kind: 'number', cell: ({ price }) => money(price) },
                ]}
              />
              <Pager paging={paging} pageInfo={products.pageInfo} />
            </>
          )}
        </Await>
      </Card>
    </Page>
  );
}
