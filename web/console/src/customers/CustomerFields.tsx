import type { CustomerInput } from '../gql/graphql';
import { Field } from '../kit/fields';
import type { Values } from '../kit/values';
import { t } from '../language';

export function CustomerFields({ customer }: { customer?: CustomerInput }) {
  return (
    <>
      <Field label={t('Name')} name="name" defaultValue={customer?.name} required />
      <Field label={t('E-mail')} name="email" inputMode="email" defaultValue={customer?.email ?? ''} />
      <Field label={t('Phone')} name="phone" type="tel" defaultValue={customer?.phone ?? ''} />
    </>
  );
}

export function customerOf(form: Values): CustomerInput {
  return { name: form.text('name'), email: form.optional('email'), phone: form.optional('phone') };
}
