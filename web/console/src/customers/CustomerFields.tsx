import type { CustomerInput } from '../gql/graphql';
import { Field } from '../kit/fields';
import { AddressFields, addressIn } from '../kit/postal';
import type { Values } from '../kit/values';
import { t } from '../language';

export function CustomerFields({ customer }: { customer?: CustomerInput }) {
  return (
    <>
      <div className="fields">
        <Field label={t('Name')} name="name" defaultValue={customer?.name} required />
        <Field label={t('E-mail')} name="email" inputMode="email" defaultValue={customer?.email ?? ''} />
        <Field label={t('Phone')} name="phone" type="tel" defaultValue={customer?.phone ?? ''} />
        <Field label={t('External id')} name="externalId" defaultValue={customer?.externalId ?? ''} />
      </div>
      <AddressFields
        label={t('Address')}
        name="address"
        start={customer?.address}
        hint={t('Their orders go here, unless an order says otherwise. It may stay empty.')}
      />
    </>
  );
}

export function customerOf(form: Values): CustomerInput {
  return {
    name: form.text('name'),
    email: form.optional('email'),
    phone: form.optional('phone'),
    externalId: form.optional('externalId'),
    address: addressIn(form, 'address'),
  };
}
