// What the buyer types at the checkout. A control's name is the one that the API's refusals use.
import { element, find, say, write } from './page.js';
import { keep, recall } from './storage.js';

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

export const form = find('#checkout', HTMLFormElement);

const controls = () => /** @type {Control[]} */ ([...form.querySelectorAll('[name]')]);

/** @type {(control: Control) => control is HTMLInputElement} */
const isRadio = (control) => control.type === 'radio';

/** @type {(name: string) => Control | undefined} This works while the form is locked, as FormData would not. */
const controlOf = (name) =>
  controls().find((control) => control.name === name && !control.hidden && (!isRadio(control) || control.checked));

/** @type {(name: string) => string | null} */
export const typed = (name) => controlOf(name)?.value.trim() || null;

export const contact = () => ({
  name: typed('contact.name'),
  phone: typed('contact.phone'),
  email: typed('contact.email'),
});

/** @type {(part: string) => string | null} */
const addressPart = (part) => typed(`cart.shippingAddress.${part}`);

/** Prices depend only on the country and the province, so a quote need not wait for the rest. */
export const destination = () => ({
  name: '-',
  line1: '-',
  city: '-',
  country: addressPart('country'),
  province: addressPart('province'),
});

export function shippingAddress() {
  const { name, phone } = contact();
  const parts = ['line1', 'line2', 'district', 'city', 'province', 'postalCode', 'country'];
  return { name, phone, ...Object.fromEntries(parts.map((part) => /** @type {const} */ ([part, addressPart(part)]))) };
}

/** Indonesia's provinces are chosen from a list, and any other country's are typed. */
export function fitProvinceToCountry() {
  const listed = addressPart('country') === 'ID';
  Object.assign(element('#listed-province'), { hidden: !listed, disabled: !listed });
  Object.assign(element('#typed-province'), { hidden: listed, disabled: listed });
  element('#province-label').setAttribute('for', listed ? 'listed-province' : 'typed-province');
}

/** The draft ends with the tab, since a phone may be shared. */
export function keepDraft() {
  keep('draft', Object.fromEntries(controls().map(({ name }) => [name, typed(name)])), 'sessionStorage');
}

export const draft = () =>
  /** @type {Record<string, string | null> | null} */ (recall('draft', 'sessionStorage')) ?? {};

export function restoreDraft() {
  const values = draft();
  for (const control of controls()) {
    const value = values[control.name];
    if (!value) continue;
    if (isRadio(control)) control.checked = control.value === value;
    else if (!(control instanceof HTMLSelectElement) || [...control.options].some((option) => option.value === value))
      control.value = value;
  }
  fitProvinceToCountry();
}

export function forgetDraft() {
  keep('draft', null, 'sessionStorage');
  form.reset();
}

/** @type {(name: string, text: string) => HTMLElement | null} Returns what to focus, or null if the form has no such field. */
export function setProblem(name, text) {
  const shownAt = name.replace(/^cart\.shippingAddress\.(name|phone)$/, 'contact.$1');
  const problem = document.getElementById(`${shownAt}-problem`);
  if (!problem) return null;
  write(problem, text);
  const control = controlOf(shownAt);
  if (!control || isRadio(control)) return problem;
  control.setAttribute('aria-invalid', String(text !== ''));
  return control;
}

/** Marks what is missing or misspelt, in the shop's language and not the browser's, and returns the first such field. */
export function firstUnfinished() {
  const unfinished = controls().filter((control) => {
    if (!control.willValidate || isRadio(control) || control.name === 'cart.voucherCode') return false;
    const missing = control.required && control.value.trim() === '';
    const problem = missing ? say('EMPTY') : control.validity.typeMismatch ? say('NOT_AN_EMAIL') : '';
    setProblem(control.name, problem);
    return problem !== '';
  });
  return unfinished[0];
}
