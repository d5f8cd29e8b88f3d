import { Field } from '../kit/fields';
import { NumberField } from '../kit/NumberField';
import type { Values } from '../kit/values';
import { t } from '../language';

export interface Details {
  sku: string;
  name: string;
  price: number;
}

export function ProductFields({ product }: { product?: Details }) {
  return (
    <>
      <Field label={t('Name')} name="name" defaultValue={product?.name} required />
      <Field label={t('SKU')} name="sku" defaultValue={product?.sku} required />
      <NumberField label={t('Price')} name="price" unit="money" value={product?.price} />
    </>
  );
}

export function productOf(form: Values): Details {
  return { sku: form.text('sku'), name: form.text('name'), price: form.number('price') };
}
