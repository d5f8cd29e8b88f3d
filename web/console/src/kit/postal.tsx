// Postal addresses. The address in the browser's bar is in address.ts.
import { useState } from 'react';

import { graphql } from '../gql';
import type { AddressInput } from '../gql/graphql';
import { t } from '../language';
import { useShop } from '../session/shop';
import { countries, countryName, homeCountry } from './countries';
import { Field, Group, type Labelled, Select } from './fields';
import type { Values } from './values';

graphql(`
  fragment Postal on Address {
    name
    phone
    line1
    line2
    district
    city
    province
    postalCode
    country
  }
`);

/** An address while it is being typed. */
export type Postal = Record<keyof AddressInput, string>;
type Part = keyof Postal;

const labels: Record<Exclude<Part, 'country'>, string> = {
  name: t('Addressee'),
  phone: t('Phone at the address'),
  line1: t('Street and number'),
  line2: t('Building, floor or RT/RW'),
  district: t('District'),
  city: t('City or regency'),
  province: t('Province'),
  postalCode: t('Postal code'),
};
const typedParts = Object.keys(labels) as (keyof typeof labels)[];
const requiredParts: Part[] = ['name', 'line1', 'city'];

/** In the order of the fragment, so that an unchanged address compares as equal. */
const fromParts = <Value,>(valueOf: (part: Part) => Value) =>
  Object.fromEntries([...typedParts, 'country' as const].map((part) => [part, valueOf(part)])) as Record<Part, Value>;

/** What the fields start from. Without an address they are blank. */
export const postalOf = (address?: AddressInput | null): Postal => fromParts((part) => address?.[part] ?? '');

/** Null if nothing was typed. A country alone does not count, because the field always has one. */
export function addressInput(postal: Postal): AddressInput | null {
  if (typedParts.every((part) => !postal[part].trim())) return null;
  return fromParts((part) => postal[part].trim() || (requiredParts.includes(part) ? '' : null)) as AddressInput;
}

/** Reads the address fields of that name from a form. */
export const addressIn = (form: Values, name: string) => addressInput(fromParts((part) => form.raw(`${name}.${part}`)));

interface PostalProps extends Pick<Labelled, 'label' | 'hint'> {
  /** The input's name, such as shippingAddress. Each control is named below it, as the server's errors are. */
  name: string;
}

/** An address that may be left blank. Once any of it is typed, it needs a name, a street and a city. */
export function PostalFields(props: PostalProps & { value: Postal; onChange: (value: Postal) => void }) {
  const { value, onChange, ...group } = props;
  const { tenant } = useShop();
  const shown = { ...value, country: value.country || homeCountry(tenant) };
  const begun = addressInput(value) !== null;
  const control = (part: Part) => ({
    name: `${group.name}.${part}`,
    value: shown[part],
    onChange: ({ target }: { target: { value: string } }) => onChange({ ...shown, [part]: target.value }),
  });
  return (
    <Group {...group} show={(theirs) => (theirs ? linesOf(theirs as AddressInput).join(', ') : '–')}>
      <div className="fields">
        {typedParts.map((part) => (
          <Field
            key={part}
            label={labels[part]}
            type={part === 'phone' ? 'tel' : undefined}
            required={begun && requiredParts.includes(part)}
            {...control(part)}
          />
        ))}
        <Select label={t('Country')} options={countries} {...control('country')} />
      </div>
    </Group>
  );
}

/** PostalFields for a form that reads them with addressIn. */
export function AddressFields({ start, ...group }: PostalProps & { start?: AddressInput | null }) {
  const [value, setValue] = useState(() => postalOf(start));
  return <PostalFields {...group} value={value} onChange={setValue} />;
}

function linesOf({ name, phone, line1, line2, district, city, province, postalCode, country }: AddressInput): string[] {
  const joined = (mark: string, ...parts: (string | null | undefined)[]) => parts.filter(Boolean).join(mark);
  const place = [joined(', ', district, city), joined(' ', province, postalCode), countryName(country)];
  return [name, line1, line2 ?? '', ...place, phone ?? ''].filter(Boolean);
}

export function PostalView({ address }: { address: AddressInput }) {
  return <p className="lines">{linesOf(address).join('\n')}</p>;
}
