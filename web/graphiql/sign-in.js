// The signed-out view: one form for an account and one for an API key.
import { describeError, logIn } from './api.js';
import { element } from './dom.js';

/** @import { Credentials } from './api.js' */

const view = element('#sign-in', HTMLElement);
const message = element('#sign-in-message', HTMLElement);
const useKey = element('#use-key', HTMLInputElement);
const passwordForm = element('#password-form', HTMLFormElement);
const keyForm = element('#key-form', HTMLFormElement);
const email = element('#email', HTMLInputElement);
const password = element('#password', HTMLInputElement);
const key = element('#key', HTMLInputElement);
const secret = element('#secret', HTMLInputElement);

/** @param {(credentials: Credentials) => Promise<void>} enter If it fails, the form shows why. */
export function setUpSignIn(enter) {
  element('#sign-in-method', HTMLElement).addEventListener('change', () => {
    passwordForm.hidden = useKey.checked;
    keyForm.hidden = !useKey.checked;
    message.textContent = '';
  });
  onSubmit(passwordForm, async () => enter(await logIn(email.value, password.value)));
  onSubmit(keyForm, async () => enter(pastedKey()));
}

/** @param {string} [reason] */
export function showSignIn(reason = '') {
  view.hidden = false;
  message.textContent = reason;
  (useKey.checked ? key : email).focus();
}

/** @param {string} reason */
export function refuseSignIn(reason) {
  element('#sign-in-controls', HTMLFieldSetElement).disabled = true;
  showSignIn(reason);
}

export function hideSignIn() {
  view.hidden = true;
  password.value = '';
  secret.value = '';
}

function pastedKey() {
  const pasted = { key: key.value.trim(), secret: secret.value.trim() };
  // The key travels in a header, so a secret pasted in its place must stop here.
  if (!/^pk_[!-~]+$/.test(pasted.key)) throw new Error('A key starts with pk_, and its secret with sk_.');
  return pasted;
}

/**
 * @param {HTMLFormElement} form
 * @param {() => Promise<void>} attempt
 */
function onSubmit(form, attempt) {
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    // Marked busy and not disabled, because disabling a control drops the keyboard's focus.
    if (form.ariaBusy === 'true') return;
    form.ariaBusy = 'true';
    message.textContent = '';
    attempt()
      .catch((/** @type {unknown} */ error) => (message.textContent = describeError(error)))
      .finally(() => (form.ariaBusy = 'false'));
  });
}
