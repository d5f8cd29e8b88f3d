// The view of one shop's storefront API, which needs no login.
import { createStorefrontFetch } from '../client/storefront-fetch.js';
import { describeError, post, reach } from './api.js';
import { element } from './dom.js';
import { openEditor } from './editor.js';
import { createFetcher } from './fetcher.js';
import { dataOf } from './fill-in.js';
import { storefrontTabs } from './storefront-examples.js';
import { StorefrontValues } from './storefront-values.js';
import { showResponse } from './workspace.js';

/** @typedef {import('./fetcher.js').Api['run']} Run */

/** Someone who explores the API should see its refusals at once, and the catalog as it is now. */
const storefrontFetch = createStorefrontFetch({
  storage: sessionStorage,
  maxAttempts: 1,
  fetch: (request) => reach(new Request(request, { cache: 'no-cache' })),
});

/** @param {string} slug */
export async function showStorefront(slug) {
  const inPath = encodeURIComponent(slug);
  /** @type {Run} */
  const run = (operation, headers) => post(storefrontFetch, `/shop/${inPath}/graphql`, operation, headers);

  document.title = 'Niaga storefront API explorer';
  element('#workspace .brand span', HTMLElement).textContent = 'Storefront API';
  for (const id of ['#tenant-picker', '#console', '#sign-out']) element(id, HTMLElement).hidden = true;
  const link = element('#other-api', HTMLAnchorElement);
  Object.assign(link, { href: `?tenant=${inPath}`, textContent: 'Staff API', hidden: false });
  element('#workspace', HTMLElement).hidden = false;

  try {
    element('#caller', HTMLElement).textContent = `A guest of ${await nameOfShop(run, slug)}`;
    const fetcher = createFetcher({ run, Values: StorefrontValues, onResponse: showResponse });
    openEditor(() => fetcher, storefrontTabs, `shop/${inPath}/`);
  } catch (error) {
    Object.assign(element('#no-storefront', HTMLElement), { textContent: describeError(error), hidden: false });
  }
}

/**
 * @param {Run} run
 * @param {string} slug
 */
async function nameOfShop(run, slug) {
  const { response, result } = await run({ query: '{ shop { name testMode } }' });
  if (response.status === 404) {
    throw new Error(`No shop “${slug}” has its storefront on. An owner turns it on in the console, under Settings.`);
  }
  const { name, testMode } = /** @type {{ shop: { name: string, testMode: boolean } }} */ (dataOf(result)).shop;
  return `${name} (${testMode ? 'test' : 'live'} shop)`;
}
