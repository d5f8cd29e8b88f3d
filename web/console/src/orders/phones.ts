/**
 * Returns a phone number's digits from its country code on, or nothing if that code cannot be told.
 * Without a plus sign, only an Indonesian mobile number is recognised, and only where one is expected.
 */
export function internationalNumber(typed: string, inIndonesia: boolean): string | undefined {
  const plain = typed.replace(/\(0\)|[\s().\p{Pd}\p{Cf}]/gu, '');
  const mobile = (inIndonesia ? /^(?:\+?620?|0)?(8[1-9]\d{7,10})$/ : /^\+620?(8\d{8,11})$/).exec(plain)?.[1];
  return mobile ? `62${mobile}` : /^\+([1-9]\d{7,14})$/.exec(plain)?.[1];
}
