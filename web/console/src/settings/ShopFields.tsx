import { graphql } from '../gql';
import type { ShopSettingsFragment as Settings } from '../gql/graphql';
import { Check, Field, Select } from '../kit/fields';
import { NumberField } from '../kit/NumberField';
import { AddressFields, addressIn } from '../kit/postal';
import type { Values } from '../kit/values';
import { languages, locale, t, term } from '../language';
import { useShop } from '../session/shop';
import { zonesWith } from './zones';

graphql(`
  fragment ShopSettings on Tenant {
    name
    timeZone
    locale
    taxNumber
    pricesIncludeTax
    memberDiscountBasisPoints
    address {
      ...Postal
    }
  }
`);

export const languageName = (tag: string) => new Intl.DisplayNames(locale, { type: 'language' }).of(tag) ?? tag;

export function ShopFields({ shop }: { shop: Settings }) {
  return (
    <>
      <Field label={t('Name')} name="name" defaultValue={shop.name} required />
      <ZoneField zone={shop.timeZone} />
      <div className="fields">
        <Select
          label={t('Language for buyers')}
          name="locale"
          defaultValue={shop.locale}
          hint={t('For the shop page, mail, invoices and packing slips.')}
          options={[...new Set([shop.locale, ...Object.keys(languages)])].map((tag) => [tag, languageName(tag)])}
        />
        <Field label={t('Tax number')} name="taxNumber" defaultValue={shop.taxNumber ?? ''} />
      </div>
      <Check label={t('Prices include tax')} name="pricesIncludeTax" defaultChecked={shop.pricesIncludeTax} />
      <NumberField
        label={t('Discount cap for members')}
        name="memberDiscountBasisPoints"
        unit="percent"
        nullable
        value={shop.memberDiscountBasisPoints}
        hint={t(
          'The percentage that a member may take off an order, by a discount and by changed prices together. If it is empty, a member may give any discount and change no price.',
        )}
      />
      <AddressFields
        label={t('Address')}
        name="address"
        start={shop.address}
        hint={t('For invoices and packing slips. Its phone number is also on the shop page.')}
      />
    </>
  );
}

function ZoneField({ zone }: { zone: string }) {
  const fixed = Boolean(useShop().tenant.booksClosedThrough);
  return (
    <>
      <Select
        key={String(fixed)}
        label={t('Time zone')}
        name="timeZone"
        defaultValue={zone}
        disabled={fixed}
        hint={fixed ? term('reason', 'ZONE_IS_FIXED') : t('Reports count their days in this zone, past ones too.')}
        options={zonesWith(zone).map((each) => [each, each])}
      />
      {/* A form leaves out a disabled control, which would read as a change to no zone. */}
      {fixed && <input type="hidden" name="timeZone" value={zone} />}
    </>
  );
}

export function shopOf(form: Values): Settings {
  return {
    name: form.text('name'),
    timeZone: form.text('timeZone'),
    locale: form.text('locale'),
    taxNumber: form.optional('taxNumber'),
    pricesIncludeTax: form.checked('pricesIncludeTax'),
    memberDiscountBasisPoints: form.optionalNumber('memberDiscountBasisPoints'),
    address: addressIn(form, 'address'),
  };
}
