// Fills in $lastOrderId, so that the example tabs run one after another with no copying of ids.

/** @import { GraphQLResult, Operation } from './api.js' */

const declaration = /\$lastOrderId\s*:/;

export class LastOrder {
  /** @type {string | undefined} */
  #id;

  /** @param {GraphQLResult} result */
  rememberFrom(result) {
    const order = /** @type {{ id?: string } | undefined} */ (result.data?.orderCreate);
    this.#id = order?.id ?? this.#id;
  }

  /**
   * @param {Operation} operation
   * @returns {Operation}
   */
  fillIn(operation) {
    if (!declaration.test(operation.query) || operation.variables?.lastOrderId !== undefined) return operation;
    if (!this.#id) throw new Error('Run PlaceOrder first, or set "lastOrderId" under Variables.');
    return { ...operation, variables: { ...operation.variables, lastOrderId: this.#id } };
  }
}
