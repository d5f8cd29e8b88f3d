import { graphql } from '../gql';
import type { ProductDetailsFragment as Details } from '../gql/graphql';
import { BarcodeField } from '../kit/BarcodeField';
import { Check, Field } from '../kit/fields';
import { NumberField } from '../kit/NumberField';
import type { Values } from '../kit/values';
import { t } from '../language';
import { TaxRateSelect } from '../settings/TaxRateSelect';

graphql(`
  fragment ProductDetails on Product {
    sku
    name
    price
    compareAtPrice
    barcode
    weightGrams
    requiresShipping
    taxRateId
  }
`);

export const heaviest = 10_000_000;

export function ProductFields({ product }: { product?: Details }) {
  return (
    <>
      <Field label={t('Name')} name="name" defaultValue={product?.name} required />
      <div className="fields">
        <Field label={t('SKU')} name="sku" defaultValue={product?.sku} required />
        <BarcodeField label={t('Barcode')} name="barcode" defaultValue={product?.barcode ?? ''} />
        <NumberField label={t('Price')} name="price" unit="money" value={product?.price} />
        <NumberField
          label={t('Compare-at price')}
          name="compareAtPrice"
          unit="money"
          nullable
          value={product?.compareAtPrice}
        />
        <TaxRateSelect none={t('The default rate')} start={product?.taxRateId} />
        <NumberField
          label={t('Weight in grams')}
          name="weightGrams"
          unit="count"
          nullable
          most={heaviest}
          value={product?.weightGrams}
        />
      </div>
      <Check label={t('Needs shipping')} name="requiresShipping" defaultChecked={product?.requiresShipping ?? true} />
    </>
  );
}

export function productOf(form: Values): Details {
  return {
    sku: form.text('sku'),
    name: form.text('name'),
    price: form.number('price'),
    compareAtPrice: form.optionalNumber('compareAtPrice'),
    barcode: form.optional('barcode'),
    weightGrams: form.optionalNumber('weightGrams'),
    requiresShipping: form.checked('requiresShipping'),
    taxRateId: form.optional('taxRateId'),
  };
}
