// The server counts ISO 4217 minor units. Intl follows CLDR, which gives IDR and others fewer digits.
const isoDigits: Record<number, string[]> = {
  0: 'BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF'.split(' '),
  3: 'BHD IQD JOD KWD LYD OMR TND'.split(' '),
  4: ['CLF', 'UYW'],
};

export function digitsOf(currency: string): number {
  return [0, 3, 4].find((digits) => isoDigits[digits]?.includes(currency)) ?? 2;
}

/** Writes minor units as an exact decimal, such as "55000.00". */
export function toDecimal(amount: number, digits: number): `${number}` {
  const text = Math.abs(amount)
    .toString()
    .padStart(digits + 1, '0');
  const point = text.length - digits;
  return `${amount < 0 ? '-' : ''}${text.slice(0, point)}${digits ? '.' : ''}${text.slice(point)}` as `${number}`;
}

/**
 * Reads digits with an optional fraction after a point or a comma. Three digits after a mark could be thousands,
 * as in "1,250", so they count as a fraction only after the reader's own decimal mark.
 */
export function fromDecimal(text: string, digits: number, decimalMark: string): number | undefined {
  const [, whole, mark, fraction = ''] = /^(\d+)(?:([.,])(\d+))?$/.exec(text.replace(/\s/g, '')) ?? [];
  if (whole === undefined || fraction.length > digits || (fraction.length === 3 && mark !== decimalMark))
    return undefined;
  const amount = Number(whole + fraction.padEnd(digits, '0'));
  return Number.isSafeInteger(amount) ? amount : undefined;
}
