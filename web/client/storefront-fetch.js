import { kindOf } from './document.js';
import { sendAsGuest } from './guest-fetch.js';
import { GuestKeys } from './guest-keys.js';
import { readWhole, withRetries } from './retry.js';

/**
 * @typedef {object} StorefrontOptions
 * @property {{ getItem(name: string): string | null, setItem(name: string, value: string): void }} [storage]
 *   Keeps the guest key across reloads: `sessionStorage` or `localStorage`. Without it, the key is kept in memory.
 * @property {number} [maxAttempts] Counts the first attempt too: 5 by default, and 1 never retries.
 * @property {(request: Request) => Promise<Response>} [fetch] Sends each attempt.
 */

/** What every CDN and proxy takes. */
const longestUrl = 2000;

/**
 * Returns a `fetch` for `/shop/{slug}/graphql` that needs no secret. Queries go unsigned, those for the catalog by GET
 * so that they can be cached. Mutations are signed with a guest key, which it gets and renews by itself.
 *
 * @param {StorefrontOptions} [options]
 * @returns {typeof fetch}
 */
export function createStorefrontFetch({ storage, maxAttempts = 5, fetch: send = fetch } = {}) {
  /** @type {Map<string, GuestKeys>} */
  const keysByShop = new Map();

  return async (input, init) => {
    const request = new Request(input, init);
    const signal = init?.signal ?? request.signal;
    const [address, server, slug] = /^([^?#]*)\/shop\/([^/?#]+)\/graphql(?=$|[?#])/.exec(request.url) ?? [];
    if (!address || !server || !slug) throw new Error("A storefront's address ends in /shop/{slug}/graphql.");

    const operation = await operationOf(request);
    const kind = typeof operation.query === 'string' ? kindOf(operation.query) : 'private';
    if (kind === 'mutation') {
      const keys = keysByShop.get(address) ?? new GuestKeys(`niaga:guest:${address}`, storage);
      keysByShop.set(address, keys);
      return sendAsGuest({ server, slug, keys, send, maxAttempts }, request, signal);
    }
    // Any other query stays in the body: it can hold an order's token or a buyer's address, and URLs are logged.
    const unsigned = kind === 'catalog' ? asGet(request, operation) : request;
    return withRetries(() => send(new Request(unsigned.clone(), { signal })).then(readWhole), maxAttempts, signal);
  };
}

/**
 * A request that holds no operation goes as it is, for the server to judge.
 *
 * @param {Request} request
 * @returns {Promise<Record<string, unknown>>}
 */
async function operationOf(request) {
  const copy = request.clone();
  /** @type {unknown} */
  const body = await copy.json().catch(() => null);
  return typeof body === 'object' ? { ...body } : {};
}

/**
 * @param {Request} request
 * @param {Record<string, unknown>} operation
 */
function asGet(request, operation) {
  const url = new URL(request.url);
  for (const name of ['query', 'operationName', 'variables', 'extensions']) {
    const value = operation[name];
    if (value) url.searchParams.set(name, typeof value === 'string' ? value : JSON.stringify(value));
  }
  if (url.href.length > longestUrl) return request;
  const headers = new Headers(request.headers);
  headers.delete('Content-Type'); // it would cost a preflight
  return new Request(url, { headers, cache: request.cache, credentials: request.credentials });
}
