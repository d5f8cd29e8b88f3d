import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, describe, it } from 'node:test';

import { buildSchema } from 'graphql';

import { catalogFields, kindOf } from '../client/document.js';
import { createStorefrontFetch } from '../client/index.js';
import { startDemo } from './support/demo.js';
import { openStorefront } from './support/storefront.js';

/** @import { StorefrontOptions } from '../client/index.js' */

const minute = 60_000;

describe('a document', () => {
  it('is known for a mutation, the catalog or neither', () => {
    const kinds = {
      mutation: [
        'mutation{pay{id}}',
        '# hi\nfragment F on Order { url } mutation M($a: In = { b: "}" }) { checkout { ...F } }',
        '{ shop { name } } mutation { pay { id } }',
      ],
      catalog: [
        '{ shop { name } }',
        'query mutation { order: listing(handle: "mutation)") @skip(if: false) { ...F } __typename } fragment F on Listing { title }',
        '# mutation\n{ listings(search: """ " } mutation """) { nodes { title } } }',
      ],
      private: [
        '',
        '{ shop: order(token: "t") { url } }',
        '{ shop { name } quote(cart: {}) { total } }',
        '{ ...shop } fragment shop on Query { order { url } }',
      ],
    };
    for (const [kind, documents] of Object.entries(kinds)) {
      for (const document of documents) assert.equal(kindOf(document), kind, document);
    }
  });

  it('counts as the catalog by the fields that the schema lets a cache keep', () => {
    const schema = buildSchema(readFileSync(new URL('../../storefront.graphqls', import.meta.url), 'utf8'));
    const fields = Object.values(schema.getQueryType()?.getFields() ?? {});
    const cached = fields.filter(({ astNode }) => astNode?.directives?.some(({ name }) => name.value === 'cached'));
    assert.deepEqual(
      catalogFields,
      cached.map(({ name }) => name),
    );
  });
});

describe('createStorefrontFetch', () => {
  /** @type {import('./support/demo.js').Demo} */
  let demo;
  before(async () => (demo = await startDemo()));
  after(() => demo.stop());

  /** A buyer in a shop of their own, whose requests are noted. */
  async function visit() {
    const shop = await openStorefront(demo);
    const stored = /** @type {Map<string, string>} */ (new Map());
    const wire = { sent: /** @type {Request[]} */ ([]), lose: 0 };
    /** @param {Request} request */
    const send = async (request) => {
      wire.sent.push(request);
      const response = await fetch(request);
      if (response.ok && request.headers.has('X-Signature') && wire.lose-- > 0) throw new TypeError('lost');
      return response;
    };
    /** @param {StorefrontOptions} [options] */
    const load = (options) => {
      /** @type {StorefrontOptions['storage']} */
      const storage = { getItem: (name) => stored.get(name) ?? null, setItem: (name, text) => stored.set(name, text) };
      const storefrontFetch = createStorefrontFetch({ storage, fetch: send, ...options });
      return (/** @type {string} */ query, key = '') => {
        const headers = { 'Content-Type': 'application/json', ...(key && { 'Idempotency-Key': key }) };
        return storefrontFetch(shop.api, { method: 'POST', headers, body: JSON.stringify({ query }) });
      };
    };
    /** @type {(pattern: RegExp, replacement: string) => void} */
    const editStored = (pattern, replacement) =>
      stored.forEach((text, name) => stored.set(name, text.replace(pattern, replacement)));
    return {
      ...shop,
      wire,
      load,
      editStored,
      ageKeys: () => editStored(/"expiresAt":"[^"]+"/g, `"expiresAt":"${new Date(Date.now() + minute).toISOString()}"`),
      keysFetched: () => wire.sent.filter(({ url }) => url.endsWith('/auth/guest')).length,
    };
  }

  it('sends queries unsigned, and only the catalog by GET', async () => {
    const { load, wire } = await visit();
    const run = load();
    assert.match((await run('{ listings { nodes { title } } }')).headers.get('Cache-Control') ?? '', /public/);
    assert.deepEqual(await (await run('{ order(token: "ol_1_x") { url } }')).json(), { data: { order: null } });
    assert.equal((await run(`{ shop { name } } # ${'x'.repeat(2000)}`)).status, 200);
    assert.deepEqual(
      wire.sent.map(({ method, headers }) => [method, ...headers.keys()]),
      [['GET'], ['POST', 'content-type'], ['POST', 'content-type']],
    );
  });

  it('gets one key for a double tap, and keeps it through a reload', async () => {
    const { load, checkout, orderCount, keysFetched } = await visit();
    const run = load();
    await Promise.all([run(checkout, 'one'), run(checkout, 'one')]);
    assert.equal((await load()(checkout, 'one')).headers.get('Idempotent-Replayed'), 'true');
    await load()(checkout);
    assert.deepEqual([keysFetched(), await orderCount()], [1, 2]);
  });

  it('renews a key that is about to end, but not for a mutation that it has signed', async () => {
    const { load, wire, checkout, orderCount, keysFetched, ageKeys } = await visit();
    const run = load({ maxAttempts: 2 });
    wire.lose = 2;
    await assert.rejects(run(checkout, 'lost'), TypeError);
    ageKeys();
    await run(checkout, 'next');
    assert.equal((await run(checkout, 'lost')).headers.get('Idempotent-Replayed'), 'true');
    assert.deepEqual([keysFetched(), await orderCount()], [2, 2]);
  });

  it('replaces a refused key only for a mutation that cannot have run', async () => {
    const { load, checkout, orderCount, editStored } = await visit();
    await load()(checkout, 'first');
    editStored(/sk_/, 'sk_wrong');
    assert.equal((await load()(checkout, 'second')).status, 200);
    assert.equal((await load()(checkout, 'first')).status, 401);
    assert.equal(await orderCount(), 2);
  });

  for (const hours of [-30, 30]) {
    it(`signs on a clock that is ${hours} hours off`, async (t) => {
      const { load, wire, checkout, keysFetched } = await visit();
      t.mock.timers.enable({ apis: ['Date'], now: Date.now() + hours * 60 * minute });
      for (const key of ['one', 'two']) assert.match(await (await load()(checkout, key)).text(), /"url"/);
      assert.deepEqual([keysFetched(), wire.sent.length], [1, 4]);
    });
  }

  it('works with a storage that is full and holds nonsense', async () => {
    const { load, checkout, orderCount } = await visit();
    const run = load({ storage: { getItem: () => '{"guests":7}', setItem: () => assert.fail('full') } });
    for (const key of ['one', 'one']) await run(checkout, key);
    assert.equal(await orderCount(), 1);
  });

  it("gives a refusal of the guest key in GraphQL's shape", async () => {
    const { load, checkout, make } = await visit();
    await make('tenantUpdate(input: { storefront: false })');
    const response = await load()(checkout);
    assert.equal(response.status, 404);
    assert.match(await response.text(), /^{"errors":\[{"message":.*"extensions":{"code":"NOT_FOUND"/);
  });

  it('refuses the staff API', async () => {
    await assert.rejects(createStorefrontFetch()(`${demo.url}/graphql`), /ends in \/shop/);
  });
});
