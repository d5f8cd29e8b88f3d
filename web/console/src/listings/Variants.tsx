import { useState } from 'react';
import { Link } from 'react-router';

import { EditButton } from '../attempts/EditButton';
import { Badge, Card, Remarks } from '../kit/parts';
import { byID, Table } from '../kit/Table';
import { t } from '../language';
import { Stock } from '../products/ProductFacts';
import { useShop } from '../session/shop';
import { type Listing, updateListing, useFreshListing } from './listing';
import { planOf, type Variants as Planned, variantsOf } from './plan';
import { VariantFields, variantsIn } from './VariantFields';

export function Variants({ listing: { id, options, variants } }: { listing: Listing }) {
  const { can, money } = useShop();
  return (
    <Card title={t('Variants')} actions={can('ADMIN') && <EditVariants id={id} />}>
      <Table
        rows={variants}
        rowKey={byID}
        empty=""
        columns={[
          {
            title: t('Variant'),
            cell: (product) => (
              <Remarks
                on={
                  <>
                    <Link to={`/products/${product.id}`}>
                      {options.length > 0 ? product.optionValues.join(' / ') : product.name}
                    </Link>{' '}
                    {product.archived && <Badge status="ARCHIVED" />}
                  </>
                }
                remarks={[product.sku]}
              />
            ),
          },
          { title: t('Stock'), kind: 'number', cell: ({ stock }) => <Stock stock={stock} /> },
          { title: t('Price'), kind: 'number', cell: ({ price }) => money(price) },
        ]}
      />
    </Card>
  );
}

function EditVariants({ id }: { id: string }) {
  const fresh = useFreshListing(id);
  const load = async (): Promise<Planned & { listing?: Listing }> => {
    const listing = await fresh();
    return { ...variantsOf(planOf(listing), []), listing };
  };
  return (
    <EditButton
      label={t('Edit variants')}
      title={t('Edit variants')}
      load={load}
      read={variantsIn}
      mutation={updateListing}
      variables={({ options, variants }) => ({ id, input: { options, variants } })}
    >
      {({ listing }) => listing && <PlanFields listing={listing} />}
    </EditButton>
  );
}

function PlanFields({ listing }: { listing: Listing }) {
  const [plan, setPlan] = useState(() => planOf(listing));
  return (
    <>
      <VariantFields
        title={listing.title}
        listingId={listing.id}
        plan={plan}
        onChange={(edits) => setPlan((now) => ({ ...now, ...edits }))}
      />
      <small>{t('A product that you remove stays in the shop, in no listing.')}</small>
    </>
  );
}
