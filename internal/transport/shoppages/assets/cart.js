// The cart, which all of a shop's tabs share. It holds no prices.
import { keep, recall, watch } from './storage.js';

/** @typedef {{ variantId: string, quantity: number, name: string }} Line The name is for when it is no longer sold. */
/** @typedef {{ id: string, lines: Line[] }} Cart The id is the idempotency key of its checkout. */

export const maxLines = 100;
export const maxQuantity = 1000;

const changes = new EventTarget();

/** Unlike crypto.randomUUID, this also works on plain HTTP. */
export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

/** @returns {Cart} */
export function readCart() {
  const cart = /** @type {Cart | null} */ (recall('cart'));
  return cart && Array.isArray(cart.lines) ? cart : { id: randomId(), lines: [] };
}

/** @param {Cart} cart */
function save({ id, lines }) {
  const left = lines.filter(({ quantity }) => quantity > 0);
  const kept = keep('cart', left.length > 0 ? { id, lines: left } : null);
  changes.dispatchEvent(new Event('change'));
  return kept;
}

/** @type {(lines: Line[], variantId: string) => number} */
export const quantityIn = (lines, variantId) => lines.find((line) => line.variantId === variantId)?.quantity ?? 0;

/** @type {(line: Line) => boolean} Adds, changes or at 0 removes a line. False if the browser keeps nothing. */
export function setLine(line) {
  const cart = readCart();
  const place = cart.lines.findIndex(({ variantId }) => variantId === line.variantId);
  cart.lines[place < 0 ? cart.lines.length : place] = { ...line, quantity: Math.min(line.quantity, maxQuantity) };
  return save(cart);
}

/** @param {Cart} ordered What another tab has added since is left, as a new cart. */
export function removeOrdered(ordered) {
  const { id, lines } = readCart();
  if (id !== ordered.id) return;
  const left = lines.map((line) => ({ ...line, quantity: line.quantity - quantityIn(ordered.lines, line.variantId) }));
  save({ id: randomId(), lines: left });
}

/** @param {() => void} react */
export function watchCart(react) {
  changes.addEventListener('change', react);
  watch('cart', react);
}
