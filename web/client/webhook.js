/**
 * @typedef {object} WebhookEvent
 * @property {string} id The same in every delivery of this event.
 * @property {string} type Such as `order.paid`.
 * @property {string} timestamp When it happened.
 * @property {number} sequence Rises with each of the tenant's events.
 * @property {string} tenantId
 * @property {Record<string, unknown>} data The entity, under its GraphQL field names.
 */

/** A delivery that must not be trusted. */
export class WebhookError extends Error {
  /** @override */
  name = 'WebhookError';
}

const toleranceSeconds = 300;
const utf8 = new TextEncoder();

/**
 * Checks a delivery's Standard Webhooks signature and age, and returns its event.
 *
 * @param {string} secret The endpoint's `whsec_…` secret.
 * @param {Headers | Record<string, string | string[] | undefined>} headers A Fetch request's, or Node's.
 * @param {string | Uint8Array} body As it arrived, not parsed and written again.
 * @returns {Promise<WebhookEvent>}
 * @throws {WebhookError}
 */
export async function verifyWebhook(secret, headers, body) {
  /** @param {string} name */
  const header = (name) => String(find(headers, name) ?? refuse(`The header ${name} is missing.`));

  const timestamp = header('webhook-timestamp');
  const age = Math.abs(Date.now() / 1000 - Number(timestamp));
  if (!(age <= toleranceSeconds)) refuse(`The delivery's time is not within ${toleranceSeconds} seconds of ours.`);

  const text = typeof body === 'string' ? body : new TextDecoder().decode(body);
  const signed = utf8.encode(`${header('webhook-id')}.${timestamp}.${text}`);
  const keyBytes = fromBase64(secret.replace(/^whsec_/, ''));
  const key = await crypto.subtle.importKey('raw', keyBytes, { name: 'HMAC', hash: 'SHA-256' }, false, ['verify']);
  // There are two signatures during a rotation.
  for (const [, signature = ''] of header('webhook-signature').matchAll(/(?:^| )v1,([\dA-Za-z+/]{43}=)/g)) {
    if (await crypto.subtle.verify('HMAC', key, fromBase64(signature), signed)) {
      /** @type {unknown} */
      const event = JSON.parse(text);
      return /** @type {WebhookEvent} */ (event);
    }
  }
  return refuse('No signature matches the body and the secret.');
}

/**
 * @param {Parameters<typeof verifyWebhook>[1]} headers
 * @param {string} name In lower case.
 */
function find(headers, name) {
  const entries = Symbol.iterator in headers ? [...headers] : Object.entries(headers);
  return entries.find(([given]) => given.toLowerCase() === name)?.[1];
}

/**
 * @param {string} reason
 * @returns {never}
 */
function refuse(reason) {
  throw new WebhookError(reason);
}

/** @param {string} text */
function fromBase64(text) {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}
