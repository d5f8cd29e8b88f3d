import { graphql } from '../gql';
import { DialogButton } from '../kit/Dialog';
import { Field, Select } from '../kit/Form';
import { useMutate } from '../kit/mutate';
import { Card, Facts } from '../kit/parts';
import { useShop } from '../session/shop';

const updateTenant = graphql(`
  mutation TenantUpdate($input: TenantUpdateInput!) {
    tenantUpdate(input: $input) {
      id
    }
  }
`);

export function ShopDetails() {
  const { tenant, can } = useShop();
  const mutate = useMutate();
  const zones = [...new Set([tenant.timeZone, 'UTC', ...Intl.supportedValuesOf('timeZone')])].sort();
  return (
    <Card
      title="Shop"
      actions={
        can('OWNER') && (
          <DialogButton
            label="Edit"
            title="Edit the shop"
            submit="Save"
            onSubmit={(form) =>
              mutate(updateTenant, { input: { name: form.text('name'), timeZone: form.text('timeZone') } })
            }
          >
            <Field label="Name" name="name" defaultValue={tenant.name} required />
            <Select
              label="Time zone"
              name="timeZone"
              defaultValue={tenant.timeZone}
              hint="Reports count their days in this zone, past ones too."
            >
              {zones.map((zone) => (
                <option key={zone}>{zone}</option>
              ))}
            </Select>
          </DialogButton>
        )
      }
    >
      <Facts
        facts={{
          Name: tenant.name,
          Slug: <code>{tenant.slug}</code>,
          Currency: tenant.currency,
          'Time zone': tenant.timeZone,
          Mode: tenant.testMode ? 'Test' : 'Live',
        }}
      />
    </Card>
  );
}
