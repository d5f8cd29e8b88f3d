import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, it } from 'node:test';

import { runnerImport } from 'vite';

/** @type {{ module: typeof import('../console/src/kit/numbers.js') }} */
const { module: numbers } = await runnerImport(join(import.meta.dirname, '../console/src/kit/numbers.ts'), {
  configFile: false,
});

describe('a typed number', () => {
  it('has one meaning, or is refused', () => {
    /** @type {[string, number, string, number | string][]} */
    const cases = [
      ['1.000', 0, 'id', 1000],
      ['1.000', 0, 'en', 'ambiguous'],
      ['1,000', 0, 'id', 'ambiguous'],
      ['1.000', 0, 'fr', 'ambiguous'],
      ['1.850.000', 2, 'en', 185000000],
      ['Rp. 10.000,-', 2, 'id', 1000000],
      ['0,7', 2, 'en', 70],
      ['0.700', 2, 'id', 70],
      [',5', 2, 'id', 50],
      ['1.250', 3, 'en', 1250],
      ['1,250', 3, 'en', 1250000],
      ['-Rp 5', 2, 'id', -500],
      ['−2', 0, 'sv', -2],
      ['1,5', 0, 'id', 'decimals'],
      ['1.2345', 2, 'en', 'decimals'],
      ['1 0', 0, 'en', 'unreadable'],
      ['1.00.0', 0, 'id', 'unreadable'],
      ['1e3', 0, 'en', 'unreadable'],
      ['.', 2, 'en', 'unreadable'],
      ['Rp', 2, 'id', 'unreadable'],
      ['10rb', 2, 'id', 'unreadable'],
      ['90071992547409.92', 2, 'en', 'size'],
    ];
    for (const [text, digits, locale, expected] of cases) {
      assert.deepEqual(
        Object.values(numbers.readNumber(text, digits, locale, ['Rp.', 'Rp'])),
        [expected],
        `${text} in ${locale}`,
      );
    }
  });

  it('is read back exactly as any locale prints it', () => {
    for (const locale of ['id', 'en-GB', 'en-IN', 'de', 'de-CH', 'fr', 'es', 'pt-BR', 'sv', 'ar-EG', 'bn', 'fa']) {
      for (const digits of [0, 2, 3]) {
        const format = new Intl.NumberFormat(locale, { maximumFractionDigits: digits });
        for (let value = 1; value < Number.MAX_SAFE_INTEGER; value = value * 7 + (value % 5)) {
          for (const each of [value, -value]) {
            const text = format.format(numbers.toDecimal(each, digits));
            assert.deepEqual(numbers.readNumber(text, digits, locale), { value: each }, `${text} in ${locale}`);
          }
        }
      }
    }
  });
});
