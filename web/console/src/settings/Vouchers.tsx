import { ArchiveButton } from '../attempts/ArchiveButton';
import { EditButton } from '../attempts/EditButton';
import { FormButton } from '../attempts/senders';
import { graphql } from '../gql';
import { useFilter, useSetFilters } from '../kit/address';
import { found } from '../kit/failure';
import { CheckFilter, Search } from '../kit/filters';
import { PagedTable } from '../kit/PagedTable';
import { Card } from '../kit/parts';
import { byID } from '../kit/Table';
import { t } from '../language';
import { useShop } from '../session/shop';
import { voucherColumns } from './voucherColumns';
import { VoucherFields, voucherOf, withDays, withInstants } from './VoucherFields';

const vouchersQuery = graphql(`
  query Vouchers($search: String, $archived: Boolean, $first: Int, $after: String, $last: Int, $before: String) {
    vouchers(search: $search, archived: $archived, first: $first, after: $after, last: $last, before: $before) {
      nodes {
        id
        uses
        archived
        ...VoucherTerms
      }
      pageInfo {
        ...Ends
      }
    }
  }
`);
const termsQuery = graphql(`
  query VoucherTerms($id: ID!) {
    voucher(id: $id) {
      ...VoucherTerms
    }
  }
`);
const create = graphql(`
  mutation VoucherCreate($input: VoucherInput!) {
    voucherCreate(input: $input) {
      id
    }
  }
`);
const update = graphql(`
  mutation VoucherUpdate($id: ID!, $input: VoucherUpdateInput!) {
    voucherUpdate(id: $id, input: $input) {
      id
    }
  }
`);

export function Vouchers() {
  const shop = useShop();
  const setFilters = useSetFilters();
  const [search, setSearch] = useFilter('search');
  const archived = useFilter('archived')[0] !== '';
  return (
    <Card
      title={t('Vouchers')}
      actions={
        <FormButton
          label={t('New voucher')}
          submit={t('Save')}
          look="primary"
          mutation={create}
          onSubmit={async (form, send) => {
            await send({ input: withInstants(voucherOf(form), shop) });
            setFilters({ archived: '' }); // to the page where the new one is
          }}
        >
          <VoucherFields />
        </FormButton>
      }
    >
      <div className="filters">
        <Search value={search} onSearch={setSearch} />
        <CheckFilter label={t('Archived')} name="archived" />
      </div>
      <PagedTable
        query={vouchersQuery}
        variables={{ search, archived }}
        list={({ vouchers }) => vouchers}
        rowKey={byID}
        empty={search || archived ? t('No voucher matches.') : t('There are no vouchers yet.')}
        columns={[
          ...voucherColumns(shop),
          {
            title: t('Actions'),
            kind: 'buttons',
            cell: (voucher) => (
              <>
                <EditButton
                  title={t('Edit this voucher')}
                  load={async () => withDays(found((await shop.ask(termsQuery, { id: voucher.id })).voucher), shop)}
                  read={voucherOf}
                  mutation={update}
                  variables={(changes) => ({ id: voucher.id, input: withInstants(changes, shop) })}
                >
                  {(start) => <VoucherFields voucher={start} />}
                </EditButton>
                <ArchiveButton thing={voucher} mutation={update} />
              </>
            ),
          },
        ]}
      />
    </Card>
  );
}
