import { idempotencyKeyOf, withIdempotencyKey } from './idempotency.js';
import { readWhole, withRetries } from './retry.js';
import { createSigningFetch } from './signing-fetch.js';

/** @import { Guest, GuestKeys } from './guest-keys.js' */

/**
 * @typedef {object} Shop
 * @property {string} server What comes before `/shop/` in its address.
 * @property {string} slug
 * @property {GuestKeys} keys
 * @property {(request: Request) => Promise<Response>} send
 * @property {number} maxAttempts
 */

/** Carries a refusal of `/auth/guest` to the caller, as an answer. */
class NoGuest extends Error {
  /** @param {Response} response */
  constructor(response) {
    super(`/auth/guest answered ${response.status}`);
    this.response = response;
  }
}

/** One for a wrong clock, one for a key that the server no longer takes, and one that works. */
const mostRounds = 3;

/**
 * Signs a mutation with a guest key, and sends it.
 *
 * @param {Shop} shop
 * @param {Request} request
 * @param {AbortSignal} signal
 */
export async function sendAsGuest(shop, request, signal) {
  const { keys, send, maxAttempts } = shop;
  const randomKey = crypto.randomUUID();
  const headers = withIdempotencyKey(request.headers, randomKey);
  const idempotencyKey = idempotencyKeyOf(headers) ?? randomKey;
  const timestamp = () => keys.now().toISOString();
  try {
    for (let round = 1; ; round++) {
      const { guest, sentBefore } = await keys.choose(idempotencyKey, () => fetchGuest(shop, signal));
      let attempts = 0;
      /** @param {Request} attempt */
      const counted = (attempt) => {
        attempts++;
        return send(attempt);
      };
      const signingFetch = createSigningFetch(guest, { fetch: counted, maxAttempts, timestamp });
      const response = await signingFetch(request.clone(), { headers, signal });
      if (response.status !== 401) return response;

      const serverTime = await timeInRefusal(response);
      if (serverTime) keys.setClock(serverTime);
      else keys.retire(guest);
      const neverRan = !sentBefore && attempts === 1;
      if (neverRan) keys.release(idempotencyKey);
      if (round === mostRounds || !(serverTime || neverRan)) return response;
    }
  } catch (error) {
    if (error instanceof NoGuest) return error.response;
    throw error;
  }
}

/**
 * @param {Shop} shop
 * @param {AbortSignal} signal
 * @returns {Promise<Guest>}
 */
async function fetchGuest({ server, slug, send, maxAttempts }, signal) {
  const headers = { 'Content-Type': 'application/json' };
  const init = { method: 'POST', headers, body: JSON.stringify({ shop: slug }), signal };
  const attempt = () => send(new Request(`${server}/auth/guest`, init)).then(readWhole);
  const response = await withRetries(attempt, maxAttempts, signal);
  const { data, error } = /** @type {{ data?: Guest, error?: { message: string } }} */ (await jsonOf(response));
  if (data) return data;
  if (!error) throw new NoGuest(response);
  // The caller expects GraphQL's errors, not the envelope's.
  const { message, ...extensions } = error;
  const retryAfter = response.headers.get('Retry-After');
  const answer = { status: response.status, headers: retryAfter ? { 'Retry-After': retryAfter } : undefined };
  throw new NoGuest(Response.json({ errors: [{ message, extensions }] }, answer));
}

/**
 * Returns the server's time if it has refused ours, and otherwise NaN. A page on another origin cannot read `Date`.
 *
 * @param {Response} response
 */
async function timeInRefusal(response) {
  /** @typedef {{ errors?: { message: string, extensions?: { code?: string } }[] }} Refusal */
  const [error] = /** @type {Refusal} */ (await jsonOf(response)).errors ?? [];
  if (error?.extensions?.code !== 'TIMESTAMP_EXPIRED') return NaN;
  return Date.parse(/\d{4}-\d\d-\d\dT[\d:]+Z/.exec(error.message)?.[0] ?? response.headers.get('Date') ?? '');
}

/**
 * A proxy's page counts as an empty answer.
 *
 * @param {Response} response
 * @returns {Promise<unknown>}
 */
function jsonOf(response) {
  const copy = response.clone();
  return copy.json().catch(() => ({}));
}
