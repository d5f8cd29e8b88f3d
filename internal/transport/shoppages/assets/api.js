// Calls to the storefront API.
import { address, settings } from './page.js';

/** @typedef {{ key: string, secret: string, expiresAt: string }} Guest */
/** @typedef {{ guest: Guest, idempotencyKey: string, body: string }} Mutation All that a retry must repeat. */
/** @typedef {{ code?: string, reason?: string, field?: string, details?: Record<string, unknown> }} Facts */

const patience = 20_000;
const tries = 3;
/** A longer Retry-After, in seconds, is told to the buyer and not waited for. */
const longestWait = 5;
const passingCodes = ['OFFLINE', 'UNAVAILABLE', 'TIMEOUT', 'INTERNAL', 'IDEMPOTENCY_KEY_IN_USE', 'TIMESTAMP_EXPIRED'];

export class Refusal extends Error {
  /** @param {Facts} facts */
  constructor({ code = 'UNAVAILABLE', reason = '', field = '', details = {} }, retryAfter = 0) {
    super(reason || code);
    this.code = code;
    this.reason = reason;
    this.field = field.replace(/^input\./, '');
    this.details = details;
    this.retryAfter = retryAfter;
    /** It says nothing of whether this request, or an earlier copy, has run. */
    this.passing = passingCodes.includes(code) || (code === 'RATE_LIMITED' && !reason);
  }
}

/** @type {(error: unknown) => Refusal} Anything else is a fault of the page, and is thrown on. */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/** A phone's clock may be wrong by hours, and a signature's time must be within minutes of the server's. */
let clockError = 0;
export const serverNow = () => Date.now() - clockError;

/** @type {(path: string, body: string, headers?: Record<string, string>) => Promise<unknown>} */
async function post(path, body, headers) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), patience);
  const request = { method: 'POST', body, headers: { 'Content-Type': 'application/json', ...headers } };
  const response = await fetch(address(path), { ...request, credentials: 'omit', signal: timeout.signal }).catch(() => {
    throw new Refusal({ code: 'OFFLINE' });
  });
  const sent = Date.parse(response.headers.get('Date') ?? '');
  if (sent) clockError = Date.now() - sent;
  /** @type {unknown} */
  const answer = await response.json().catch(() => null);
  const { data, error, errors } = /** @type {{ data?: unknown, error?: Facts, errors?: { extensions?: Facts }[] }} */ (
    answer ?? {}
  );
  if (data && !errors) return data;
  throw new Refusal(errors?.[0]?.extensions ?? error ?? {}, Number(response.headers.get('Retry-After')) || 0);
}

/** @type {(call: () => Promise<unknown>) => Promise<unknown>} */
async function retrying(call) {
  for (let tried = 1; ; tried++) {
    try {
      return await call();
    } catch (error) {
      const { passing, retryAfter } = asRefusal(error);
      if (!passing || tried === tries || retryAfter > longestWait) throw error;
      await new Promise((resolve) => setTimeout(resolve, Math.max(retryAfter * 1000, tried * 400)));
    }
  }
}

/** @type {(query: string, variables: object) => Promise<unknown>} */
export const ask = (query, variables) => retrying(() => post('graphql', JSON.stringify({ query, variables })));

/** @type {(token?: string) => Promise<Guest>} An order's token gets a key even while the storefront is off. */
export async function newGuest(token) {
  if (!isSecureContext) throw new Refusal({ code: 'INSECURE' });
  const body = JSON.stringify({ shop: settings.slug, token });
  return /** @type {Guest} */ (await retrying(() => post('../../auth/guest', body)));
}

/** @type {(text: string) => Uint8Array<ArrayBuffer>} */
const bytes = (text) => new TextEncoder().encode(text);

/** @type {(buffer: ArrayBuffer) => string} */
const hex = (buffer) => Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, '0')).join('');

/** @param {Mutation} mutation */
async function signedHeaders({ guest, idempotencyKey, body }) {
  const timestamp = new Date(serverNow()).toISOString();
  const digest = hex(await crypto.subtle.digest('SHA-256', bytes(body)));
  // The path is the one that the server sees, without a proxy's prefix.
  const lines = ['POST', `/shop/${settings.slug}/graphql`, timestamp, digest, idempotencyKey].join('\n');
  const key = await crypto.subtle.importKey('raw', bytes(guest.secret), { name: 'HMAC', hash: 'SHA-256' }, false, [
    'sign',
  ]);
  const signature = hex(await crypto.subtle.sign('HMAC', key, bytes(lines)));
  return {
    'X-Tenant-Key': guest.key,
    'X-Timestamp': timestamp,
    'X-Signature': signature,
    'Idempotency-Key': idempotencyKey,
  };
}

/** @type {(mutation: Mutation) => Promise<unknown>} */
export const mutate = (mutation) => retrying(async () => post('graphql', mutation.body, await signedHeaders(mutation)));
