// Fills in the example tabs' variables, so that they run one after another in any shop, with no copying of ids.
import { dataOf, fillIn, missing } from './fill-in.js';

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

  /** @param {Operation} operation */
  fillIn(operation) {
    return fillIn(operation, {
      lastOrderId: () => this.#lastOrderId ?? missing('Run PlaceOrder first', 'lastOrderId'),
      newSku,
      otherNewSku: newSku,
      skuInStock: () => this.#skuInStock(),
    });
  }

  /** It stays with one product while that lasts, so that a retry has the same body. */
  async #skuInStock() {
    const data = dataOf(await this.#ask('{ products(last: 100, archived: false) { nodes { sku price stock } } }'));
    const { nodes } = /** @type {{ products: { nodes: Product[] } }} */ (data).products;
    const sellable = nodes.filter(({ price, stock }) => price > 0 && stock !== 0).map(({ sku }) => sku);
    this.#sku = sellable.find((sku) => sku === this.#sku) ?? sellable.at(-1);
    return this.#sku ?? missing('No recent product is in stock. Run AddProduct first', 'skuInStock');
  }
}
