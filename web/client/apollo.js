import { ApolloLink } from '@apollo/client/link';
import { OperationTypeNode } from 'graphql';

import { withIdempotencyKey } from './idempotency.js';

/**
 * Gives each mutation its idempotency key. Put it before any link that retries: below one, each retry would be
 * a new call of `fetch` with a new key, and so a second order.
 *
 * @type {ApolloLink}
 */
export const idempotencyLink = new ApolloLink((operation, forward) => {
  if (operation.operationType === OperationTypeNode.MUTATION) {
    const { headers } = /** @type {{ headers?: Record<string, string> }} */ (operation.getContext());
    operation.setContext({ headers: Object.fromEntries(withIdempotencyKey(headers, crypto.randomUUID())) });
  }
  return forward(operation);
});
