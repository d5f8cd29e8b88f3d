import { MoneyField } from '../kit/fields';
import { Field, type Values } from '../kit/Form';
import type { Formats } from '../kit/formats';

interface Details {
  sku: string;
  name: string;
  price: number;
}

export function ProductFields({ product }: { product?: Details }) {
  return (
    <>
      <Field label="Name" name="name" defaultValue={product?.name} autoComplete="off" required />
      <Field label="SKU" name="sku" defaultValue={product?.sku} autoComplete="off" required />
      <MoneyField label="Price" name="price" amount={product?.price} required />
    </>
  );
}

export function productOf(form: Values, parseMoney: Formats['parseMoney']): Details {
  return { sku: form.text('sku'), name: form.text('name'), price: parseMoney(form.text('price'), 'price') };
}
