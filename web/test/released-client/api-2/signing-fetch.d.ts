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
export function createSigningFetch({ key, secret }: SigningKey, options?: SigningOptions): typeof fetch;
/**
 * An API key with its secret, or the key and secret of a session.
 */
export type SigningKey = {
  key: string;
  secret: string;
};
export type SigningOptions = {
  /**
   * Counts the first attempt too: 5 by default, and 1 never retries.
   */
  maxAttempts?: number | undefined;
  /**
   * Sends each signed attempt.
   */
  fetch?: ((request: Request) => Promise<Response>) | undefined;
  /**
   * Gives the present time in RFC 3339.
   */
  timestamp?: (() => string) | undefined;
};
