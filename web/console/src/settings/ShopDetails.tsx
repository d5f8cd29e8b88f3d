import { EditButton } from '../attempts/EditButton';
import { graphql } from '../gql';
import { Field, Select } from '../kit/fields';
import { Card, Facts } from '../kit/parts';
import { t } from '../language';
import { useShop } from '../session/shop';
import { zonesWith } from './zones';

const tenantQuery = graphql(`
  query ShopDetails {
    tenant {
      name
      timeZone
    }
  }
`);
const updateTenant = graphql(`
  mutation TenantUpdate($input: TenantUpdateInput!) {
    tenantUpdate(input: $input) {
      id
    }
  }
`);

export function ShopDetails() {
  const { ask, tenant, can } = useShop();
  return (
    <Card
      title={t('Shop')}
      actions={
        can('OWNER') && (
          <EditButton
            title={t('Edit the shop')}
            load={async () => (await ask(tenantQuery, {})).tenant}
            read={(form) => ({ name: form.text('name'), timeZone: form.text('timeZone') })}
            mutation={updateTenant}
            variables={(input) => ({ input })}
          >
            {({ name, timeZone }) => (
              <>
                <Field label={t('Name')} name="name" defaultValue={name} required />
                <Select
                  label={t('Time zone')}
                  name="timeZone"
                  defaultValue={timeZone}
                  hint={t('Reports count their days in this zone, past ones too.')}
                  options={zonesWith(timeZone).map((zone) => [zone, zone])}
                />
              </>
            )}
          </EditButton>
        )
      }
    >
      <Facts
        facts={{
          [t('Name')]: tenant.name,
          [t('Slug')]: <code>{tenant.slug}</code>,
          [t('Currency')]: tenant.currency,
          [t('Time zone')]: tenant.timeZone,
          [t('Mode')]: tenant.testMode ? t('Test') : t('Live'),
        }}
      />
    </Card>
  );
}
