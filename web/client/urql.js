import { makeOperation, mapExchange } from '@urql/core';

import { withIdempotencyKey } from './idempotency.js';

/**
 * Gives each mutation its idempotency key. Put it before any exchange that retries: below one, each retry would be
 * a new call of `fetch` with a new key, and so a second order.
 *
 * @type {import('@urql/core').Exchange}
 */
export const idempotencyExchange = mapExchange({
  onOperation(operation) {
    if (operation.kind !== 'mutation') return operation;
    const key = crypto.randomUUID();
    const given = operation.context.fetchOptions;
    const fetchOptions = () => {
      const options = typeof given === 'function' ? given() : given;
      return { ...options, headers: Object.fromEntries(withIdempotencyKey(options?.headers, key)) };
    };
    return makeOperation(operation.kind, operation, { ...operation.context, fetchOptions });
  },
});
