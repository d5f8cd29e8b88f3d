import { useContext, useState } from 'react';

import { graphql } from '../gql';
import type { AddressInput } from '../gql/graphql';
import { useData } from '../kit/data';
import { Check, Group, Select } from '../kit/fields';
import { ProblemsContext } from '../kit/Form';
import { addressInput, PostalFields, postalOf, PostalView } from '../kit/postal';
import { Await } from '../kit/states';
import { t } from '../language';
import { type DraftProps, isUnfinished } from './draft';

const methodsQuery = graphql(`
  query MethodChoices {
    shippingMethods {
      id
      name
      archived
    }
  }
`);

/** Offers the methods in use, and the one that is chosen. It shows nothing in a shop that has none. */
export function MethodSelect({ draft: { shippingMethodId }, change }: DraftProps) {
  return (
    <Await query={useData(methodsQuery, {})}>
      {({ shippingMethods }) => {
        const methods = shippingMethods.filter(({ id, archived }) => !archived || id === shippingMethodId);
        return (
          methods.length > 0 && (
            <Select
              label={t('Shipping method')}
              name="shippingMethodId"
              options={[['', t('None')], ...methods.map(({ id, name }) => [id, name] as const)]}
              value={shippingMethodId}
              onChange={({ target }) => change({ shippingMethodId: target.value })}
            />
          )
        );
      }}
    </Await>
  );
}

export function CashOnDelivery({ draft, change }: DraftProps) {
  return (
    <Check
      label={t('Cash on delivery')}
      name="cashOnDelivery"
      checked={draft.cashOnDelivery}
      onChange={({ target }) => change({ cashOnDelivery: target.checked })}
    />
  );
}

const labels = { shippingAddress: t('Shipping address'), billingAddress: t('Billing address') };

interface AddressProps extends DraftProps {
  name: keyof typeof labels;
  /** The customer's, from which the fields start. The server also ships to it when the order has no other. */
  saved?: AddressInput | null;
}

/** An address in a few lines, which opens into its fields. */
export function OrderAddress({ draft, change, name, saved }: AddressProps) {
  const postal = draft[name];
  const typed = postal && addressInput(postal);
  const refusedPart = [...useContext(ProblemsContext).keys()].some((field) => field.startsWith(`${name}.`));
  const [opened, setOpened] = useState(isUnfinished(typed));
  const fallback = name === 'shippingAddress' ? saved : null;
  const shown = typed ?? fallback;
  const open = () => {
    setOpened(true);
    change({
      [name]:
        postal ?? postalOf(saved ?? (draft.buyer && { name: draft.buyer.name, line1: '', city: '', country: '' })),
    });
  };
  const remove = () => {
    setOpened(false);
    change({ [name]: null });
  };
  const removeButton = postal && (
    <button type="button" onClick={remove}>
      {fallback ? t('Use the saved address') : t('Remove the address')}
    </button>
  );
  return postal && (opened || refusedPart) ? (
    <>
      <PostalFields label={labels[name]} name={name} value={postal} onChange={(next) => change({ [name]: next })} />
      <div className="actions">{removeButton}</div>
    </>
  ) : (
    <Group label={labels[name]} name={name}>
      {shown && <PostalView address={shown} />}
      <div className="actions">
        <button type="button" onClick={open}>
          {shown ? t('Change the address') : t('Add an address')}
        </button>
        {removeButton}
      </div>
    </Group>
  );
}
