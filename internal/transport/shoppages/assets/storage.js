// What the browser keeps for one shop.
import { address } from './page.js';

/** @typedef {'localStorage' | 'sessionStorage'} Area */

const prefix = `niaga:${address('').pathname}:`;

/** @type {(name: string, area?: Area) => unknown} Null if there is nothing, or nothing that can be read. */
export function recall(name, area = 'localStorage') {
  try {
    return JSON.parse(window[area].getItem(prefix + name) ?? 'null');
  } catch {
    return null;
  }
}

/** @type {(name: string, value: unknown, area?: Area) => boolean} Null forgets. False if storage is blocked or full. */
export function keep(name, value, area = 'localStorage') {
  try {
    if (value === null) window[area].removeItem(prefix + name);
    else window[area].setItem(prefix + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @type {(name: string, react: () => void) => void} Calls when another tab, or a later page, may have changed it. */
export function watch(name, react) {
  addEventListener('storage', ({ key }) => {
    if (key === null || key === prefix + name) react();
  });
  addEventListener('pageshow', ({ persisted }) => {
    if (persisted) react();
  });
}

/** @type {<Result>(work: () => Promise<Result>) => Promise<Result>} Runs in one tab at a time. */
export const alone = async (work) => ('locks' in navigator ? await navigator.locks.request(prefix, work) : work());
