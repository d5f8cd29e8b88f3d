import { ArchiveButton } from '../attempts/ArchiveButton';
import { EditButton } from '../attempts/EditButton';
import { FormButton } from '../attempts/senders';
import { graphql } from '../gql';
import type { ShippingSettingsQuery, ShippingTermsFragment as Terms } from '../gql/graphql';
import { countryName } from '../kit/countries';
import { useData } from '../kit/data';
import { found } from '../kit/failure';
import { Badge, Card, Remarks } from '../kit/parts';
import { Await } from '../kit/states';
import { byID, Table } from '../kit/Table';
import { t } from '../language';
import { useShop } from '../session/shop';
import { ShippingFields, shippingOf } from './ShippingFields';
import { rateName } from './TaxRateSelect';

const methodsQuery = graphql(`
  query ShippingSettings {
    shippingMethods {
      id
      archived
      ...ShippingTerms
      taxRate {
        name
        basisPoints
      }
    }
  }
`);
const termsQuery = graphql(`
  query ShippingTerms($id: ID!) {
    shippingMethod(id: $id) {
      ...ShippingTerms
    }
  }
`);
const create = graphql(`
  mutation ShippingMethodCreate($input: ShippingMethodInput!) {
    shippingMethodCreate(input: $input) {
      id
    }
  }
`);
const update = graphql(`
  mutation ShippingMethodUpdate($id: ID!, $input: ShippingMethodUpdateInput!) {
    shippingMethodUpdate(id: $id, input: $input) {
      id
    }
  }
`);

function Charge({ price, pricePerKg, freeFrom, taxRate }: ShippingSettingsQuery['shippingMethods'][number]) {
  const { money } = useShop();
  return (
    <Remarks
      on={money(price)}
      remarks={[
        typeof pricePerKg === 'number' && t('plus {amount} per kg', { amount: money(pricePerKg) }),
        typeof freeFrom === 'number' && t('free from {amount}', { amount: money(freeFrom) }),
        taxRate && rateName(taxRate),
      ]}
    />
  );
}

export function ShippingMethods() {
  const { ask, can } = useShop();
  return (
    <Card
      title={t('Shipping methods')}
      actions={
        can('ADMIN') && (
          <FormButton
            label={t('New shipping method')}
            submit={t('Save')}
            look="primary"
            mutation={create}
            onSubmit={(form, send) => send({ input: shippingOf(form) })}
          >
            <ShippingFields />
          </FormButton>
        )
      }
    >
      <Await query={useData(methodsQuery, {})}>
        {({ shippingMethods }) => (
          <Table
            rows={shippingMethods}
            rowKey={byID}
            empty={t('There are no shipping methods yet. A method works out the delivery charge of an order.')}
            columns={[
              {
                title: t('Name'),
                cell: ({ name, cashOnDelivery }) => (
                  <Remarks on={name} remarks={[cashOnDelivery && t('It takes cash on delivery')]} />
                ),
              },
              { title: t('Price'), cell: (method) => <Charge {...method} /> },
              {
                title: t('Serves'),
                cell: ({ countries, provinces }) => (
                  <Remarks
                    on={countries.map(countryName).join(', ') || t('Every country')}
                    remarks={[provinces.join(', ')]}
                  />
                ),
              },
              { title: t('Status'), cell: ({ archived }) => <Badge status={archived ? 'ARCHIVED' : 'ACTIVE'} /> },
              can('ADMIN') && {
                title: t('Actions'),
                kind: 'buttons',
                cell: ({ id, archived }) => (
                  <>
                    <EditButton
                      title={t('Edit this shipping method')}
                      load={async (): Promise<Terms> => found((await ask(termsQuery, { id })).shippingMethod)}
                      read={shippingOf}
                      mutation={update}
                      variables={(input) => ({ id, input })}
                    >
                      {(start) => <ShippingFields method={start} />}
                    </EditButton>
                    <ArchiveButton thing={{ id, archived }} mutation={update} />
                  </>
                ),
              },
            ]}
          />
        )}
      </Await>
    </Card>
  );
}
