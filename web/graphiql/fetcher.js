import { describeError, execute } from './api.js';
import { LastOrder } from './last-order.js';

/** @import { GraphiQLProps } from 'graphiql' */
/** @import { Credentials, GraphQLResult } from './api.js' */

/**
 * @typedef {object} FetcherOptions
 * @property {Credentials} credentials
 * @property {string} [tenant]
 * @property {(response: Response, milliseconds: number) => void} onResponse
 */

/**
 * Makes the function through which GraphiQL runs operations.
 *
 * @param {FetcherOptions} options
 * @returns {GraphiQLProps['fetcher']}
 */
export function createFetcher({ credentials, tenant, onResponse }) {
  const lastOrder = new LastOrder();

  return async (operation, editors) => {
    const headers = /** @type {Record<string, string> | undefined} */ (editors?.headers);
    const started = performance.now();
    try {
      const { response, result } = await execute(credentials, lastOrder.fillIn(operation), { tenant, headers });
      lastOrder.rememberFrom(result);
      onResponse(response, performance.now() - started);
      return shown(result);
    } catch (error) {
      // GraphiQL would show a thrown error with its stack trace.
      return shown({ errors: [{ message: describeError(error) }] });
    }
  };
}

/**
 * GraphiQL only prints a result, though its types ask for instances of GraphQLError.
 *
 * @param {GraphQLResult} result
 */
function shown(result) {
  return /** @type {import('graphql').ExecutionResult} */ (result);
}
