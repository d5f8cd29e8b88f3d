import { Link } from 'react-router';

import type { ProductQuery } from '../gql/graphql';
import { count } from '../kit/formats';
import { MetadataCard } from '../kit/metadata';
import { Card, Facts } from '../kit/parts';
import { t } from '../language';
import { useShop } from '../session/shop';
import { rateName } from '../settings/TaxRateSelect';

export function Stock({ stock }: { stock?: number | null }) {
  return typeof stock === 'number' ? count(stock) : <small>{t('Not tracked')}</small>;
}

export function ProductFacts({ product }: { product: NonNullable<ProductQuery['product']> }) {
  const { money, time } = useShop();
  const { barcode, compareAtPrice, weightGrams, taxRate, listing, optionValues } = product;
  const choices = listing?.options.map((option, place) => `${option}: ${optionValues[place] ?? ''}`).join(', ');
  return (
    <div className="stack">
      <Card title={t('Details')}>
        <Facts
          facts={{
            [t('SKU')]: <code>{product.sku}</code>,
            [t('Barcode')]: barcode && <code>{barcode}</code>,
            [t('Compare-at price')]: typeof compareAtPrice === 'number' && money(compareAtPrice),
            [t('Price')]: money(product.price),
            [t('Stock')]: <Stock stock={product.stock} />,
            [t('Tax rate')]: taxRate && rateName(taxRate),
            [t('Weight in grams')]: typeof weightGrams === 'number' && count(weightGrams),
            [t('Needs shipping')]: product.requiresShipping ? t('Yes') : t('No'),
            [t('Listing')]: listing && <Link to={`/listings/${listing.id}`}>{listing.title}</Link>,
            [t('Options')]: optionValues.length > 0 && choices,
            [t('Added')]: time(product.createdAt),
          }}
        />
      </Card>
      <MetadataCard metadata={product.metadata} />
    </div>
  );
}
