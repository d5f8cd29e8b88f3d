import { locale } from '../language';
import type { Shop } from '../session/shop';

const names = new Intl.DisplayNames(locale, { type: 'region', fallback: 'none' });
const letters = Array.from({ length: 26 }, (_, place) => String.fromCharCode(65 + place));
/** Regions that a browser can name, and to which ISO 3166 assigns no code. */
const others = 'AC CP CQ DG EA EU EZ IC QO TA UN XA XB ZZ'.split(' ');

export const countryName = (code: string) => (/^[A-Z]{2}$/.test(code) ? names.of(code) : undefined) ?? code;

/** Codes with their names, in the order of the names. Intl has no list of regions, so every pair of letters is tried. */
export const countries = letters
  .flatMap((first) => letters.map((second) => first + second))
  .filter((code) => names.of(code) && !others.includes(code) && new Intl.Locale(`und-${code}`).region === code)
  .map((code) => [code, countryName(code)] as const)
  .sort(([, a], [, b]) => a.localeCompare(b, locale));

/** Where a shop's buyers most likely are. Most currencies' codes start with that of their country. */
export function homeCountry({ address, currency, locale: papers }: Shop['tenant']): string {
  const guesses = [
    address?.country,
    new Intl.Locale(papers).region,
    currency.slice(0, 2),
    new Intl.Locale(locale).region,
  ];
  return guesses.find((guess) => countries.some(([code]) => code === guess)) ?? 'ID';
}
