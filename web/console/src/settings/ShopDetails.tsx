import { EditButton } from '../attempts/EditButton';
import { graphql } from '../gql';
import { percent } from '../kit/formats';
import { Card, Facts } from '../kit/parts';
import { PostalView } from '../kit/postal';
import { t } from '../language';
import { useShop } from '../session/shop';
import { languageName, ShopFields, shopOf } from './ShopFields';

const tenantQuery = graphql(`
  query ShopDetails {
    tenant {
      ...ShopSettings
    }
  }
`);
export const updateTenant = graphql(`
  mutation TenantUpdate($input: TenantUpdateInput!) {
    tenantUpdate(input: $input) {
      id
    }
  }
`);

export function ShopDetails() {
  const { ask, tenant, can } = useShop();
  const cap = tenant.memberDiscountBasisPoints;
  return (
    <Card
      title={t('Shop')}
      actions={
        can('OWNER') && (
          <EditButton
            title={t('Edit the shop')}
            load={async () => (await ask(tenantQuery, {})).tenant}
            read={shopOf}
            mutation={updateTenant}
            variables={(input) => ({ input })}
          >
            {(start) => <ShopFields shop={start} />}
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
          [t('Language for buyers')]: languageName(tenant.locale),
          [t('Tax number')]: tenant.taxNumber,
          [t('Prices include tax')]: tenant.pricesIncludeTax ? t('Yes') : t('No'),
          [t('Discount cap for members')]: typeof cap === 'number' ? percent(cap) : t('No cap'),
          [t('Address')]: tenant.address && <PostalView address={tenant.address} />,
        }}
      />
    </Card>
  );
}
