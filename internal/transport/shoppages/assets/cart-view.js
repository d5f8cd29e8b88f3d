// Shows the cart's lines, its shipping choices and its totals.
import { setLine } from './cart.js';
import { typed } from './checkout-form.js';
import { address, element, find, money, say, settings, write } from './page.js';
import { stepper } from './stepper.js';

/** @import { Line } from './cart.js' */
/** @import { Figure, Priced, Quote, QuoteLine } from './quote.js' */

/**
 * Gives a list one child for each key. Those that stay are not made again, so that they keep the focus.
 *
 * @param {string} selector
 * @param {string[]} keys
 * @param {(key: string) => HTMLElement} make
 */
function rowsFor(selector, keys, make) {
  const list = element(selector);
  const old = /** @type {HTMLElement[]} */ ([...list.children]);
  for (const row of old) if (!keys.includes(row.dataset.key ?? '')) row.remove();
  return keys.map((key, i) => {
    const row = old.find(({ dataset }) => dataset.key === key) ?? make(key);
    row.dataset.key = key;
    if (list.children[i] !== row) list.insertBefore(row, list.children[i] ?? null);
    return row;
  });
}

/** @type {(template: string) => HTMLElement} */
const copyOf = (template) => element('*', document.importNode(find(template, HTMLTemplateElement).content, true));

/** @param {string} variantId */
function newLine(variantId) {
  const row = copyOf('#line');
  /** @param {number} quantity */
  const change = (quantity) => setLine({ variantId, quantity, name: element('a', row).textContent });
  stepper(row, change);
  element('.link', row).addEventListener('click', () => {
    change(0);
    element('h1').focus();
  });
  return row;
}

/** @type {(variantId: string) => HTMLElement} */
const rowOf = (variantId) => element(`#lines [data-key="${CSS.escape(variantId)}"]`);

/** @type {(row: HTMLElement, name: string) => void} */
function nameRow(row, name) {
  write(element('a', row), name);
  write(element('.initial', row), /[\p{L}\p{N}]/u.exec(name)?.[0].toUpperCase() ?? '');
  element('[role=group]', row).setAttribute('aria-label', name);
}

/** @param {Line[]} lines */
export function showLines(lines) {
  rowsFor(
    '#lines',
    lines.map(({ variantId }) => variantId),
    newLine,
  );
  for (const { variantId, quantity, name } of lines) {
    const row = rowOf(variantId);
    if (!element('a', row).textContent) nameRow(row, name);
    find('input', HTMLInputElement, row).valueAsNumber = quantity;
  }
}

/** @type {(variantId: string, text: string) => HTMLElement} */
export function setLineProblem(variantId, text) {
  const problem = element('.problem', rowOf(variantId));
  write(problem, text);
  return problem;
}

/** @param {QuoteLine} line */
function showLinePrice({ variant, handle, name, image, total }) {
  const row = rowOf(variant.id);
  nameRow(row, name);
  find('a', HTMLAnchorElement, row).href = address(`listings/${encodeURIComponent(handle)}`).href;
  write(element('strong', row), money(total));
  setLineProblem(variant.id, variant.available ? '' : say('lineSoldOut'));
  if (!image) return;
  const uploaded = image.url.startsWith(settings.uploads);
  const src = uploaded ? address(`../../images/${image.url.slice(settings.uploads.length)}?width=320`).href : image.url;
  Object.assign(element('img', row), { src, hidden: false });
}

/** @type {(quote: Quote, chosen: string | null) => void} */
function showShipping({ requiresShipping, requiresShippingMethod, shippingOptions }, chosen) {
  Object.assign(element('#address'), { hidden: !requiresShipping, disabled: !requiresShipping });
  element('#shipping').hidden = !requiresShippingMethod;
  const rows = rowsFor(
    '#methods',
    shippingOptions.map(({ id }) => id),
    () => copyOf('#method'),
  );
  shippingOptions.forEach(({ id, name, price }, i) => {
    Object.assign(element('input', rows[i]), { value: id, checked: id === chosen });
    write(element('span', rows[i]), name);
    write(element('strong', rows[i]), price > 0 ? money(price) : say('free'));
  });
  const why = typed('cart.shippingAddress.province') ? say('notServed') : say('provinceFirst');
  write(element('#no-methods'), shippingOptions.length > 0 ? '' : why);
  const takesCash = shippingOptions.some(({ id, cashOnDelivery }) => id === chosen && cashOnDelivery);
  Object.assign(element('#paying'), { hidden: !takesCash, disabled: !takesCash });
}

/** @param {Priced} priced */
export function showPrices({ quote, terms, refusedLines }) {
  for (const [variantId, why] of refusedLines) {
    setLineProblem(variantId, why);
    write(element('strong', rowOf(variantId)), '');
  }
  for (const row of element('#figures').querySelectorAll('div')) {
    const figure = /** @type {Figure} */ (row.dataset.figure);
    const amount = quote?.[figure] ?? 0;
    row.hidden = amount === 0 && figure !== 'total';
    write(element('dd', row), money(figure === 'discount' ? -amount : amount));
  }
  write(
    element('#voucher-applied'),
    terms.voucherCode ? say('voucherApplied', { code: terms.voucherCode.toUpperCase() }) : '',
  );
  quote?.lines.forEach(showLinePrice);
  if (quote) showShipping(quote, terms.shippingMethodId);
}

/** @param {import('./attempt.js').Placed[]} orders */
export function showRecentOrders(orders) {
  element('#recent').hidden = orders.length === 0;
  const links = orders.map(({ token, number }) =>
    Object.assign(document.createElement('a'), {
      className: 'choice',
      href: address(`orders/${encodeURIComponent(token)}`).href,
      textContent: say('orderNumber', { number }),
    }),
  );
  element('#recent .choices').replaceChildren(...links);
}
