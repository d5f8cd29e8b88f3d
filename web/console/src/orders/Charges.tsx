import { Field } from '../kit/fields';
import { NumberField } from '../kit/NumberField';
import { t } from '../language';
import type { DraftProps } from './draft';

export function Charges({ draft, change }: DraftProps) {
  const own = (key: 'ownShipping' | 'ownTax', field: { label: string; name: string; hint: string }) => (
    // The field reports a blank as 0. Its event then gets here, and tells the two apart.
    <div
      onChange={({ target }) => {
        if (!(target as HTMLInputElement).value.trim()) change({ [key]: undefined });
      }}
    >
      <NumberField
        {...field}
        unit="money"
        nullable
        value={draft[key]}
        onValue={(amount) => change({ [key]: amount })}
      />
    </div>
  );
  return (
    <div className="fields">
      <Field
        label={t('Voucher code')}
        name="voucherCode"
        autoCapitalize="characters"
        spellCheck={false}
        value={draft.voucherCode}
        onChange={({ target }) => change({ voucherCode: target.value })}
      />
      <NumberField
        label={t('Discount')}
        name="discount"
        unit="money"
        optional
        value={draft.discount}
        onValue={(discount) => change({ discount })}
      />
      {own('ownShipping', {
        label: t('Shipping'),
        name: 'shipping',
        hint: draft.shippingMethodId && t("If blank, the method's charge applies."),
      })}
      {own('ownTax', { label: t('Tax'), name: 'tax', hint: t("If blank, the shop's tax rates apply.") })}
    </div>
  );
}

export function Note({ draft, change }: DraftProps) {
  return (
    <Field label={t('Note')} name="note" value={draft.note} onChange={({ target }) => change({ note: target.value })} />
  );
}
