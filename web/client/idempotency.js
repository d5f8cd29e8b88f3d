/**
 * Returns the key as it is signed. It may be sent bare or as an RFC 8941 string.
 *
 * @param {Headers} headers
 */
export function idempotencyKeyOf(headers) {
  const sent = headers.get('X-Idempotency-Key') ?? headers.get('Idempotency-Key');
  const quoted = sent?.match(/^"(.*)"$/)?.[1];
  return quoted?.replace(/\\(["\\])/g, '$1') ?? sent ?? undefined;
}

/**
 * Returns a copy of the headers that has `key`, unless the caller has chosen one.
 *
 * @param {ConstructorParameters<typeof Headers>[0]} given
 * @param {string} key
 */
export function withIdempotencyKey(given, key) {
  const headers = new Headers(given);
  if (idempotencyKeyOf(headers) === undefined) headers.set('Idempotency-Key', key);
  return headers;
}
