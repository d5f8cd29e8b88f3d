import { describeError, execute, fetchAs, urlOf } from './api.js';
import { ExampleValues } from './example-values.js';

/** @import { GraphiQLProps } from 'graphiql' */
/** @import { Credentials, GraphQLResult, Operation } from './api.js' */

/**
 * @typedef {object} FetcherOptions
 * @property {Credentials} credentials
 * @property {string} [tenant]
 * @property {AbortSignal} closed Ends its subscriptions.
 * @property {(response: Response, milliseconds: number) => void} onResponse
 */

/**
 * @typedef {object} Api What differs between the staff's API and a storefront's.
 * @property {(operation: Operation, headers?: Record<string, string>) => ReturnType<typeof execute>} run
 * @property {new (ask: (query: string) => Promise<GraphQLResult>) => Pick<ExampleValues, 'fillIn' | 'rememberFrom'>} Values
 * @property {(operation: Operation, headers?: Record<string, string>) => ReturnType<typeof subscription>} [subscribe]
 * @property {FetcherOptions['onResponse']} onResponse
 */

/** @param {FetcherOptions} options */
export function createStaffFetcher(options) {
  const { credentials, tenant, onResponse } = options;
  return createFetcher({
    run: (operation, headers) => execute(credentials, operation, { tenant, headers }),
    subscribe: (operation, headers) => subscription(operation, headers, options),
    Values: ExampleValues,
    onResponse,
  });
}

/**
 * Makes the function through which GraphiQL runs operations.
 *
 * @param {Api} api
 * @returns {GraphiQLProps['fetcher']}
 */
export function createFetcher({ run, subscribe, Values, onResponse }) {
  const examples = new Values(async (query) => (await run({ query })).result);

  return async (typed, editors) => {
    const headers = /** @type {Record<string, string> | undefined} */ (editors?.headers);
    try {
      const operation = await examples.fillIn(typed);
      if (subscribe && isSubscription(operation, editors?.documentAST)) return subscribe(operation, headers);
      const started = performance.now();
      const { response, result } = await run(operation, headers);
      examples.rememberFrom(result);
      onResponse(response, performance.now() - started);
      return shown(result);
    } catch (error) {
      return failure(error);
    }
  };
}

/**
 * @param {Operation} operation
 * @param {import('graphql').DocumentNode} [document]
 */
function isSubscription({ operationName }, document) {
  const operations = document?.definitions.filter((definition) => 'operation' in definition) ?? [];
  const chosen = operations.find(({ name }) => name?.value === operationName) ?? operations[0];
  return String(chosen?.operation) === 'subscription';
}

/**
 * Each message replaces the last in the result pane, until the stop button is pressed.
 *
 * @param {Operation} operation
 * @param {Record<string, string> | undefined} headers
 * @param {FetcherOptions} options
 */
function subscription({ query, variables, operationName }, headers, { credentials, tenant, closed, onResponse }) {
  /** @param {{ next: (result: object) => void, complete: () => void }} pane */
  const subscribe = (pane) => {
    /** @type {GraphQLResult | undefined} */
    let refusal;
    /** @type {typeof fetch} */
    const fetchFn = async (input, init) => {
      const started = performance.now();
      const response = await fetchAs(credentials)(input, init);
      onResponse(response, performance.now() - started);
      if (response.headers.get('Content-Type')?.includes('json')) {
        /** @type {unknown} */
        const answer = await response.json();
        refusal = /** @type {GraphQLResult} */ (answer);
        throw new Error('The subscription was refused.');
      }
      if (response.ok) pane.next({ listening: 'Each change appears here, until you press the stop button.' });
      return response;
    };
    const client = window.graphqlSse.createClient({ url: urlOf(tenant), headers, fetchFn, retryAttempts: 0 });
    const unsubscribe = () => client.dispose();
    closed.addEventListener('abort', unsubscribe);
    client.subscribe(
      { query, variables, operationName: operationName ?? undefined },
      {
        next: (result) => pane.next(result),
        complete: () => pane.complete(),
        error: (error) => {
          pane.next(refusal ?? failure(error));
          pane.complete();
        },
      },
    );
    return { unsubscribe };
  };
  return /** @type {import('@graphiql/toolkit').Observable<import('graphql').ExecutionResult>} */ (
    /** @type {unknown} */ ({ subscribe })
  );
}

/**
 * GraphiQL would show a thrown error with its stack trace.
 *
 * @param {unknown} error
 */
function failure(error) {
  return shown({ errors: [{ message: describeError(error) }] });
}

/**
 * GraphiQL only prints a result, though its types ask for instances of GraphQLError.
 *
 * @param {GraphQLResult} result
 */
function shown(result) {
  return /** @type {import('graphql').ExecutionResult} */ (result);
}
