// What the example tabs of both APIs use to get their variables.

/** @import { GraphQLResult, Operation } from './api.js' */

/**
 * Gives a value to each variable that the operation declares and nobody has set. A source sees the values before it.
 *
 * @param {Operation} operation
 * @param {Record<string, (variables: Record<string, unknown>) => unknown>} sources
 * @returns {Promise<Operation>}
 */
export async function fillIn(operation, sources) {
  for (const [name, source] of Object.entries(sources)) {
    const { query, variables = {} } = operation;
    if (!RegExp(`\\$${name}\\s*:`).test(query) || variables[name] !== undefined) continue;
    operation = { ...operation, variables: { ...variables, [name]: await source(variables) } };
  }
  return operation;
}

/** @param {GraphQLResult} result */
export function dataOf({ data, errors }) {
  if (errors?.[0]) throw new Error(errors[0].message);
  return data;
}

/**
 * @param {string} advice
 * @param {string} name
 * @returns {never}
 */
export function missing(advice, name) {
  throw new Error(`${advice}, or set "${name}" under Variables.`);
}
