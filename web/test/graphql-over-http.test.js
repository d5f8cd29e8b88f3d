// The audits of the GraphQL over HTTP specification's reference implementation.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';

import { serverAudits } from 'graphql-http';

import { startDemo } from './support/demo.js';

describe('GraphQL over HTTP', () => {
  /** @type {import('./support/demo.js').Demo} */
  let demo;
  let token = '';

  before(async () => {
    demo = await startDemo();
    token = await logIn(demo.url, demo.user('budi'));
  });
  after(() => demo.stop());

  /** @type {typeof fetch} */
  const fetchFn = (input, init) => {
    const headers = new Headers(init?.headers);
    headers.set('Authorization', `Bearer ${token}`);
    return fetch(input, { ...init, headers });
  };
  const audits = serverAudits({ url: () => `${demo.url}/graphql`, fetchFn });

  it('has 61 audits', () => {
    assert.equal(audits.length, 61);
  });

  for (const audit of audits) {
    it(`${audit.id} ${audit.name}`, async () => {
      const result = await audit.fn();
      if (result.status !== 'ok') assert.fail(`${result.reason} (HTTP ${result.response.status})`);
    });
  }
});

/**
 * @param {string} url
 * @param {{ email: string, password: string }} user
 */
async function logIn(url, { email, password }) {
  const response = await fetch(`${url}/auth/login`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ email, password }),
  });
  assert.equal(response.status, 200);
  /** @type {unknown} */
  const answer = await response.json();
  return /** @type {{ data: { token: string } }} */ (answer).data.token;
}
