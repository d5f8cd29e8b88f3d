// What the server told the page, and how to write as the shop does.

/**
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @param {ParentNode} within
 */
export function find(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
export const element = (selector, within) => find(selector, HTMLElement, within);

/** @type {(selector: string) => unknown} */
export const embedded = (selector) => JSON.parse(element(selector).textContent);

/**
 * @typedef {object} Settings
 * @property {string} slug
 * @property {string} home
 * @property {string} uploads What the API's address of an uploaded picture starts with.
 * @property {string} currency
 * @property {string} symbol
 * @property {number} digits
 * @property {Record<string, string>} words
 */
export const settings = /** @type {Settings} */ (embedded('#settings'));

/** @type {(path: string) => URL} An address from the shop's page, under whatever host and prefix served this one. */
export const address = (path) => new URL(settings.home + path, location.href);

/** @type {(key: string, blanks?: Record<string, unknown>) => string} */
export const say = (key, blanks = {}) =>
  (settings.words[key] ?? key).replace(/\{(\w+)\}/g, (_, /** @type {string} */ name) => String(blanks[name]));

/** @type {(amount: number) => string} Writes minor units as the server does. */
export function money(amount) {
  if (amount < 0) return `−${money(-amount)}`;
  const unit = 10 ** settings.digits;
  const digits = settings.currency === 'IDR' && amount % unit === 0 ? 0 : settings.digits;
  const format = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return `${settings.symbol}\u00a0${(amount / unit).toLocaleString(document.documentElement.lang, format)}`;
}

/** @type {(target: Element, text: string) => void} A live region would read out a text that is set again. */
export function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}
