// Lists what a shop sells, prices a cart, checks out, and goes to the order's link, where the buyer pays.
import { createStorefrontFetch } from '@niaga/client';

/**
 * @typedef {{ id: string, optionValues: string[], price: number, available: boolean }} Variant
 * @typedef {{ total: number, shippingOptions: { id: string, name: string, price: number }[] }} Quote
 * @typedef {{ listings: { nodes: { title: string, variants: Variant[] }[] }, quote: Quote, checkout: { url: string } }} Data
 * @typedef {{ input: object, idempotencyKey: string }} Offer An order whose total the buyer has been shown.
 */

const api = document.querySelector('meta[name=storefront]')?.getAttribute('content') ?? '';
const storefrontFetch = createStorefrontFetch({ storage: sessionStorage });
const form = /** @type {HTMLFormElement} */ (document.querySelector('form'));
const products = /** @type {HTMLSelectElement} */ (form.querySelector('select'));
const output = /** @type {HTMLOutputElement} */ (form.querySelector('output'));
const button = /** @type {HTMLButtonElement} */ (form.querySelector('button'));

/** @param {number} amount In minor units, of which IDR has two digits. */
const rupiah = (amount) => `Rp ${(amount / 100).toLocaleString('id')}`;

/** @type {Offer | undefined} */
let offer;

/** @type {(query: string, variables?: object, headers?: Record<string, string>) => Promise<Data>} */
async function run(query, variables, headers) {
  const response = await storefrontFetch(api, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', ...headers },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = await response.json();
  if (!errors) return data;
  // After a 429 or a 5xx the order may exist, so the next try must have the same key.
  if (response.ok || response.status === 401) setOffer();
  throw new Error(errors[0].message);
}

async function list() {
  const { listings } = await run('{ listings { nodes { title variants { id optionValues price available } } } }');
  for (const { title, variants } of listings.nodes) {
    for (const { id, optionValues, price, available } of variants) {
      if (available) products.add(new Option(`${[title, ...optionValues].join(' ')}, ${rupiah(price)}`, id));
    }
  }
}

async function showTotal() {
  const { variantId, quantity, name, phone, ...place } = Object.fromEntries(new FormData(form));
  const lines = [{ variantId, quantity: Number(quantity) }];
  const goods = { lines, shippingAddress: { name, ...place, country: 'ID' } };
  const query = 'query ($cart: CartInput!) { quote(cart: $cart) { total shippingOptions { id name price } } }';
  const [cheapest] = (await run(query, { cart: goods })).quote.shippingOptions.sort((a, b) => a.price - b.price);
  const cart = { ...goods, shippingMethodId: cheapest?.id };
  const { total } = (await run(query, { cart })).quote;
  // One key for one offer: pressing again after a lost answer finds the same order.
  setOffer({ input: { cart, contact: { name, phone }, expectedTotal: total }, idempotencyKey: crypto.randomUUID() });
  output.value = `Total: ${rupiah(total)}${cheapest ? `, sent by ${cheapest.name}` : ''}`;
}

/** @param {Offer} accepted */
async function checkOut({ input, idempotencyKey }) {
  const mutation = 'mutation ($input: CheckoutInput!) { checkout(input: $input) { url } }';
  const { checkout } = await run(mutation, { input }, { 'Idempotency-Key': idempotencyKey });
  location.assign(checkout.url);
}

/** @param {Offer} [next] */
function setOffer(next) {
  offer = next;
  output.value = '';
  button.textContent = offer ? 'Place the order' : 'Show the total';
}

/** @param {() => Promise<void>} step The form is locked meanwhile, so that the total is that of what it shows. */
async function attempt(step) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  form.inert = true;
  await step().catch((/** @type {Error} */ error) => {
    // A browser reports a refused origin as it does a network failure.
    const lost = error instanceof TypeError;
    output.value = lost ? `The shop cannot be reached, or has not listed ${location.origin}.` : error.message;
  });
  form.inert = false;
  focused?.focus();
}

form.addEventListener('input', () => setOffer());
form.addEventListener('submit', (event) => {
  event.preventDefault();
  void attempt(() => (offer ? checkOut(offer) : showTotal()));
});
await attempt(list);
