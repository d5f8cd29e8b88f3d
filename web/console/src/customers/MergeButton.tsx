import { useState } from 'react';
import { useNavigate } from 'react-router';

import { SendForm } from '../attempts/senders';
import { graphql } from '../gql';
import { CloseButton, DialogButton } from '../kit/Dialog';
import { Facts } from '../kit/parts';
import { t } from '../language';
import { CustomerMatches, type Match } from './CustomerMatches';

const mergeCustomer = graphql(`
  mutation CustomerMerge($id: ID!, $into: ID!) {
    customerMerge(id: $id, into: $into) {
      id
    }
  }
`);

type Twin = Pick<Match, 'id' | 'name' | 'email' | 'phone'>;

const describe = ({ name, email, phone }: Twin) => [name, email, phone].filter(Boolean).join(' · ');

export function MergeButton({ customer }: { customer: Twin }) {
  return (
    <DialogButton label={t('Merge')} title={t('Merge into another customer')}>
      {(finish) => <Merging customer={customer} onClose={finish} />}
    </DialogButton>
  );
}

function Merging({ customer, onClose }: { customer: Twin; onClose: () => void }) {
  const navigate = useNavigate();
  const [into, setInto] = useState<Twin>();
  if (!into)
    return (
      <>
        <p>{t('Choose the record of the same person that is to stay.')}</p>
        <CustomerMatches exceptId={customer.id} onPick={setInto} />
        <CloseButton onClose={onClose} />
      </>
    );
  return (
    <SendForm
      submit={t('Merge')}
      danger
      mutation={mergeCustomer}
      onSubmit={async (_, send) => {
        await send({ id: customer.id, into: into.id });
        await navigate(`/customers/${into.id}`, { replace: true });
      }}
      onEnd={onClose}
      onCancel={() => setInto(undefined)}
    >
      <Facts facts={{ [t('Is removed')]: describe(customer), [t('Stays')]: describe(into) }} />
      <p>{t('The one who stays gets all the orders, and the details that they lack. This cannot be undone.')}</p>
    </SendForm>
  );
}
