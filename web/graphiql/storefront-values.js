// Fills in the variables of a storefront's example tabs.
import { dataOf, fillIn, missing } from './fill-in.js';
import { exampleAddress } from './storefront-examples.js';

/** @import { GraphQLResult, Operation } from './api.js' */
/** @typedef {{ variants: { id: string, available: boolean }[] }} Listing */

export class StorefrontValues {
  /** @type {number | undefined} */
  #total;
  /** @type {string | undefined} */
  #token;
  /** @type {string | undefined} */
  #channel;
  #ask;

  /** @param {(query: string) => Promise<GraphQLResult>} ask */
  constructor(ask) {
    this.#ask = ask;
  }

  /** @param {GraphQLResult} result */
  rememberFrom({ data }) {
    const quote = /** @type {{ total?: number } | undefined} */ (data?.quote);
    const order = /** @type {{ token?: string, channels?: { code?: string }[] } | undefined} */ (data?.checkout);
    this.#total = quote?.total ?? this.#total;
    if (order?.token) [this.#token, this.#channel] = [order.token, order.channels?.[0]?.code];
  }

  /** @param {Operation} operation */
  fillIn(operation) {
    return fillIn(operation, {
      variantId: () => this.#variantOnSale(),
      shippingMethodId: ({ variantId }) => (typeof variantId === 'string' ? this.#methodFor(variantId) : null),
      quotedTotal: () => this.#total ?? missing('Run Quote first', 'quotedTotal'),
      orderToken: () => this.#token ?? missing('Run Checkout first', 'orderToken'),
      firstChannel: () => this.#channel ?? missing('Run Checkout in a shop with a payment channel', 'firstChannel'),
    });
  }

  async #variantOnSale() {
    const data = dataOf(await this.#ask('{ listings { nodes { variants { id available } } } }'));
    const { nodes } = /** @type {{ listings: { nodes: Listing[] } }} */ (data).listings;
    const variant = nodes.flatMap(({ variants }) => variants).find(({ available }) => available);
    return variant?.id ?? missing('Nothing is on sale. Publish a listing first', 'variantId');
  }

  /** @param {string} variantId */
  async #methodFor(variantId) {
    const cart = `{ lines: [{ variantId: ${JSON.stringify(variantId)}, quantity: 1 }], ${exampleAddress} }`;
    const data = dataOf(await this.#ask(`{ quote(cart: ${cart}) { shippingOptions { id } } }`));
    return /** @type {{ quote: { shippingOptions: { id: string }[] } }} */ (data).quote.shippingOptions[0]?.id ?? null;
  }
}
