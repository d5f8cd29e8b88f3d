import assert from 'node:assert/strict';
import { join } from 'node:path';
import { it } from 'node:test';

import { runnerImport } from 'vite';

/** @type {{ module: typeof import('../console/src/orders/phones.js') }} */
const { module: phones } = await runnerImport(join(import.meta.dirname, '../console/src/orders/phones.ts'), {
  configFile: false,
});

it('a phone number gets a country code only where that can be told', () => {
  const ayu = '6281200000001';
  /** @type {[string, string | undefined, string | undefined][]} As typed, in Indonesia, and elsewhere. */
  const cases = [
    ['0812-0000-0001', ayu, undefined],
    ['812 0000 0001', ayu, undefined],
    ['6281200000001', ayu, undefined],
    ['\u202a+62 812\u20110000\u20110001\u202c', ayu, ayu],
    ['+62 0812 0000 0001', ayu, ayu],
    ['+44 (0)7700 900123', '447700900123', '447700900123'],
    ['+81 90 0000 0001', '819000000001', '819000000001'],
    ['(021) 5550100', undefined, undefined],
    ['0812-0000-0001 / 0813-0000-0002', undefined, undefined],
    ['0811', undefined, undefined],
  ];
  for (const [typed, ...wanted] of cases) {
    assert.deepEqual(
      [true, false].map((local) => phones.internationalNumber(typed, local)),
      wanted,
      typed,
    );
  }
});
