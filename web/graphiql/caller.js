// Asks the server who a credential belongs to.
import { ApiError, execute } from './api.js';

/** @import { Credentials } from './api.js' */

/**
 * @typedef {{ slug: string, name: string, testMode: boolean }} Tenant
 * @typedef {{ role: string, tenant: Tenant }} Membership
 * @typedef {{ user: { email: string } | null, role: string | null, memberships: Membership[] }} Viewer
 */

/**
 * @typedef {object} Caller
 * @property {Credentials} credentials
 * @property {string} label
 * @property {Membership[]} [memberships] Only a person has them; a key is bound to its tenant.
 * @property {string} [slug] That of a key's tenant.
 */

/**
 * @param {Credentials} credentials
 * @returns {Promise<Caller>}
 */
export async function identify(credentials) {
  const { viewer } = /** @type {{ viewer: Viewer }} */ (
    await ask(credentials, '{ viewer { user { email } role memberships { role tenant { slug name testMode } } } }')
  );
  if (viewer.user) return { credentials, label: viewer.user.email, memberships: viewer.memberships };
  if (!viewer.role) return { credentials, label: 'Operator key' };

  const { tenant } = /** @type {{ tenant: Tenant }} */ (await ask(credentials, '{ tenant { slug name } }'));
  return { credentials, label: `${viewer.role} key of ${tenant.name}`, slug: tenant.slug };
}

/**
 * Tells a credential that has expired or been revoked from a passing failure.
 *
 * @param {unknown} error
 */
export function isRejection(error) {
  const codes = ['UNAUTHORIZED', 'TENANT_UNAUTHORIZED', 'INVALID_SIGNATURE'];
  return error instanceof ApiError && codes.includes(error.code ?? '');
}

/**
 * @param {Credentials} credentials
 * @param {string} query
 */
async function ask(credentials, query) {
  const { result } = await execute(credentials, { query });
  const [error] = result.errors ?? [];
  if (error) throw new ApiError(error.message, error.extensions?.code);
  return result.data;
}
