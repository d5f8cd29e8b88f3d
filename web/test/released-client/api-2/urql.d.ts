/**
 * Gives each mutation its idempotency key. Put it before any exchange that retries: below one, each retry would be
 * a new call of `fetch` with a new key, and so a second order.
 *
 * @type {import('@urql/core').Exchange}
 */
export const idempotencyExchange: import('@urql/core').Exchange;
