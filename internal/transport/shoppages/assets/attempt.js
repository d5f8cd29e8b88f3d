// Places an order at most once, whatever is lost, reloaded or tapped twice.
//
// An attempt is stored before it is sent, and is sent again unchanged until the server says what became of it.
// Its idempotency key is the cart's id, and all tabs share one guest key, so the server too takes a cart only once.
import { Refusal, asRefusal, mutate, newGuest, serverNow } from './api.js';
import { readCart, removeOrdered } from './cart.js';
import { alone, keep, recall } from './storage.js';

/** @import { Guest, Mutation } from './api.js' */
/** @import { Cart } from './cart.js' */
/** @typedef {Mutation & { cart: Cart }} Attempt It keeps its guest key, since an idempotency key holds only under that. */
/** @typedef {{ token: string, number: number }} Placed */

const checkout = 'mutation Checkout($input: CheckoutInput!) { checkout(input: $input) { token number } }';

/** An attempt can be repeated only while its guest key lasts. */
const leastGuestLife = 90 * 60_000;
const ordersKept = 5;

export const pendingAttempt = () => /** @type {Attempt | null} */ (recall('attempt'));

export const recentOrders = () => /** @type {Placed[] | null} */ (recall('orders')) ?? [];

async function sharedGuest() {
  const kept = /** @type {Guest | null} */ (recall('guest'));
  if (kept && Date.parse(kept.expiresAt) - serverNow() > leastGuestLife) return kept;
  const guest = await newGuest();
  keep('guest', guest);
  return guest;
}

/** @type {(attempt: Attempt) => Promise<Placed>} */
async function send(attempt) {
  try {
    const { checkout: placed } = /** @type {{ checkout: Placed }} */ (await mutate(attempt));
    keep('orders', [placed, ...recentOrders().filter(({ token }) => token !== placed.token)].slice(0, ordersKept));
    removeOrdered(attempt.cart);
    keep('attempt', null);
    return placed;
  } catch (error) {
    const { passing, code } = asRefusal(error);
    if (code === 'IDEMPOTENCY_KEY_CONFLICT') removeOrdered(attempt.cart);
    if (!passing) keep('attempt', null);
    if (!['UNAUTHORIZED', 'INVALID_SIGNATURE'].includes(code)) throw error;
    keep('guest', null);
    throw new Refusal({ code: 'OUTCOME_UNKNOWN' });
  }
}

/** Finishes the pending attempt. Null if there is none, as when another tab has just finished it. */
export const resumeOrder = () =>
  alone(async () => {
    const attempt = pendingAttempt();
    return attempt && send(attempt);
  });

/** @type {(cart: Cart, input: object) => Promise<Placed | null>} Null if another tab has just ordered the cart. */
export const placeOrder = (cart, input) =>
  alone(async () => {
    const earlier = pendingAttempt();
    if (earlier) return send(earlier);
    if (readCart().id !== cart.id) return null;
    const body = JSON.stringify({ query: checkout, variables: { input } });
    const attempt = { guest: await sharedGuest(), idempotencyKey: cart.id, body, cart };
    if (!keep('attempt', attempt)) throw new Refusal({ code: 'NO_STORAGE' });
    return send(attempt);
  });
