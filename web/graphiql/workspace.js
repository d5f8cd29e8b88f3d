// The signed-in view: the bar with the tenant picker, GraphiQL, and the status line.
import { element } from './dom.js';
import { closeEditor, openEditor } from './editor.js';
import { createFetcher } from './fetcher.js';

/** @import { Caller, Membership } from './caller.js' */

const view = element('#workspace', HTMLElement);
const tenantSelect = element('#tenant', HTMLSelectElement);
const signOutButton = element('#sign-out', HTMLButtonElement);
const lastResponse = element('#last-response', HTMLElement);

/**
 * @param {Caller} caller
 * @param {{ onSignOut: () => void, onUnauthorized: () => void }} handlers
 */
export function showWorkspace({ credentials, label, memberships }, { onSignOut, onUnauthorized }) {
  /** @type {(response: Response, milliseconds: number) => void} */
  const onResponse = (response, milliseconds) => {
    lastResponse.textContent = describeResponse(response, milliseconds);
    if (response.status === 401) onUnauthorized();
  };
  const openChosenTenant = () => {
    const tenant = tenantSelect.value;
    // In the address, the choice survives a reload and can be bookmarked.
    history.replaceState(null, '', tenant ? `?tenant=${encodeURIComponent(tenant)}` : location.pathname);
    openEditor(createFetcher({ credentials, tenant, onResponse }));
  };

  element('#caller', HTMLElement).textContent = label;
  element('#no-tenant', HTMLElement).hidden = memberships?.length !== 0;
  offerTenants(memberships ?? []);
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
  tenantSelect.replaceChildren(
    ...memberships.map(
      ({ role, tenant }) => new Option(`${tenant.name} (${role})`, tenant.slug, false, tenant.slug === wanted),
    ),
  );
  element('#tenant-picker', HTMLElement).hidden = memberships.length === 0;
}

/**
 * @param {Response} response
 * @param {number} milliseconds
 */
function describeResponse(response, milliseconds) {
  const summary = `HTTP ${response.status} in ${Math.round(milliseconds)} ms`;
  const replayed = response.headers.get('Idempotent-Replayed') === 'true';
  return replayed ? `${summary}, replayed: nothing ran again` : summary;
}
