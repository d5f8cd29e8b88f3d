import { ArchiveButton } from '../attempts/ArchiveButton';
import { EditButton } from '../attempts/EditButton';
import { FormButton } from '../attempts/senders';
import { graphql } from '../gql';
import type { TaxRateInput } from '../gql/graphql';
import { useData } from '../kit/data';
import { found } from '../kit/failure';
import { Check, Field } from '../kit/fields';
import { percent } from '../kit/formats';
import { NumberField } from '../kit/NumberField';
import { Badge, Card } from '../kit/parts';
import { Await } from '../kit/states';
import { byID, Table } from '../kit/Table';
import type { Values } from '../kit/values';
import { t } from '../language';
import { useShop } from '../session/shop';
import { taxRatesQuery } from './TaxRateSelect';

const create = graphql(`
  mutation TaxRateCreate($input: TaxRateInput!) {
    taxRateCreate(input: $input) {
      id
    }
  }
`);
const update = graphql(`
  mutation TaxRateUpdate($id: ID!, $input: TaxRateUpdateInput!) {
    taxRateUpdate(id: $id, input: $input) {
      id
    }
  }
`);

function RateFields({ rate }: { rate?: TaxRateInput }) {
  return (
    <>
      <Field label={t('Name')} name="name" defaultValue={rate?.name} required />
      <NumberField
        label={t('Percentage')}
        name="basisPoints"
        unit="percent"
        value={rate?.basisPoints}
        hint={t('Orders already placed keep the rate that they had.')}
      />
      <Check
        label={t('Use it for products with no rate of their own')}
        name="isDefault"
        defaultChecked={rate?.isDefault}
      />
    </>
  );
}

function rateOf(form: Values): TaxRateInput {
  return { name: form.text('name'), basisPoints: form.number('basisPoints'), isDefault: form.checked('isDefault') };
}

export function TaxRates() {
  const { ask, can, tenant } = useShop();
  const load = async (id: string): Promise<TaxRateInput> =>
    found((await ask(taxRatesQuery, {})).taxRates.find((rate) => rate.id === id));
  return (
    <Card
      title={t('Tax rates')}
      actions={
        can('ADMIN') && (
          <FormButton
            label={t('New tax rate')}
            submit={t('Save')}
            look="primary"
            mutation={create}
            onSubmit={(form, send) => send({ input: rateOf(form) })}
          >
            <RateFields />
          </FormButton>
        )
      }
    >
      <p className="muted">
        {tenant.pricesIncludeTax ? t('Prices have their tax in them.') : t('Tax is added on top of prices.')}{' '}
        {t('An owner can change that under Shop.')}
      </p>
      <Await query={useData(taxRatesQuery, {})}>
        {({ taxRates }) => (
          <Table
            rows={taxRates}
            rowKey={byID}
            empty={t('There are no tax rates yet, so orders are not taxed.')}
            columns={[
              { title: t('Name'), cell: ({ name }) => name },
              { title: t('Percentage'), kind: 'number', cell: ({ basisPoints }) => percent(basisPoints) },
              {
                title: t('Status'),
                cell: ({ archived, isDefault }) => (
                  <Badge status={archived ? 'ARCHIVED' : isDefault ? 'DEFAULT' : 'ACTIVE'} />
                ),
              },
              can('ADMIN') && {
                title: t('Actions'),
                kind: 'buttons',
                cell: (rate) => (
                  <>
                    <EditButton
                      title={t('Edit this tax rate')}
                      load={() => load(rate.id)}
                      read={rateOf}
                      mutation={update}
                      variables={(input) => ({ id: rate.id, input })}
                    >
                      {(start) => <RateFields rate={start} />}
                    </EditButton>
                    {!rate.isDefault && <ArchiveButton thing={rate} mutation={update} />}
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
