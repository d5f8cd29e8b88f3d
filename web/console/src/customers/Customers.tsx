import { Link, useNavigate } from 'react-router';

import { graphql } from '../gql';
import { useFilter } from '../kit/address';
import { Search } from '../kit/filters';
import { PagedTable } from '../kit/PagedTable';
import { Card, ExportButton, Page } from '../kit/parts';
import { byID } from '../kit/Table';
import { t } from '../language';
import { useShop } from '../session/shop';
import { NewCustomer } from './NewCustomer';

const customersQuery = graphql(`
  query Customers($search: String, $first: Int, $after: String, $last: Int, $before: String) {
    customers(search: $search, first: $first, after: $after, last: $last, before: $before) {
      nodes {
        id
        name
        email
        phone
      }
      pageInfo {
        ...Ends
      }
    }
  }
`);

export function Customers() {
  const { can } = useShop();
  const navigate = useNavigate();
  const [search, setSearch] = useFilter('search');
  return (
    <Page
      title={t('Customers')}
      actions={
        <>
          <ExportButton file="customers.csv" parameters={{ search }} />
          {can('ADMIN') && (
            <Link to="import" className="button">
              {t('Import')}
            </Link>
          )}
          <NewCustomer look="primary" onMade={({ id }) => navigate(id)} />
        </>
      }
    >
      <Card>
        <div className="filters">
          <Search value={search} onSearch={setSearch} />
        </div>
        <PagedTable
          query={customersQuery}
          variables={{ search }}
          list={({ customers }) => customers}
          reversed
          rowKey={byID}
          empty={search ? t('No customer matches.') : t('There are no customers yet.')}
          columns={[
            { title: t('Name'), cell: ({ id, name }) => <Link to={id}>{name}</Link> },
            { title: t('E-mail'), cell: ({ email }) => email },
            { title: t('Phone'), cell: ({ phone }) => phone },
          ]}
        />
      </Card>
    </Page>
  );
}
