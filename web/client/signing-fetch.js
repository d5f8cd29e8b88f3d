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
 * @property {(request: Request) => Promise<Response>} [fetch] Sends the signed request.
 * @property {() => string} [timestamp] Gives the present time in RFC 3339.
 */

/**
 * Returns a `fetch` that signs every request for Niaga.
 *
 * A POST without an `Idempotency-Key` or `X-Idempotency-Key` header gets a
 * random key, so each call is a new operation. To retry a mutation safely, set
 * the header yourself and send the same value each time. The server ignores the
 * key on a query, which spares this module from parsing GraphQL.
 *
 * @param {SigningKey} signingKey
 * @param {SigningOptions} [options]
 * @returns {typeof fetch}
 */
export function createSigningFetch({ key, secret }, options = {}) {
  const { fetch: send = fetch, timestamp: now = () => new Date().toISOString() } = options;

  return async (input, init) => {
    // Following a redirect would hand a usable signed request to another address.
    const request = new Request(input, { ...init, redirect: 'error' });
    const { method, headers } = request;
    if (method === 'POST' && idempotencyKeyOf(headers) === undefined) {
      headers.set('Idempotency-Key', crypto.randomUUID());
    }

    const { pathname, search } = new URL(request.url);
    const body = await request.clone().arrayBuffer();
    const timestamp = now();
    const signature = await sign(secret, {
      method,
      target: pathname + search,
      timestamp,
      body,
      idempotencyKey: idempotencyKeyOf(headers),
    });

    headers.set('X-Tenant-Key', key);
    headers.set('X-Timestamp', timestamp);
    headers.set('X-Signature', signature);
    return send(request);
  };
}

/**
 * The key may be sent bare or as an RFC 8941 string, and is signed decoded.
 *
 * @param {Headers} headers
 */
function idempotencyKeyOf(headers) {
  const sent = headers.get('X-Idempotency-Key') ?? headers.get('Idempotency-Key');
  const quoted = sent?.match(/^"(.*)"$/)?.[1];
  return quoted?.replace(/\\(["\\])/g, '$1') ?? sent ?? undefined;
}
