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

export type Reading = { value: number } | { problem: 'unreadable' | 'ambiguous' | 'decimals' | 'size' };

const forms = {
  '.': /^(\d*|[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?$/,
  ',': /^(\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,(\d*))?$/,
};

/**
 * Reads typed text as a whole number of units that have so many decimal digits.
 *
 * Either decimal mark will do where only one makes sense. Only text such as 1.250 has two readings. It is thousands
 * if the locale groups with that mark, and a fraction if that is the locale's decimal mark and the unit has three digits.
 */
export function readNumber(typed: string, digits: number, locale: string, symbols: string[] = []): Reading {
  const { sign, text } = bare(typed, locale, symbols);
  const [byPoint, byComma] = [forms['.'].exec(text), forms[','].exec(text)];
  let parts = byPoint ?? byComma;
  if (!parts || !/\d/.test(text)) return { problem: 'unreadable' };

  const mark = /[.,]/.exec(text)?.[0];
  if (byPoint && byComma && mark) {
    const [asFraction, asThousands] = mark === '.' ? [byPoint, byComma] : [byComma, byPoint];
    const role = new Intl.NumberFormat(locale, { numberingSystem: 'latn' })
      .formatToParts(12345.5)
      .find(({ value }) => value === mark)?.type;
    if (role !== 'group' && (role !== 'decimal' || digits < 3)) return { problem: 'ambiguous' };
    parts = role === 'group' ? asThousands : asFraction;
  }
  const fraction = parts[2]?.replace(/0+$/, '') ?? '';
  if (fraction.length > digits) return { problem: 'decimals' };
  const size = Number(`0${parts[1]?.replace(/\D/g, '') ?? ''}${fraction.padEnd(digits, '0')}`);
  return Number.isSafeInteger(size) ? { value: sign * size || 0 } : { problem: 'size' };
}

/** Takes off the sign and the unit's symbol, and puts the locale's own digits and spaces into ASCII. */
function bare(typed: string, locale: string, symbols: string[]) {
  let text = typed.toLowerCase().replace(/\p{Cf}/gu, '');
  for (const symbol of symbols) text = text.replace(symbol.toLowerCase(), '');
  for (let digit = 0; digit <= 9; digit++) text = text.replaceAll(digit.toLocaleString(locale), String(digit));
  text = text.replace(/[\s٬]/g, ' ').replace('٫', '.').replaceAll('’', "'").trim();
  // Prices are often written as 10.000,- in Indonesia.
  return { sign: /^[-−]/.test(text) ? -1 : 1, text: text.replace(/^[-−+] ?|[.,]-$/g, '') };
}
