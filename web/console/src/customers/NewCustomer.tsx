import { useRef } from 'react';

import { FormButton } from '../attempts/senders';
import { graphql } from '../gql';
import { mistake } from '../kit/failure';
import { t } from '../language';
import { useShop } from '../session/shop';
import { CustomerFields, customerOf } from './CustomerFields';

const createCustomer = graphql(`
  mutation CustomerCreate($input: CustomerInput!) {
    customerCreate(input: $input) {
      id
      name
    }
  }
`);
const holderQuery = graphql(`
  query CustomerByPhone($phone: String) {
    customer(phone: $phone) {
      id
      name
    }
  }
`);

interface NewCustomerProps {
  look?: 'primary';
  onMade: (customer: { id: string; name: string }) => unknown;
}

/** Two people may share a phone, so a number on file is only pointed out. */
export function NewCustomer({ look, onMade }: NewCustomerProps) {
  const { ask } = useShop();
  const pointedOut = useRef('');
  const checkPhone = async (phone: string) => {
    const holder = phone && (await ask(holderQuery, { phone })).customer;
    if (!holder || holder.id === pointedOut.current) return;
    pointedOut.current = holder.id;
    throw mistake(
      t('{name} has this phone number already. Save again to add a second customer with it.', { name: holder.name }),
      'phone',
    );
  };
  return (
    <FormButton
      label={t('New customer')}
      submit={t('Save')}
      look={look}
      mutation={createCustomer}
      onSubmit={async (form, send) => {
        await checkPhone(form.text('phone'));
        const { customerCreate } = await send({ input: customerOf(form) });
        pointedOut.current = '';
        onMade(customerCreate);
      }}
    >
      <CustomerFields />
    </FormButton>
  );
}
