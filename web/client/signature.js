/**
 * @typedef {object} SignedParts
 * @property {string} method
 * @property {string} target The path, with `?query` exactly as sent.
 * @property {string} timestamp The text of the X-Timestamp header.
 * @property {BufferSource} body The raw bytes; empty when there is no body.
 * @property {string} [idempotencyKey] Without quotes. When given, it is signed as the fifth line.
 */

const utf8 = new TextEncoder();

/** Tells whether WebCrypto is here. Browsers offer it only on HTTPS and on localhost. */
export function canSign() {
  return 'crypto' in globalThis && 'subtle' in crypto;
}

/**
 * Computes the value of the X-Signature header.
 *
 * @param {string} secret
 * @param {SignedParts} parts
 * @returns {Promise<string>}
 */
export async function sign(secret, { method, target, timestamp, body, idempotencyKey }) {
  const bodyHash = toHex(await crypto.subtle.digest('SHA-256', body));
  const lines = [method.toUpperCase(), target, timestamp, bodyHash];
  if (idempotencyKey !== undefined) lines.push(idempotencyKey);

  const algorithm = { name: 'HMAC', hash: 'SHA-256' };
  const key = await crypto.subtle.importKey('raw', utf8.encode(secret), algorithm, false, ['sign']);
  return toHex(await crypto.subtle.sign(algorithm, key, utf8.encode(lines.join('\n'))));
}

/** @param {ArrayBuffer} bytes */
function toHex(bytes) {
  return Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
