// Keeps a login across reloads, for as long as the browser tab lives.
// An API key's secret does not expire, so it is never saved.

/** @import { Session } from './api.js' */

const storageKey = 'niaga:session';

/** @param {Session} session */
export function saveSession(session) {
  sessionStorage.setItem(storageKey, JSON.stringify(session));
}

export function savedSession() {
  /** @type {unknown} */
  const session = JSON.parse(sessionStorage.getItem(storageKey) ?? 'null');
  return /** @type {Session | null} */ (session);
}

export function forgetSession() {
  sessionStorage.removeItem(storageKey);
}
