// The cart's page: keeps its prices up to date, and turns it into an order.
import { asRefusal } from './api.js';
import { pendingAttempt, placeOrder, recentOrders, resumeOrder } from './attempt.js';
import { setLineProblem, showLines, showPrices, showRecentOrders } from './cart-view.js';
import { readCart, watchCart } from './cart.js';
import * as fields from './checkout-form.js';
import { address, element, say, write } from './page.js';
import { linesInput, price, refusedLine } from './quote.js';
import { explain } from './refusals.js';
import { watch } from './storage.js';

/** @import { Refusal } from './api.js' */
/** @import { Placed } from './attempt.js' */
/** @import { Priced, Terms } from './quote.js' */

const { form, typed, setProblem } = fields;
const voucherField = 'cart.voucherCode';
const methodField = 'cart.shippingMethodId';
const problem = element('#problem');
const readingTime = 1500;

fields.restoreDraft();
/** @type {Terms} */
let terms = { voucherCode: typed(voucherField), shippingMethodId: fields.draft()[methodField] ?? null };
/** @type {Priced | null} What the buyer sees. */
let shown = null;
let latestPricing = 0;
let sending = false;
let reading = false;

/** Nothing can be changed while an order may be on its way. */
function showLock() {
  const locked = sending || pendingAttempt() !== null;
  for (const part of form.querySelectorAll('.lockable')) part.toggleAttribute('disabled', locked);
  element('#place').setAttribute('aria-disabled', String(sending || reading));
  write(element('#place'), sending ? say('placing') : locked ? say('tryAgain') : say('placeOrder'));
}

/** The second half of a double tap must not agree to a total that the buyer has had no time to read. */
function pauseForReading() {
  reading = true;
  showLock();
  setTimeout(() => {
    reading = false;
    showLock();
  }, readingTime);
}

async function refresh() {
  const turn = ++latestPricing;
  const { lines } = readCart();
  form.hidden = lines.length === 0 && !pendingAttempt();
  element('#empty').hidden = !form.hidden;
  showLines(lines);
  showRecentOrders(recentOrders());
  showLock();
  const priced = await price(lines, terms, fields.destination()).catch(asRefusal);
  if (turn !== latestPricing) return;
  if (priced instanceof Error) {
    shown = null;
    if (!pendingAttempt()) write(problem, explain(priced));
    return;
  }
  shown = priced;
  terms = priced.terms;
  showPrices(priced);
  if (priced.voucherProblem) setProblem(voucherField, priced.voucherProblem);
}

/** @param {Partial<Terms>} changes */
function reprice(changes = {}) {
  terms = { ...terms, ...changes };
  write(problem, '');
  setProblem(methodField, '');
  return refresh();
}

function applyVoucher() {
  setProblem(voucherField, '');
  return reprice({ voucherCode: typed(voucherField) });
}

/** @param {HTMLElement} target */
function pointAt(target) {
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: 'center' });
}

/** @param {Refusal} refusal */
async function showRefusal(refusal) {
  const text = explain(refusal);
  if (pendingAttempt()) {
    write(problem, `${text} ${say('unconfirmed')}`);
    pointAt(problem);
    return;
  }
  const line = refusedLine(refusal, readCart().lines);
  if (refusal.field === voucherField) terms.voucherCode = null;
  await refresh();
  const place = line ? setLineProblem(line.variantId, text) : setProblem(refusal.field, text);
  const general = form.hidden ? element('#warning') : problem;
  if (!place) write(general, text);
  pointAt(place ?? general);
}

/** @param {() => Promise<Placed | null>} order */
async function send(order) {
  sending = true;
  write(problem, '');
  showLock();
  const outcome = await order().catch(asRefusal);
  if (outcome && !(outcome instanceof Error)) {
    fields.forgetDraft();
    location.assign(address(`orders/${outcome.token}`));
    return;
  }
  sending = false;
  if (outcome?.code === 'PRICE_CHANGED') pauseForReading();
  showLock();
  await (outcome ? showRefusal(outcome) : refresh());
}

/** @param {Priced} priced */
function firstObstacle({ quote, refusedLines }) {
  const unfinished = fields.firstUnfinished();
  const [gone] = refusedLines;
  const soldOut = quote?.lines.find(({ variant }) => !variant.available);
  if (gone) return setLineProblem(...gone);
  if (soldOut) return setLineProblem(soldOut.variant.id, say('lineSoldOut'));
  if (unfinished) return unfinished;
  return quote?.requiresShippingMethod && !terms.shippingMethodId
    ? setProblem(methodField, say('SHIPPING_METHOD_NEEDED'))
    : null;
}

async function submit() {
  if (sending || reading) return;
  if (pendingAttempt()) return send(resumeOrder);
  // The buyer has not seen a total, or not one with the code that they typed. A refused code is left out.
  const refusedVoucher = element(`[name="${voucherField}"]`).getAttribute('aria-invalid') === 'true';
  if (!shown || (typed(voucherField) !== shown.terms.voucherCode && !refusedVoucher)) {
    pauseForReading();
    await applyVoucher();
    if (!problem.textContent) write(problem, say('checkTotal'));
    return;
  }
  const obstacle = firstObstacle(shown);
  if (obstacle) {
    pointAt(obstacle);
    return;
  }
  const cart = readCart();
  const shippingAddress = shown.quote?.requiresShipping ? fields.shippingAddress() : null;
  const input = {
    cart: { ...terms, lines: linesInput(cart.lines), shippingAddress },
    contact: fields.contact(),
    expectedTotal: shown.quote?.total,
    cashOnDelivery: !element('#paying').hidden && typed('cashOnDelivery') !== null,
    note: typed('note'),
  };
  return send(() => placeOrder(cart, input));
}

function resume() {
  if (pendingAttempt() && !sending) void send(resumeOrder);
}

form.addEventListener('submit', (event) => {
  event.preventDefault();
  void submit();
});
form.addEventListener('input', ({ target }) => {
  setProblem(/** @type {HTMLInputElement} */ (target).name, '');
  fields.keepDraft();
});
form.addEventListener('change', ({ target }) => {
  const { name } = /** @type {HTMLInputElement} */ (target);
  fields.fitProvinceToCountry();
  if (name === methodField) void reprice({ shippingMethodId: typed(methodField) });
  if (/\.(country|province)$/.test(name)) void reprice();
});
// Enter is how a phone's keyboard moves on, so it must not place an order.
form.addEventListener('keydown', (event) => {
  if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  if (event.target.name === voucherField) void applyVoucher();
  else event.target.dispatchEvent(new Event('change', { bubbles: true }));
});
element('#apply').addEventListener('click', () => void applyVoucher());
addEventListener('online', resume);
addEventListener('pageshow', ({ persisted }) => {
  // The back-forward cache keeps the page as it was when it left for the order's.
  if (persisted) location.reload();
});
watchCart(() => void reprice());
watch('attempt', () => void refresh());
watch('orders', () => showRecentOrders(recentOrders()));

if (!isSecureContext) write(element('#warning'), say('insecure'));
void refresh();
resume();
