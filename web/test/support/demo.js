// Runs `niaga demo` on a free loopback port with a database of its own.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

import { createSigningFetch } from '../../client/index.js';

/**
 * @typedef {object} Announcement What `niaga demo --json` prints when it is ready.
 * @property {string} url
 * @property {{ email: string, password: string }[]} users
 * @property {{ tenant: string, key: string, secret: string }[]} keys
 */

/** @typedef {Awaited<ReturnType<typeof startDemo>>} Demo */

const binary = process.env.NIAGA_BINARY ?? join(import.meta.dirname, '../../../bin/niaga');

/** Ends a server that hangs, so that a broken run still stops by itself. */
const longestRun = 15 * 60_000;

export const flowerShop = 'toko-bunga-melati';
export const photoStudio = 'studio-foto-cendrawasih';

/** @param {string[]} flags */
export async function startDemo(...flags) {
  assert.ok(existsSync(binary), `No server at ${binary}: run "make build", or set NIAGA_BINARY.`);
  const folder = await mkdtemp(join(tmpdir(), 'niaga-web-test-'));
  const database = join(folder, 'demo.db');
  const args = ['demo', '--listen', '127.0.0.1:0', '--database', database, '--password-cost', '4', '--json', ...flags];
  const server = spawn(binary, args, { timeout: longestRun, killSignal: 'SIGKILL' });
  const log = text(server.stderr);
  const closed = once(server, 'close');

  async function stop() {
    server.kill('SIGTERM');
    await closed;
    await rm(folder, { recursive: true });
  }

  for await (const line of createInterface(server.stdout)) {
    /** @type {unknown} */
    const announcement = JSON.parse(line);
    const { url, users, keys } = /** @type {Announcement} */ (announcement);
    /** @param {string} slug */
    const keyOf = (slug) => keys.find(({ tenant }) => tenant === slug) ?? assert.fail(`No key for ${slug}.`);
    return {
      url,
      stop,
      keyOf,
      /**
       * Makes an empty, live shop with an owner of its own, and returns the owner's login.
       *
       * @param {string} slug
       * @param {string[]} flags Of `niaga tenant create`.
       */
      createShop: (slug, ...flags) => {
        const owner = { email: `${slug}@example.com`, password: 'a long password' };
        const shop = [
          `--name=${slug}`,
          `--slug=${slug}`,
          '--currency=IDR',
          '--time-zone=Asia/Jakarta',
          `--owner-email=${owner.email}`,
        ];
        const command = ['tenant', 'create', '--database', database, '--password-cost=4', '--json', ...shop, ...flags];
        /** @type {unknown} */
        const key = JSON.parse(
          execFileSync(binary, command, { input: owner.password, encoding: 'utf8', stdio: 'pipe' }),
        );
        keys.push({ .../** @type {{ key: string, secret: string }} */ (key), tenant: slug });
        return owner;
      },
      /** @type {(slug: string, field: string) => Promise<string>} Runs a mutation, and returns the id of what it made. */
      make: async (slug, field) => String((await call(url, keyOf(slug), `mutation { result: ${field} { id } }`)).id),
      /** @type {(slug: string, field: string, kind?: 'query' | 'mutation') => ReturnType<typeof call>} */
      call: (slug, field, kind = 'query') => call(url, keyOf(slug), `${kind} { result: ${field} }`),
      /** @param {string} name The part of the e-mail address before its domain. */
      user: (name) => users.find(({ email }) => email === `${name}@example.com`) ?? assert.fail(`No user ${name}.`),
    };
  }
  await stop();
  throw new Error(`The server stopped before it was ready:\n${await log}`);
}

/**
 * Runs an operation that must succeed, and returns its field `result`.
 *
 * @param {string} url
 * @param {import('../../client/index.js').SigningKey} key
 * @param {string} query
 */
async function call(url, key, query) {
  const request = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify({ query }) };
  /** @type {unknown} */
  const answer = await (await createSigningFetch(key)(`${url}/graphql`, request)).json();
  const { data, errors } = /** @type {{ data: { result: Record<string, string> }, errors?: unknown }} */ (answer);
  assert.deepEqual(errors, undefined);
  return data.result;
}
