import assert from 'node:assert/strict';
import { describe, it } from 'node:test';

import { sign } from '../client/signature.js';
import { createSigningFetch } from '../client/signing-fetch.js';

const url = 'https://niaga.example/graphql';
const secret = 'sk_test_0123456789abcdef';
const timestamp = '2026-07-24T08:30:00Z';
const body = String.raw`{"query":"mutation{customerCreate(input:{name:\"Ayu\",email:\"ayu@example.com\"}){id}}"}`;
const vectors = {
  fiveLines: '47c972427d8a6931afe0969c190ee0541e11c3c72c1de514d3d67af032239298',
  fourLines: 'f72071f22a1ab7a3ed2b271a7d95435cc440cc9aa3652600003b8029dac8ff2b',
  get: 'c39fcb4ed4a71eb42dddbaa0db4c5a9f34399bced044e5ca6e0ad64afb519ca1',
};
const post = { method: 'post', target: '/graphql', timestamp, body: new TextEncoder().encode(body) };

describe('sign', () => {
  it('matches the four-line vector', async () => {
    assert.equal(await sign(secret, post), vectors.fourLines);
  });

  it('matches the five-line vector', async () => {
    assert.equal(await sign(secret, { ...post, idempotencyKey: 'order-1001' }), vectors.fiveLines);
  });
});

describe('createSigningFetch', () => {
  for (const [name, value] of /** @type {const} */ ([
    ['Idempotency-Key', 'order-1001'],
    ['Idempotency-Key', '"order-1001"'],
    ['X-Idempotency-Key', 'order-1001'],
  ])) {
    it(`signs the caller's ${name}: ${value} and adds no other key`, async () => {
      const sent = await requestSentFor(url, { method: 'POST', body, headers: { [name]: value } });

      assert.equal(await sent.text(), body);
      assert.deepEqual(Object.fromEntries(sent.headers), {
        'content-type': 'text/plain;charset=UTF-8',
        [name.toLowerCase()]: value,
        'x-tenant-key': 'pk_test',
        'x-timestamp': timestamp,
        'x-signature': vectors.fiveLines,
      });
    });
  }

  it('signs a quoted key with its escapes decoded', async () => {
    const headers = { 'Idempotency-Key': String.raw`"a\"b\\c"` };
    const sent = await requestSentFor(url, { method: 'POST', body, headers });

    assert.equal(sent.headers.get('X-Signature'), await sign(secret, { ...post, idempotencyKey: String.raw`a"b\c` }));
  });

  it('signs a GET with its query string and without the fragment', async () => {
    const sent = await requestSentFor(`${url}?query=%7Btenant%7Bslug%7D%7D#top`);

    assert.equal(sent.headers.get('X-Signature'), vectors.get);
  });

  it('takes a Request', async () => {
    const headers = { 'Idempotency-Key': 'order-1001' };
    const sent = await requestSentFor(new Request(url, { method: 'POST', body, headers }));

    assert.equal(sent.headers.get('X-Signature'), vectors.fiveLines);
  });

  it('gives each POST a new key and signs it, even when the headers are reused', async () => {
    const init = { method: 'POST', body, headers: new Headers() };
    const first = await requestSentFor(url, init);
    const second = await requestSentFor(url, init);
    const idempotencyKey = second.headers.get('Idempotency-Key');

    assert.ok(idempotencyKey);
    assert.notEqual(first.headers.get('Idempotency-Key'), idempotencyKey);
    assert.equal(second.headers.get('X-Signature'), await sign(secret, { ...post, idempotencyKey }));
  });

  it('refuses to follow redirects', async () => {
    assert.equal((await requestSentFor(url, { redirect: 'follow' })).redirect, 'error');
  });
});

/** @param {Parameters<typeof fetch>} call */
async function requestSentFor(...call) {
  /** @type {Request[]} */
  const sent = [];
  /** @param {Request} request */
  const record = (request) => {
    sent.push(request);
    return Promise.resolve(new Response());
  };
  await createSigningFetch({ key: 'pk_test', secret }, { fetch: record, timestamp: () => timestamp })(...call);
  assert.ok(sent[0]);
  return sent[0];
}
