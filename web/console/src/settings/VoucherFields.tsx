import { useState } from 'react';

import { graphql } from '../gql';
import type { VoucherTermsFragment as Terms } from '../gql/graphql';
import { addDays, type Calendar } from '../kit/calendar';
import { Check, Field, Select } from '../kit/fields';
import { NumberField } from '../kit/NumberField';
import type { Values } from '../kit/values';
import { t } from '../language';
import { useShop } from '../session/shop';

graphql(`
  fragment VoucherTerms on Voucher {
    code
    amount
    basisPoints
    maxDiscount
    freeShipping
    minSubtotal
    startsAt
    endsAt
    maxUses
    maxUsesPerCustomer
  }
`);

// In the form, startsAt and endsAt are the voucher's first and last days. An edit compares them as days,
// so a time of day that was set through the API stays unless its day is changed.

export function withDays(voucher: Terms, { dayOf }: Calendar): Terms {
  const { startsAt, endsAt } = voucher;
  return {
    ...voucher,
    startsAt: startsAt && dayOf(Date.parse(startsAt)),
    endsAt: endsAt && dayOf(Date.parse(endsAt) - 1),
  };
}

export function withInstants<Fields extends Partial<Terms>>(fields: Fields, { startOf }: Calendar): Fields {
  const { startsAt, endsAt } = fields;
  return { ...fields, startsAt: startsAt && startOf(startsAt), endsAt: endsAt && startOf(addDays(endsAt, 1)) };
}

const kinds = { basisPoints: t('A percentage off'), amount: t('An amount off'), shipping: t('Only free shipping') };

export function VoucherFields({ voucher }: { voucher?: Terms }) {
  const { timeZone } = useShop().tenant;
  const [kind, setKind] = useState(
    !voucher || voucher.basisPoints ? 'basisPoints' : voucher.amount ? 'amount' : 'shipping',
  );
  const limit = (
    name: 'maxDiscount' | 'minSubtotal' | 'maxUses' | 'maxUsesPerCustomer',
    label: string,
    unit: 'money' | 'count',
    least = 1,
  ) => <NumberField {...{ name, label, unit, least }} nullable value={voucher?.[name]} />;
  const day = (name: 'startsAt' | 'endsAt', label: string) => (
    <Field {...{ name, label }} type="date" min="1970-01-01" max="2999-12-31" defaultValue={voucher?.[name] ?? ''} />
  );
  return (
    <>
      <div className="fields">
        <Field label={t('Code')} name="code" defaultValue={voucher?.code} required />
        <Select
          label={t('It gives')}
          name="kind"
          options={Object.entries(kinds)}
          value={kind}
          onChange={({ target }) => setKind(target.value)}
        />
        {kind === 'amount' && (
          <NumberField label={t('Amount')} name="amount" unit="money" least={1} value={voucher?.amount} />
        )}
        {kind === 'basisPoints' && (
          <>
            <NumberField
              label={t('Percentage')}
              name="basisPoints"
              unit="percent"
              least={1}
              value={voucher?.basisPoints}
            />
            {limit('maxDiscount', t('Largest discount'), 'money')}
          </>
        )}
      </div>
      {kind !== 'shipping' && (
        <Check label={t('Free shipping too')} name="freeShipping" defaultChecked={voucher?.freeShipping} />
      )}
      <p className="muted">{t('Leave a limit empty to have none. Days are those of {timeZone}.', { timeZone })}</p>
      <div className="fields">
        {day('startsAt', t('First day'))}
        {day('endsAt', t('Last day'))}
        {limit('maxUses', t('Most uses'), 'count')}
        {limit('maxUsesPerCustomer', t('Most uses by one customer'), 'count')}
        {limit('minSubtotal', t('Least subtotal'), 'money', 0)}
      </div>
    </>
  );
}

/** The fields of another kind are not in the form, and so are read as null. */
export function voucherOf(form: Values): Terms {
  return {
    code: form.text('code'),
    amount: form.optionalNumber('amount'),
    basisPoints: form.optionalNumber('basisPoints'),
    maxDiscount: form.optionalNumber('maxDiscount'),
    freeShipping: form.text('kind') === 'shipping' || form.checked('freeShipping'),
    minSubtotal: form.optionalNumber('minSubtotal'),
    startsAt: form.optional('startsAt'),
    endsAt: form.optional('endsAt'),
    maxUses: form.optionalNumber('maxUses'),
    maxUsesPerCustomer: form.optionalNumber('maxUsesPerCustomer'),
  };
}
