import type { CustomerInput } from '../gql/graphql';
import { Field, type Values } from '../kit/Form';

export function CustomerFields({ customer }: { customer?: CustomerInput }) {
  return (
    <>
      <Field label="Name" name="name" defaultValue={customer?.name} autoComplete="off" required autoFocus />
      <Field label="E-mail" name="email" inputMode="email" defaultValue={customer?.email ?? ''} autoComplete="off" />
      <Field label="Phone" name="phone" type="tel" defaultValue={customer?.phone ?? ''} autoComplete="off" />
    </>
  );
}

export function customerOf(form: Values): CustomerInput {
  return { name: form.text('name'), email: form.optional('email'), phone: form.optional('phone') };
}
