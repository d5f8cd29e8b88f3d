// The signed-in view: the bar with the tenant picker, GraphiQL, and the status line.
import { element } from './dom.js';
import { closeEditor, openEditor } from './editor.js';
import { keepOnlyFor } from './editor-storage.js';
import { exampleTabs } from './examples.js';
import { createStaffFetcher } from './fetcher.js';

/** @import { Caller, Membership } from './caller.js' */

const view = element('#workspace', HTMLElement);
const tenantSelect = element('#tenant', HTMLSelectElement);
const signOutButton = element('#sign-out', HTMLButtonElement);
const lastResponse = element('#last-response', HTMLElement);

/**
 * @param {Caller} caller
 * @param {{ onSignOut: () => void, onUnauthorized: () => void }} handlers
 */
export function showWorkspace({ credentials, label, memberships, slug }, { onSignOut, onUnauthorized }) {
  /** @type {(response: Response, milliseconds: number) => void} */
  const onResponse = (response, milliseconds) => {
    showResponse(response, milliseconds);
    if (response.status === 401) onUnauthorized();
  };
  const openChosenTenant = () => {
    const tenant = tenantSelect.value;
    // In the address, the choice survives a reload and can be bookmarked.
    history.replaceState(null, '', tenant ? `?tenant=${encodeURIComponent(tenant)}` : location.pathname);
    element('#console', HTMLAnchorElement).href = tenant ? `/console/shops/${encodeURIComponent(tenant)}` : '/console/';
    const shop = slug ?? tenant;
    Object.assign(element('#other-api', HTMLAnchorElement), {
      href: `?shop=${encodeURIComponent(shop)}`,
      hidden: !shop,
    });
    openEditor((closed) => createStaffFetcher({ credentials, tenant, closed, onResponse }), exampleTabs);
  };

  keepOnlyFor(label);
  element('#caller', HTMLElement).textContent = label;
  element('#no-tenant', HTMLElement).hidden = memberships?.length !== 0;
  tenantSelect.replaceChildren();
  element('#tenant-picker', HTMLElement).hidden = !memberships?.length;
  if (memberships?.length) offerTenants(memberships);
  tenantSelect.onchange = openChosenTenant;
  signOutButton.onclick = onSignOut;

  view.hidden = false;
  openChosenTenant();
}

export function hideWorkspace() {
  closeEditor();
  view.hidden = true;
  lastResponse.textContent = '';
}

/** @param {Membership[]} memberships */
function offerTenants(memberships) {
  const wanted = new URLSearchParams(location.search).get('tenant');
  const options = memberships.map(
    ({ role, tenant: { slug, name, testMode } }) =>
      new Option(`${name} (${testMode ? 'test shop, ' : ''}${role})`, slug, false, slug === wanted),
  );
  // As in the console, no shop opens unasked unless it is the only one.
  if (!options.some(({ selected }) => selected) && (wanted ?? memberships.length > 1)) {
    options.unshift(new Option(wanted ? `No access to ${wanted}` : 'Choose a shop', wanted ?? '', false, true));
  }
  tenantSelect.replaceChildren(...options);
}

/**
 * @param {Response} response
 * @param {number} milliseconds
 */
export function showResponse(response, milliseconds) {
  const summary = `HTTP ${response.status} in ${Math.round(milliseconds)} ms`;
  const replayed = response.headers.get('Idempotent-Replayed') === 'true';
  lastResponse.textContent = replayed ? `${summary}, replayed: nothing ran again` : summary;
}
