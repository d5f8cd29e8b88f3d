// Prices the cart, leaving out whatever the server refuses so that the rest still has a total.
import { ask, asRefusal } from './api.js';
import { explain } from './refusals.js';

/** @import { Refusal } from './api.js' */
/** @import { Line } from './cart.js' */
/** @typedef {{ id: string, name: string, price: number, cashOnDelivery: boolean }} Method */
/** @typedef {'subtotal' | 'discount' | 'shipping' | 'tax' | 'total' | 'taxIncluded'} Figure */
/**
 * @typedef {object} QuoteLine
 * @property {{ id: string, available: boolean }} variant
 * @property {string} handle
 * @property {string} name
 * @property {{ url: string } | null} image
 * @property {number} total
 */
/**
 * @typedef {Record<Figure, number> & { lines: QuoteLine[], shippingOptions: Method[] }
 *   & Record<'requiresShipping' | 'requiresShippingMethod', boolean>} Quote
 */
/** @typedef {{ voucherCode: string | null, shippingMethodId: string | null }} Terms */
/**
 * @typedef {object} Priced
 * @property {Quote | null} quote Null if no line is left.
 * @property {Terms} terms Those that the quote has.
 * @property {Map<string, string>} refusedLines Why, by variant.
 * @property {string} voucherProblem
 */

const query = `query Quote($cart: CartInput!) { quote(cart: $cart) {
  lines { variant { id available } handle name image { url } total }
  subtotal discount shipping tax taxIncluded total requiresShipping requiresShippingMethod
  shippingOptions { id name price cashOnDelivery } } }`;

/** @param {Line[]} lines */
export const linesInput = (lines) => lines.map(({ variantId, quantity }) => ({ variantId, quantity }));

/** @type {(refusal: Refusal, lines: Line[]) => Line | undefined} */
export const refusedLine = ({ field }, lines) => lines[Number(/^cart\.lines\.(\d+)/.exec(field)?.[1])];

/** @type {(all: Line[], wanted: Terms, shippingAddress: object) => Promise<Priced>} */
export async function price(all, wanted, shippingAddress) {
  const terms = { ...wanted };
  /** @type {Priced} */
  const priced = { quote: null, terms, refusedLines: new Map(), voucherProblem: '' };
  let mayChooseMethod = true;
  for (;;) {
    const lines = all.filter(({ variantId }) => !priced.refusedLines.has(variantId));
    if (lines.length === 0) return priced;
    try {
      const cart = { ...terms, lines: linesInput(lines), shippingAddress };
      const { quote } = /** @type {{ quote: Quote }} */ (await ask(query, { cart }));
      const [first] = quote.shippingOptions;
      if (terms.shippingMethodId || !first || !mayChooseMethod) return { ...priced, quote };
      terms.shippingMethodId = first.id;
      mayChooseMethod = false;
    } catch (error) {
      const refusal = asRefusal(error);
      const line = refusedLine(refusal, lines);
      if (line) {
        priced.refusedLines.set(line.variantId, explain(refusal));
      } else if (refusal.field === 'cart.voucherCode' && terms.voucherCode) {
        terms.voucherCode = null;
        priced.voucherProblem = explain(refusal);
      } else if (refusal.field === 'cart.shippingMethodId' && terms.shippingMethodId) {
        terms.shippingMethodId = null;
      } else {
        throw error;
      }
    }
  }
}
