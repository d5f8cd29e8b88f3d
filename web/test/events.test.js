// The clients that a tenant's backend would use, against the real server.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { after, before, describe, it } from 'node:test';

import { createClient } from 'graphql-sse';
import { Webhook } from 'standardwebhooks';

import { createSigningFetch, verifyWebhook, WebhookError } from '../client/index.js';
import { flowerShop, startDemo } from './support/demo.js';

describe('events', { timeout: 120_000 }, () => {
  /** @type {import('./support/demo.js').Demo} */
  let demo;
  /** @type {typeof fetch} */
  let signedFetch;

  before(async () => {
    demo = await startDemo();
    signedFetch = createSigningFetch(demo.keyOf(flowerShop));
  });
  after(() => demo.stop());

  /** @param {string} field */
  const mutate = (field) => demo.call(flowerShop, field, 'mutation');

  /** @param {string} sku */
  async function placeOrder(sku) {
    await mutate(`productCreate(input: { sku: "${sku}", name: "Mawar 🌹 <merah>", price: 5500000, stock: 1 }) { id }`);
    const { id } = await mutate(`orderCreate(input: { items: [{ sku: "${sku}", quantity: 1 }] }) { id }`);
    return String(id);
  }

  it('reach the graphql-sse client', async (t) => {
    const signals = new EventTarget();
    const connected = once(signals, 'connected');
    const client = createClient({
      url: `${demo.url}/graphql`,
      fetchFn: signedFetch,
      retryAttempts: 0,
      on: { connected: () => signals.dispatchEvent(new Event('connected')) },
    });
    t.after(() => {
      client.dispose();
    });
    const changes = client.iterate({ query: 'subscription { orderChanged { id status } }' });
    await connected;

    const id = await placeOrder('STREAMED');
    await mutate(`orderMarkPaid(id: "${id}") { id }`);
    for (const status of ['PENDING', 'PAID']) {
      assert.deepEqual((await changes.next()).value, { data: { orderChanged: { id, status } } });
    }
  });

  it("answer the graphql-sse client's queries, and tell it why an operation cannot run", async (t) => {
    const client = createClient({
      url: `${demo.url}/graphql`,
      fetchFn: signedFetch,
      retry: () => assert.fail('It retried.'),
    });
    t.after(() => {
      client.dispose();
    });
    for (const [query, answer] of Object.entries({
      '{ tenant { slug } }': RegExp(`"slug":"${flowerShop}"`),
      'subscription { orderChanged { nothing } }': /Cannot query field .*nothing/,
      'mutation { customerCreate(input: { name: "Ayu" }) { id } }': /does not carry mutations/,
    })) {
      const results = [];
      for await (const result of client.iterate({ query })) results.push(result);
      assert.equal(results.length, 1);
      assert.match(JSON.stringify(results), answer);
    }
  });

  it('verify with verifyWebhook and with standardwebhooks, under both secrets of a rotation', async (t) => {
    const receiver = createServer().listen(0, '127.0.0.1');
    t.after(() => receiver.close());
    await once(receiver, 'listening');
    const { port } = /** @type {import('node:net').AddressInfo} */ (receiver.address());
    /** @type {Promise<{ body: string, headers: Record<string, string> }>} */
    const delivered = new Promise((resolve) => {
      receiver.on('request', (request, response) => {
        void text(request).then((body) => {
          response.end();
          resolve({ body, headers: /** @type {Record<string, string>} */ (request.headers) });
        });
      });
    });
    const input = `{ url: "http://127.0.0.1:${String(port)}", eventTypes: ["order.created"] }`;
    const created = await mutate(`webhookEndpointCreate(input: ${input}) { secret endpoint { id } }`);
    const { endpoint } = /** @type {{ endpoint: { id: string } }} */ (/** @type {unknown} */ (created));
    const rotated = await mutate(`webhookEndpointRotateSecret(id: "${endpoint.id}") { secret }`);

    const id = await placeOrder('POSTED');
    const { body, headers } = await delivered;
    for (const { secret } of [created, rotated]) {
      const webhook = new Webhook(String(secret));
      const { data } = /** @type {{ data: { id: string, total: number } }} */ (webhook.verify(body, headers));
      assert.deepEqual([data.id, data.total], [id, 5500000]);
      assert.throws(() => webhook.verify(body.replace('5500000', '55000'), headers), /No matching signature/);
      assert.deepEqual(await verifyWebhook(String(secret), { ...headers, ':method': 'POST' }, body), JSON.parse(body));
      assert.deepEqual(await verifyWebhook(String(secret), new Headers(headers), Buffer.from(body)), JSON.parse(body));
    }

    const secret = String(rotated.secret);
    const longAgo = new Date(Date.now() - 301_000);
    const stale = {
      'webhook-timestamp': String(Math.floor(longAgo.getTime() / 1000)),
      'webhook-signature': new Webhook(secret).sign(String(headers['webhook-id']), longAgo, body),
    };
    for (const change of [
      stale,
      { 'webhook-id': 'evt_other' },
      { 'webhook-timestamp': 'now' },
      { 'webhook-signature': 'v1,?' },
    ]) {
      await assert.rejects(verifyWebhook(secret, { ...headers, ...change }, body), WebhookError);
    }
    await assert.rejects(verifyWebhook(secret, headers, body.replace('5500000', '55000')), /No signature matches/);
    await assert.rejects(verifyWebhook('whsec_AAAA', headers, body), /No signature matches/);
    await assert.rejects(verifyWebhook(secret, {}, body), /webhook-timestamp is missing/);
  });
});
