import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';

import { buildSchema, isEnumType, isObjectType } from 'graphql';

import screens from '../console/src/language/screens.id.json' with { type: 'json' };
import english from '../console/src/language/terms.en.json' with { type: 'json' };
import indonesian from '../console/src/language/terms.id.json' with { type: 'json' };

const root = join(import.meta.dirname, '../..');
const schema = buildSchema(readFileSync(join(root, 'schema.graphqls'), 'utf8'));

/** @type {(folders: string[], names: RegExp) => string} */
const sourceOf = (folders, names) =>
  folders
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((name) => join(root, folder, name)),
    )
    .filter((path) => names.test(path))
    .map((path) => readFileSync(path, 'utf8'))
    .join('\n');

/** @type {(text: string, pattern: RegExp) => string[]} */
const namesIn = (text, pattern) =>
  [...new Set([...text.matchAll(pattern)].map((match) => String(match[1] ?? match[2])))].sort();

/** @type {(names: string[], catalog: object) => void} */
function assertHasAll(names, catalog) {
  assert.ok(names.length > 0);
  assert.deepEqual(
    names.filter((name) => !(name in catalog)),
    [],
  );
}

/** @param {string} message */
const valuesOf = (message) => namesIn(message, /(?<!(?:=0|one|other) )\{(\w+)[,}]/g);
const server = sourceOf(['internal', 'models'], /(?<!_test)\.go$/);

describe("the console's catalogs", () => {
  it('translate every text on a screen, and no other', () => {
    const used = namesIn(sourceOf(['web/console/src'], /\.tsx?$/), /\bt\(\s*(?:'([^']+)'|"([^"]+)")/g);
    assert.deepEqual(Object.keys(screens).sort(), used);
  });

  it('have the same terms, and the same values in each message', () => {
    const flat = (/** @type {typeof english} */ terms) =>
      Object.entries(terms).flatMap(([group, messages]) =>
        Object.entries(messages).map(([name, message]) => [group, name, valuesOf(message)]),
      );
    assert.deepEqual(flat(indonesian), flat(english));
    for (const [text, translation] of Object.entries(screens))
      assert.deepEqual(valuesOf(translation), valuesOf(text), text);
  });

  it('word every reason that the server gives, with values that it sends', () => {
    assertHasAll(namesIn(server, /(?:Because\(|\bReason: )"([A-Z_]+)"/g), english.reason);
    for (const [, reason = '', details = ''] of server.matchAll(/Because\("(\w+)", (.*)/g)) {
      const message = /** @type {Record<string, string>} */ (english.reason)[reason] ?? '';
      for (const name of valuesOf(message))
        assert.ok(name === 'seconds' || details.includes(`"${name}":`), `${reason} lacks ${name}`);
    }
  });

  it('word every audited action, and its kind of entity', () => {
    const actions = namesIn(server, /(?:audit\.\w+|events\.Record|save\w+)\(ctx, "(\w+\.\w+)"/g);
    assertHasAll(actions, english.action);
    assertHasAll(
      Object.keys(english.action).map((action) => action.split('.')[0] ?? ''),
      english.entity,
    );
  });

  it("word the schema's statuses, roles and reasons for stock to move", () => {
    const groups = { status: /Status$/, role: /^Role$/, movement: /^StockReason$/ };
    for (const [group, pattern] of Object.entries(groups)) {
      const enums = Object.values(schema.getTypeMap())
        .filter(isEnumType)
        .filter(({ name }) => pattern.test(name));
      assertHasAll(
        enums.flatMap((type) => type.getValues().map(({ name }) => name)),
        english[/** @type {keyof typeof groups} */ (group)],
      );
    }
  });

  it('name the amounts of audited entities, and know that they are money', () => {
    const known =
      /moneyFields =\s*'([^']+)'/.exec(sourceOf(['web/console/src/kit'], /formats\.ts$/))?.[1]?.split(' ') ?? [];
    const audited = Object.keys(english.entity).map((name) => name.replaceAll('_', ''));
    const amounts = Object.values(schema.getTypeMap())
      .filter(isObjectType)
      .filter(({ name }) => [...audited, 'orderitem'].includes(name.toLowerCase()))
      .flatMap((type) => Object.values(type.getFields()))
      .filter(({ name, type }) => String(type).startsWith('Money') && !['minimum', 'maximum'].includes(name))
      .map(({ name }) => name);
    assertHasAll(amounts, english.field);
    assert.deepEqual(
      amounts.filter((name) => !/amount/i.test(name) && !known.includes(name)),
      [],
    );
  });
});
