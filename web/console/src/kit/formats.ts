import { locale, t, term } from '../language';
import { type Calendar, calendarOf, isDay, type Period } from './calendar';
import { countryName } from './countries';
import { digitsOf, toDecimal } from './numbers';

/** Money and time as one shop writes them. */
export interface Formats extends Calendar {
  money: (amount: number) => string;
  shortMoney: (amount: number) => string;
  /** What may stand beside a typed amount. */
  moneySymbols: string[];
  time: (instant: string | number) => string;
}

export function formatsOf(currency: string, timeZone: string): Formats {
  const digits = digitsOf(currency);
  const style = { style: 'currency', currency, currencyDisplay: 'narrowSymbol' } as const;
  const exact = new Intl.NumberFormat(locale, {
    ...style,
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    trailingZeroDisplay: 'stripIfInteger',
  });
  const compact = new Intl.NumberFormat(locale, { ...style, notation: 'compact', maximumSignificantDigits: 3 });
  const clock = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short', timeZone });
  const symbol = exact.formatToParts(1).find(({ type }) => type === 'currency')?.value ?? currency;
  return {
    ...calendarOf(timeZone),
    money: (amount) => (Number.isSafeInteger(amount) ? exact.format(toDecimal(amount, digits)) : '–'),
    shortMoney: (amount) => compact.format(toDecimal(Math.round(amount), digits)),
    // Elsewhere a point after the symbol starts a fraction, as in $.50.
    moneySymbols: currency === 'IDR' ? ['Rp.', symbol, currency] : [currency, symbol],
    time: (instant) => clock.format(new Date(instant)),
  };
}

// A day is already the shop's, and parses as midnight in UTC.
const days = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeZone: 'UTC' });

export function dayName(day: string): string {
  return days.format(Date.parse(day));
}

export function periodName({ from, to }: Period): string {
  return days.formatRange(Date.parse(from), Date.parse(to));
}

/** Money that is not in the shop's currency. It has the code, because currencies share symbols. */
export function foreignMoney(amount: number, currency: string): string {
  const digits = digitsOf(currency);
  return `${currency} ${new Intl.NumberFormat(locale, { minimumFractionDigits: digits }).format(toDecimal(amount, digits))}`;
}

export function count(units: number): string {
  return units.toLocaleString(locale);
}

export function percent(basisPoints: number): string {
  return (basisPoints / 10_000).toLocaleString(locale, { style: 'percent', maximumFractionDigits: 2 });
}

export function capitalised(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** Turns xendit_va_bri into "Xendit BRI virtual account". A gateway's bare name, under which its own fees count, is only capitalised. */
export function channelName(code: string): string {
  if (code === 'imported') return t('Imported');
  const [gateway = '', method = '', ...bank] = code.split('_');
  const provider = [
    capitalised(gateway),
    ...bank.map((part) => (part.length > 4 ? capitalised(part) : part.toUpperCase())),
  ].join(' ');
  return method === 'va' ? t('{provider} virtual account', { provider }) : `${provider} ${method.toUpperCase()}`.trim();
}

/** The fields of type Money whose names do not say "amount". */
export const moneyFields =
  'compareAtPrice discount fee feesBooked flatFee freeFrom listPrice maxDiscount minSubtotal ownShipping ownTax price pricePerKg refundDue shipping shippingTax subtotal tax taxIncluded total unitPrice voucherDiscount'.split(
    ' ',
  );

/** Writes a value of a snapshot, or of an error's details, by what its name says that it is. */
export function showValue(name: string, value: unknown, formats?: Formats): string {
  if (value === null || value === undefined) return '–';
  if (Array.isArray(value)) return value.map((each) => showValue(name, each, formats)).join(', ') || '–';
  if (typeof value === 'boolean') return value ? t('Yes') : t('No');
  if (typeof value === 'number') {
    if (formats && (/amount/i.test(name) || moneyFields.includes(name))) return formats.money(value);
    return /basisPoints/i.test(name) ? percent(value) : name === 'number' ? String(value) : count(value);
  }
  if (typeof value !== 'string') return JSON.stringify(value);
  if (formats && /At$|^since$/.test(name) && Date.parse(value)) return formats.time(value);
  if (/^(from|to|through|booksClosedThrough)$/.test(name) && isDay(value)) return dayName(value);
  if (name === 'status' || name === 'role') return term(name, value);
  if (name === 'country' || name === 'countries') return countryName(value);
  if (name === 'fields') return term('field', value);
  return name === 'channel' ? channelName(value) : /Reason$|Error$/.test(name) ? term('stored', value) : value;
}
