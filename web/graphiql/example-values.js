// Fills in the example tabs' variables, so that they run one after another in any shop, with no copying of ids.

/** @import { GraphQLResult, Operation } from './api.js' */
/** @typedef {{ sku: string, price: number, stock: number | null }} Product */

const newSku = () => `SAMPLE-${crypto.randomUUID().slice(0, 8)}`;

export class ExampleValues {
  /** @type {string | undefined} */
  #lastOrderId;
  /** @type {string | undefined} */
  #sku;
  #ask;

  /** @param {(query: string) => Promise<GraphQLResult>} ask */
  constructor(ask) {
    this.#ask = ask;
  }

  /** @param {GraphQLResult} result */
  rememberFrom(result) {
    const order = /** @type {{ id?: string } | undefined} */ (result.data?.orderCreate);
    this.#lastOrderId = order?.id ?? this.#lastOrderId;
  }

  /**
   * @param {Operation} operation
   * @returns {Promise<Operation>}
   */
  async fillIn(operation) {
    const sources = {
      lastOrderId: () => this.#lastOrderId ?? missing('Run PlaceOrder first', 'lastOrderId'),
      newSku,
      otherNewSku: newSku,
      skuInStock: () => this.#skuInStock(),
    };
    for (const [name, source] of Object.entries(sources)) {
      if (!RegExp(`\\$${name}\\s*:`).test(operation.query) || operation.variables?.[name] !== undefined) continue;
      operation = { ...operation, variables: { ...operation.variables, [name]: await source() } };
    }
    return operation;
  }

  /** It stays with one product while that lasts, so that a retry has the same body. */
  async #skuInStock() {
    const { data, errors } = await this.#ask('{ products(last: 100, archived: false) { nodes { sku price stock } } }');
    if (errors?.[0]) throw new Error(errors[0].message);
    const { nodes } = /** @type {{ products: { nodes: Product[] } }} */ (data).products;
    const sellable = nodes.filter(({ price, stock }) => price > 0 && stock !== 0).map(({ sku }) => sku);
    this.#sku = sellable.find((sku) => sku === this.#sku) ?? sellable.at(-1);
    return this.#sku ?? missing('No recent product is in stock. Run AddProduct first', 'skuInStock');
  }
}

/**
 * @param {string} advice
 * @param {string} name
 * @returns {never}
 */
function missing(advice, name) {
  throw new Error(`${advice}, or set "${name}" under Variables.`);
}
