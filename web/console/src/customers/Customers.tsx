import { Link, useNavigate } from 'react-router';

import { graphql } from '../gql';
import { useData, useFilter, usePaging } from '../kit/data';
import { DialogButton } from '../kit/Dialog';
import { Search } from '../kit/fields';
import type { Values } from '../kit/Form';
import { useMutate } from '../kit/mutate';
import { Card, ExportButton, Page } from '../kit/parts';
import { Await } from '../kit/states';
import { byID, fromEnd, Pager, Table } from '../kit/Table';
import { useShop } from '../session/shop';
import { CustomerFields, customerOf } from './CustomerFields';

const customersQuery = graphql(`
  query Customers($search: String, $before: String) {
    customers(search: $search, last: 25, before: $before) {
      nodes {
        id
        name
        email
        phone
      }
      pageInfo {
        hasPreviousPage
        startCursor
      }
    }
  }
`);
const createCustomer = graphql(`
  mutation CustomerCreate($input: CustomerInput!) {
    customerCreate(input: $input) {
      id
    }
  }
`);

export function Customers() {
  const { can } = useShop();
  const navigate = useNavigate();
  const mutate = useMutate();
  const [search, setSearch] = useFilter('search');
  const paging = usePaging(search);
  const create = async (form: Values) =>
    navigate((await mutate(createCustomer, { input: customerOf(form) })).customerCreate.id);
  return (
    <Page
      title="Customers"
      actions={
        <>
          <ExportButton file="customers.csv" parameters={{ search }} />
          {can('ADMIN') && (
            <Link to="import" className="button">
              Import CSV
            </Link>
          )}
          <DialogButton label="New customer" submit="Save" look="primary" onSubmit={create}>
            <CustomerFields />
          </DialogButton>
        </>
      }
    >
      <Card>
        <div className="filters">
          <Search label="Search" value={search} onSearch={setSearch} />
        </div>
        <Await query={useData(customersQuery, { search, before: paging.after })}>
          {({ customers }) => (
            <>
              <Table
                rows={customers.nodes.toReversed()}
                rowKey={byID}
                empty={search ? 'No customer matches.' : 'There are no customers yet.'}
                columns={[
                  { title: 'Name', cell: ({ id, name }) => <Link to={id}>{name}</Link> },
                  { title: 'E-mail', cell: ({ email }) => email },
                  { title: 'Phone', cell: ({ phone }) => phone },
                ]}
              />
              <Pager paging={paging} pageInfo={fromEnd(customers.pageInfo)} />
            </>
          )}
        </Await>
      </Card>
    </Page>
  );
}
