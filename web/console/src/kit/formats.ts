import { type Calendar, calendarOf } from './calendar';
import { Failure } from './failure';
import { digitsOf, fromDecimal, toDecimal } from './money';

/** Money and time as one shop writes them. */
export interface Formats extends Calendar {
  money: (amount: number) => string;
  shortMoney: (amount: number) => string;
  /** What an amount looks like in a field. */
  moneyText: (amount: number) => string;
  /** Throws a Failure about the field. An empty text is 0. */
  parseMoney: (text: string, field: string) => number;
  /** Like parseMoney, but undefined for what cannot be read. */
  tryMoney: (text: string) => number | undefined;
  time: (instant: string) => string;
}

export function formatsOf(currency: string, timeZone: string): Formats {
  const digits = digitsOf(currency);
  const style = { style: 'currency', currency, currencyDisplay: 'narrowSymbol' } as const;
  const exact = new Intl.NumberFormat(undefined, {
    ...style,
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    trailingZeroDisplay: 'stripIfInteger',
  });
  const compact = new Intl.NumberFormat(undefined, { ...style, notation: 'compact', maximumSignificantDigits: 3 });
  const clock = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short', timeZone });
  const decimalMark = (0.5).toLocaleString(undefined, { numberingSystem: 'latn' }).includes(',') ? ',' : '.';
  const tryMoney = (text: string) => fromDecimal(text || '0', digits, decimalMark);
  return {
    ...calendarOf(timeZone),
    money: (amount) => (Number.isSafeInteger(amount) ? exact.format(toDecimal(amount, digits)) : '–'),
    shortMoney: (amount) => compact.format(toDecimal(Math.round(amount), digits)),
    moneyText: (amount) => toDecimal(amount, digits).replace(/\.0+$/, '').replace('.', decimalMark),
    tryMoney,
    parseMoney: (text, field) => {
      const amount = tryMoney(text);
      if (amount === undefined)
        throw new Failure({
          field,
          message: `Type an amount in ${currency} with the digits 0 to 9 and without separators, such as 55000.`,
        });
      return amount;
    },
    time: (instant) => clock.format(new Date(instant)),
  };
}

/** Turns PENDING, secretKey or order.status_changed into words. */
export function words(code: string): string {
  const text = code
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[._]/g, ' ')
    .replace('api key', 'API key');
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Turns xendit_va_bri into "Xendit BRI virtual account". */
export function channelName(code: string): string {
  const [gateway = '', method = '', ...bank] = code.split('_');
  return [
    words(gateway),
    ...bank.map((part) => (part.length > 4 ? words(part) : part.toUpperCase())),
    method === 'va' ? 'virtual account' : method.toUpperCase(),
  ].join(' ');
}
