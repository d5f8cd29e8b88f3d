import { useState } from 'react';

import { graphql } from '../gql';
import type { ShippingTermsFragment as Terms } from '../gql/graphql';
import { countries, countryName } from '../kit/countries';
import { Check, Field, Group, Select, TextArea } from '../kit/fields';
import { NumberField } from '../kit/NumberField';
import { linesIn, type Values } from '../kit/values';
import { t } from '../language';
import { TaxRateSelect } from './TaxRateSelect';

graphql(`
  fragment ShippingTerms on ShippingMethod {
    name
    price
    pricePerKg
    freeFrom
    countries
    provinces
    taxRateId
    cashOnDelivery
  }
`);

export function ShippingFields({ method }: { method?: Terms }) {
  return (
    <>
      <Field label={t('Name')} name="name" defaultValue={method?.name} required />
      <div className="fields">
        <NumberField
          label={t('Price')}
          name="price"
          unit="money"
          value={method?.price}
          hint={t('Charged once for an order.')}
        />
        <NumberField
          label={t('Price per kilogram')}
          name="pricePerKg"
          unit="money"
          nullable
          value={method?.pricePerKg}
          hint={t('Added for each kilogram that is started.')}
        />
        <NumberField
          label={t('Free from')}
          name="freeFrom"
          unit="money"
          nullable
          value={method?.freeFrom}
          hint={t('The subtotal after discounts. Empty means never free.')}
        />
        <TaxRateSelect none={t('Not taxed')} start={method?.taxRateId} />
      </div>
      <Countries start={method?.countries ?? []} />
      <TextArea
        label={t('Provinces')}
        name="provinces"
        defaultValue={method?.provinces.join('\n')}
        hint={t('One on each line, spelt as in addresses. Empty means every province.')}
      />
      <Check label={t('It takes cash on delivery')} name="cashOnDelivery" defaultChecked={method?.cashOnDelivery} />
    </>
  );
}

/** A button adds the chosen country, because an arrow key changes a select at once. One that is only chosen counts too. */
function Countries({ start }: { start: string[] }) {
  const [added, setAdded] = useState(start);
  const [chosen, setChosen] = useState('');
  const addAnother = () => {
    setAdded([...added, chosen]);
    setChosen('');
  };
  return (
    <Group label={t('Countries')} name="countries">
      <div className="matches">
        {added.map((code) => (
          <button
            key={code}
            type="button"
            aria-label={t('Remove {name}', { name: countryName(code) })}
            onClick={() => setAdded(added.filter((other) => other !== code))}
          >
            {countryName(code)} ×
          </button>
        ))}
      </div>
      <Select
        label={t('Country')}
        unseenLabel
        options={[
          ['', added.length > 0 ? t('No other country') : t('Every country')],
          ...countries.filter(([code]) => !added.includes(code)),
        ]}
        value={chosen}
        onChange={({ target }) => setChosen(target.value)}
      />
      {chosen && (
        <button type="button" className="quiet" onClick={addAnother}>
          {t('Add another country')}
        </button>
      )}
      <input type="hidden" name="countries" value={[...added, chosen].join('\n')} />
    </Group>
  );
}

export function shippingOf(form: Values): Terms {
  return {
    name: form.text('name'),
    price: form.number('price'),
    pricePerKg: form.optionalNumber('pricePerKg'),
    freeFrom: form.optionalNumber('freeFrom'),
    countries: linesIn(form.raw('countries')),
    provinces: linesIn(form.raw('provinces').replaceAll(',', '\n')),
    taxRateId: form.optional('taxRateId'),
    cashOnDelivery: form.checked('cashOnDelivery'),
  };
}
