// Apollo's own batch link and persisted-query link, against the real server.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { after, before, describe, it } from 'node:test';

import { ApolloClient, ApolloLink, gql, HttpLink, InMemoryCache } from '@apollo/client';
import { BatchHttpLink } from '@apollo/client/link/batch-http';
import { PersistedQueryLink } from '@apollo/client/link/persisted-queries';
import { RetryLink } from '@apollo/client/link/retry';
import { OperationTypeNode } from 'graphql';

import { idempotencyLink } from '../client/apollo.js';
import { createSigningFetch, createStorefrontFetch } from '../client/index.js';
import { flowerShop, startDemo } from './support/demo.js';
import { startFlakyProxy } from './support/flaky-proxy.js';
import { openStorefront } from './support/storefront.js';

/** @type {import('./support/demo.js').Demo} */
let demo;
before(async () => (demo = await startDemo()));
after(() => demo.stop());

/** @param {ApolloLink[]} links */
function connect(...links) {
  const client = new ApolloClient({ cache: new InMemoryCache(), link: ApolloLink.from(links) });
  return {
    query: async (/** @type {string} */ text) =>
      JSON.stringify((await client.query({ query: gql(text), fetchPolicy: 'no-cache' })).data),
    mutate: async (/** @type {string} */ text) => JSON.stringify((await client.mutate({ mutation: gql(text) })).data),
  };
}

/** @param {string} uri */
const asStaff = (uri) => ({ uri, fetch: createSigningFetch(demo.keyOf(flowerShop), { maxAttempts: 1 }) });
/** @param {string} name */
const addCustomer = (name) => `mutation { customerCreate(input: { name: "${name}" }) { name } }`;
/** @param {string} name */
const countCustomers = async (name) =>
  (await demo.call(flowerShop, `customers(search: "${name}") { totalCount }`)).totalCount;

describe('the batch link', () => {
  it('sends queries together, and each gets its own outcome', async (t) => {
    const { url, seen } = await startFlakyProxy(t, demo.url);
    const { query, mutate } = connect(new BatchHttpLink(asStaff(url)));

    const [tenant] = await Promise.all([
      query('{ tenant { slug } }'),
      assert.rejects(query('{ nothing }'), /Cannot query field/),
      assert.rejects(mutate(addCustomer('Batched')), /a mutation cannot be in a batch/),
    ]);
    assert.match(tenant, RegExp(flowerShop));
    assert.deepEqual([seen.length, await countCustomers('Batched')], [1, 0]);
  });

  it('leaves mutations to a plain link after a split', async (t) => {
    const { url, seen } = await startFlakyProxy(t, demo.url);
    const { query, mutate } = connect(
      ApolloLink.split(
        ({ operationType }) => operationType === OperationTypeNode.QUERY,
        new BatchHttpLink(asStaff(url)),
        new HttpLink(asStaff(url)),
      ),
    );

    await Promise.all([query('{ tenant { slug } }'), mutate(addCustomer('Apart')), query('{ viewer { role } }')]);
    assert.deepEqual([seen.length, await countCustomers('Apart')], [2, 1]);
  });

  it("tells every query of the batch's refusal", async () => {
    const fetch = createSigningFetch({ ...demo.keyOf(flowerShop), secret: 'wrong' });
    const { query } = connect(new BatchHttpLink({ uri: `${demo.url}/graphql`, fetch }));

    const texts = ['{ tenant { slug } }', '{ viewer { role } }'];
    await Promise.all(texts.map((text) => assert.rejects(query(text), { statusCode: 401 })));
  });
});

describe('the persisted-query link', () => {
  const hashing = (useGETForHashedQueries = false) =>
    new PersistedQueryLink({
      sha256: (text) => createHash('sha256').update(text).digest('hex'),
      useGETForHashedQueries,
    });

  it("sends a query's text only once", async (t) => {
    const { url, seen } = await startFlakyProxy(t, demo.url);
    const { query } = connect(hashing(true), new HttpLink(asStaff(url)));

    assert.equal(await query('{ tenant { name } }'), await query('{ tenant { name } }'));
    assert.deepEqual(
      seen.map(({ method }) => method),
      ['GET', 'POST', 'GET'],
    );
  });

  it('runs a mutation once when its answer is lost', async () => {
    const { uri, fetch: send } = asStaff(`${demo.url}/graphql`);
    /** @type {(string | null)[]} */
    const replayed = [];
    /** @type {typeof fetch} */
    const losingTheSecond = async (input, init) => {
      const response = await send(input, init);
      if (replayed.push(response.headers.get('Idempotent-Replayed')) === 2) throw new TypeError('The answer is lost.');
      return response;
    };
    const retry = new RetryLink({ delay: { initial: 1 } });
    const { mutate } = connect(idempotencyLink, retry, hashing(), new HttpLink({ uri, fetch: losingTheSecond }));

    assert.match(await mutate(addCustomer('Hashed')), /Hashed/);
    assert.deepEqual([replayed, await countCustomers('Hashed')], [[null, null, null, 'true'], 1]);
  });

  it('works in a storefront, above the batch link too', async () => {
    const { api, checkout, orderCount } = await openStorefront(demo);
    const options = { uri: api, fetch: createStorefrontFetch() };
    const { query } = connect(hashing(), new BatchHttpLink(options));

    const [, listings] = await Promise.all([query('{ shop { name } }'), query('{ listings { nodes { title } } }')]);
    assert.match(listings, /Class/);
    await connect(hashing(), new HttpLink(options)).mutate(checkout);
    assert.equal(await orderCount(), 1);
  });
});
