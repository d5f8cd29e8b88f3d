// Where GraphiQL keeps its tabs and history. Variables can hold customers' data
// or a gateway's credentials, so they go to sessionStorage, which ends with the
// browser tab, and never to localStorage.
import { editorPrefix as prefix, forgetTypedQueries } from '../common/session.js';

/** @typedef {{ query: string | null, variables: string | null }} Tab */

const typistKey = 'niaga:typist';
const historyKeys = [`${prefix}queries`, `${prefix}favorites`];

/**
 * GraphiQL saves after a pause, which must not bring back what signing out has removed.
 *
 * @param {AbortSignal} closed
 * @param {string} folder Goes after the prefix, so that signing out clears every folder.
 */
export function storageUntil(closed, folder) {
  const base = prefix + folder;
  /** @param {string} key */
  const filed = (key) => base + key.slice(prefix.length);
  const ownKeys = () =>
    Object.keys(sessionStorage).filter((key) => key.startsWith(base) && !key.includes('/', base.length));
  return {
    /** @param {string} key */
    getItem(key) {
      // GraphiQL saves the editors' text apart from its tabs, and opens a stray
      // tab at start-up when the two differ, as they do until the first edit.
      if (key === `${prefix}query`) return activeTab(base)?.query ?? null;
      if (key === `${prefix}variables`) return activeTab(base)?.variables ?? null;
      return sessionStorage.getItem(filed(key));
    },

    /**
     * @param {string} key
     * @param {string} value
     */
    setItem(key, value) {
      if (!closed.aborted)
        sessionStorage.setItem(filed(key), historyKeys.includes(key) ? withoutHeaders(value) : value);
    },

    /** @param {string} key */
    removeItem(key) {
      sessionStorage.removeItem(filed(key));
    },

    clear() {
      for (const key of ownKeys()) sessionStorage.removeItem(key);
    },

    get length() {
      return ownKeys().length;
    },
  };
}

/**
 * What was typed outlives an expired session, but only for whoever typed it.
 *
 * @param {string} caller
 */
export function keepOnlyFor(caller) {
  if ((sessionStorage.getItem(typistKey) ?? caller) !== caller) forgetTypedQueries();
  sessionStorage.setItem(typistKey, caller);
}

/** @param {string} base */
function activeTab(base) {
  /** @type {unknown} */
  const parsed = JSON.parse(sessionStorage.getItem(`${base}tabState`) ?? 'null');
  const state = /** @type {{ tabs: Tab[], activeTabIndex: number } | null} */ (parsed);
  return state?.tabs[state.activeTabIndex];
}

/**
 * GraphiQL's history records typed headers even when it is told not to persist them.
 *
 * @param {string} history
 */
function withoutHeaders(history) {
  return JSON.stringify(JSON.parse(history), (name, /** @type {unknown} */ value) =>
    name === 'headers' ? undefined : value,
  );
}
