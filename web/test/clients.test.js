// The client package against the real server: alone, under Apollo Client and under urql.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';

import { ApolloClient, ApolloLink, gql, HttpLink, InMemoryCache } from '@apollo/client';
import { RetryLink } from '@apollo/client/link/retry';
import { Client, fetchExchange } from '@urql/core';
import { retryExchange } from '@urql/exchange-retry';

import { idempotencyLink } from '../client/apollo.js';
import { createSigningFetch } from '../client/index.js';
import { idempotencyExchange } from '../client/urql.js';
import { flowerShop, startDemo } from './support/demo.js';
import { startFlakyProxy } from './support/flaky-proxy.js';

const placeOrder = 'mutation Place { orderCreate(input: { items: [{ sku: "KB-100", quantity: 1 }] }) { id } }';
const findProduct = 'query Find($words: String) { products(search: $words) { nodes { sku } } }';
const post = {
  method: 'POST',
  headers: { 'Content-Type': 'application/json' },
  body: JSON.stringify({ query: placeOrder }),
};

/** @type {import('./support/demo.js').Demo} */
let demo;
before(async () => (demo = await startDemo()));
after(() => demo.stop());

/** @param {import('../client/index.js').SigningOptions} [options] */
const signingFetch = (options) => createSigningFetch(demo.keyOf(flowerShop), options);

/** @param {() => Promise<unknown>} work */
async function ordersPlacedBy(work) {
  const count = async () => Number((await demo.call(flowerShop, 'orders { totalCount }')).totalCount);
  const before = await count();
  await work();
  return (await count()) - before;
}

describe('the signing fetch', () => {
  it('places one order through lost answers and passing refusals', async (t) => {
    const inUse = { status: 409, code: 'IDEMPOTENCY_KEY_IN_USE' };
    const { url, seen } = await startFlakyProxy(t, demo.url, 'lose', 'cut', { status: 503 }, inUse);

    const placed = await ordersPlacedBy(async () => {
      const response = await signingFetch()(url, post);
      assert.equal(response.headers.get('Idempotent-Replayed'), 'true');
      assert.match(await response.text(), /"id":"ord_/);
    });
    assert.deepEqual([placed, seen.length], [1, 5]);
  });

  it('waits as long as Retry-After asks', async (t) => {
    const { url, seen } = await startFlakyProxy(t, demo.url, { status: 429, retryAfter: '1' });

    assert.equal((await signingFetch()(url, post)).status, 200);
    assert.ok(Number(seen[1]?.at) - Number(seen[0]?.at) >= 1000);
  });

  for (const [reason, fault] of Object.entries({
    'a key used for another request': { status: 409, code: 'IDEMPOTENCY_KEY_CONFLICT' },
    'a refused credential': { status: 401 },
    'a wait of over a minute': { status: 503, retryAfter: '61' },
    'a date over a minute away': { status: 503, retryAfter: 'Fri, 01 Jan 2100 00:00:00 GMT' },
  })) {
    it(`does not retry ${reason}`, async (t) => {
      const { url, seen } = await startFlakyProxy(t, demo.url, fault);
      const response = await signingFetch()(url, post);

      assert.deepEqual([response.status, seen.length], [fault.status, 1]);
      assert.match(await response.text(), /Not now/);
    });
  }

  it('gives the last outcome when the attempts run out', async (t) => {
    const { url } = await startFlakyProxy(t, demo.url, 'lose', { status: 503 }, { status: 503 }, 'lose');

    assert.equal((await signingFetch({ maxAttempts: 2 })(url, post)).status, 503);
    await assert.rejects(signingFetch({ maxAttempts: 2 })(url, post), TypeError);
  });

  it('stops waiting when its signal aborts', async (t) => {
    const { url, seen } = await startFlakyProxy(t, demo.url, { status: 503, retryAfter: '50' });

    await assert.rejects(signingFetch()(url, { ...post, signal: AbortSignal.timeout(500) }), { name: 'TimeoutError' });
    assert.ok(seen.length <= 1);
  });
});

/**
 * Only the GraphQL client retries in these.
 *
 * @typedef {object} Peer
 * @property {(headers?: Record<string, string>) => Promise<unknown>} place
 * @property {(words: string) => Promise<unknown>} find
 */

/** @type {Record<string, (url: string, keyed: boolean) => Peer>} */
const peers = {
  'Apollo Client': (uri, keyed) => {
    const below = [
      new RetryLink({ delay: { initial: 1 } }),
      new HttpLink({ uri, fetch: signingFetch({ maxAttempts: 1 }), useGETForQueries: true }),
    ];
    const client = new ApolloClient({
      cache: new InMemoryCache(),
      link: ApolloLink.from(keyed ? [idempotencyLink, ...below] : below),
    });
    return {
      place: (headers) => client.mutate({ mutation: gql(placeOrder), context: { headers } }),
      find: (words) => client.query({ query: gql(findProduct), variables: { words } }),
    };
  },
  urql: (url, keyed) => {
    const below = [retryExchange({ initialDelayMs: 1 }), fetchExchange];
    const client = new Client({
      url,
      fetch: signingFetch({ maxAttempts: 1 }),
      exchanges: keyed ? [idempotencyExchange, ...below] : below,
    });
    return {
      place: async (headers) => {
        assert.ifError((await client.mutation(placeOrder, {}, { fetchOptions: () => ({ headers }) })).error);
      },
      find: (words) => client.query(findProduct, { words }).toPromise(),
    };
  },
};

for (const [name, connect] of Object.entries(peers)) {
  describe(`under ${name}`, () => {
    it('signs a query sent by GET', async (t) => {
      const { url, seen } = await startFlakyProxy(t, demo.url);
      await demo.call(
        flowerShop,
        `productCreate(input: { sku: "${name}", name: "${name} 100% d'été & 🌹", price: 1 }) { id }`,
        'mutation',
      );

      assert.match(JSON.stringify(await connect(url, true).find(`${name} d'été & 🌹 100%`)), RegExp(`"sku":"${name}"`));
      assert.deepEqual(
        seen.map(({ method }) => method),
        ['GET'],
      );
    });

    for (const [keyed, orders] of /** @type {const} */ ([
      [true, 1],
      [false, 2],
    ])) {
      it(`its retry places ${orders} in all if the key is set ${keyed ? 'above' : 'below'} it`, async (t) => {
        const { url, seen } = await startFlakyProxy(t, demo.url, 'lose');

        assert.deepEqual([await ordersPlacedBy(connect(url, keyed).place), seen.length], [orders, 2]);
      });
    }

    it("gives each mutation its own key, and keeps a caller's", async () => {
      const { place } = connect(`${demo.url}/graphql`, true);
      const mine = { 'X-Idempotency-Key': name };

      assert.equal(await ordersPlacedBy(() => place().then(() => place())), 2);
      assert.equal(await ordersPlacedBy(() => place(mine).then(() => place(mine))), 1);
    });
  });
}
