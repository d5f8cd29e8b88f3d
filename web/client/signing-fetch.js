import { idempotencyKeyOf, withIdempotencyKey } from './idempotency.js';
import { readWhole, withRetries } from './retry.js';
import { sign } from './signature.js';

/**
 * An API key with its secret, or the key and secret of a session.
 *
 * @typedef {object} SigningKey
 * @property {string} key
 * @property {string} secret
 */

/**
 * @typedef {object} SigningOptions
 * @property {number} [maxAttempts] Counts the first attempt too: 5 by default, and 1 never retries.
 * @property {(request: Request) => Promise<Response>} [fetch] Sends each signed attempt.
 * @property {() => string} [timestamp] Gives the present time in RFC 3339.
 */

/**
 * Returns a `fetch` that signs every request for Niaga, and retries it when that could help.
 *
 * All attempts of a POST share one idempotency key: that of its `Idempotency-Key` or `X-Idempotency-Key` header,
 * or else a random one. The server ignores the key on a query, which spares this module from parsing GraphQL.
 *
 * @param {SigningKey} signingKey
 * @param {SigningOptions} [options]
 * @returns {typeof fetch}
 */
export function createSigningFetch({ key, secret }, options = {}) {
  const { maxAttempts = 5, fetch: send = fetch, timestamp: now = () => new Date().toISOString() } = options;

  return async (input, init) => {
    // Following a redirect would hand a usable signed request to another address.
    const request = new Request(input, { ...init, redirect: 'error' });
    const { method } = request;
    const headers = method === 'POST' ? withIdempotencyKey(request.headers, crypto.randomUUID()) : request.headers;
    const { pathname, search } = new URL(request.url);
    const body = await request.arrayBuffer();
    const parts = { method, target: pathname + search, body, idempotencyKey: idempotencyKeyOf(headers) };
    const signal = init?.signal ?? request.signal;

    // Each attempt has a fresh timestamp, so that a late one is still inside the server's window.
    const attempt = async () => {
      const timestamp = now();
      headers.set('X-Tenant-Key', key);
      headers.set('X-Timestamp', timestamp);
      headers.set('X-Signature', await sign(secret, { ...parts, timestamp }));
      return readWhole(await send(new Request(request, { headers, signal, body: request.bodyUsed ? body : null })));
    };
    return withRetries(attempt, maxAttempts, signal);
  };
}
