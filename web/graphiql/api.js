// The page's calls to the server.
import { createSigningFetch } from '../client/signing-fetch.js';

/** @import { SigningKey } from '../client/signing-fetch.js' */
/** @import { Session } from '../common/session.js' */

/**
 * @typedef {Session | SigningKey} Credentials
 * @typedef {{ message: string, extensions?: { code?: string } }} GraphQLError
 * @typedef {{ data?: Record<string, unknown> | null, errors?: GraphQLError[] }} GraphQLResult
 * @typedef {{ query: string, operationName?: string | null, variables?: Record<string, unknown> }} Operation
 * @typedef {{ success: true, data: Session } | { success: false, error: { code: string, message: string } }} LoginAnswer
 */

/** An error that the server reported, with one of its codes. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {string} [code]
   */
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

const jsonHeaders = { 'Content-Type': 'application/json', Accept: 'application/json' };

/**
 * @param {string} email
 * @param {string} password
 * @returns {Promise<Session>}
 */
export async function logIn(email, password) {
  const body = JSON.stringify({ email, password });
  const response = await reach(new Request('/auth/login', { method: 'POST', headers: jsonHeaders, body }));
  const answer = /** @type {LoginAnswer} */ (await readJson(response));
  if (!answer.success) throw new ApiError(answer.error.message, answer.error.code);
  return answer.data;
}

/**
 * Signs and sends one operation. GraphQL errors are part of the result.
 *
 * @param {Credentials} credentials
 * @param {Operation} operation
 * @param {{ tenant?: string, headers?: Record<string, string> }} [options]
 */
export function execute(credentials, operation, { tenant, headers } = {}) {
  return post(fetchAs(credentials), urlOf(tenant), operation, headers);
}

/**
 * @param {typeof fetch} send
 * @param {string} url
 * @param {Operation} operation
 * @param {Record<string, string>} [headers]
 */
export async function post(send, url, operation, headers = {}) {
  const allHeaders = new Headers(jsonHeaders);
  for (const [name, value] of Object.entries(headers)) allHeaders.set(name, value);

  const response = await send(url, { method: 'POST', headers: allHeaders, body: JSON.stringify(operation) });
  return { response, result: /** @type {GraphQLResult} */ (await readJson(response)) };
}

/** @param {string} [tenant] */
export function urlOf(tenant) {
  return tenant ? `/graphql?tenant=${encodeURIComponent(tenant)}` : '/graphql';
}

/**
 * Someone who explores the API should see its refusals, and not wait through retries.
 *
 * @param {Credentials} credentials
 */
export function fetchAs(credentials) {
  return createSigningFetch(credentials, { fetch: reach, maxAttempts: 1 });
}

/**
 * Words a failure for the person at the page.
 *
 * @param {unknown} error
 */
export function describeError(error) {
  const message = error instanceof Error ? error.message : String(error);
  return message.charAt(0).toUpperCase() + message.slice(1);
}

/** @param {Request} request */
export async function reach(request) {
  try {
    return await fetch(request);
  } catch (cause) {
    throw new Error('The server could not be reached.', { cause });
  }
}

/**
 * @param {Response} response
 * @returns {Promise<unknown>}
 */
async function readJson(response) {
  if (!response.headers.get('Content-Type')?.includes('json')) throw unexpectedAnswer(response);
  return /** @type {Promise<unknown>} */ (response.json());
}

/** @param {Response} response */
function unexpectedAnswer(response) {
  return new Error(`The server gave an unexpected answer (HTTP ${response.status}).`);
}
