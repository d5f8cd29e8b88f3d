import { useState } from 'react';

import { graphql } from '../gql';
import { useData } from '../kit/data';
import { Select } from '../kit/fields';
import { percent } from '../kit/formats';
import { t } from '../language';

export const taxRatesQuery = graphql(`
  query TaxRates {
    taxRates {
      id
      name
      basisPoints
      isDefault
      archived
    }
  }
`);

export const rateName = (rate: { name: string; basisPoints: number }) => `${rate.name} (${percent(rate.basisPoints)})`;

interface TaxRateSelectProps {
  /** Says what it means to choose no rate. */
  none: string;
  start?: string | null;
  onValue?: (id: string) => void;
}

/** The rate that it starts with stays on offer, also while the rates are loading and after it has been archived. */
export function TaxRateSelect({ none, start, onValue }: TaxRateSelectProps) {
  const [value, setValue] = useState(start ?? '');
  const { data } = useData(taxRatesQuery, {});
  const names = new Map([['', none]]);
  if (value && !data) names.set(value, t('Loading…'));
  for (const rate of data?.taxRates ?? []) {
    if (!rate.archived || [start, value].includes(rate.id)) names.set(rate.id, rateName(rate));
  }
  return (
    <Select
      label={t('Tax rate')}
      name="taxRateId"
      options={[...names]}
      value={value}
      show={(theirs) => names.get(typeof theirs === 'string' ? theirs : '') ?? ''}
      onChange={({ target }) => {
        setValue(target.value);
        onValue?.(target.value);
      }}
    />
  );
}
