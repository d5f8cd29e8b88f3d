/**
 * Checks a delivery's Standard Webhooks signature and age, and returns its event.
 *
 * @param {string} secret The endpoint's `whsec_…` secret.
 * @param {Headers | Record<string, string | string[] | undefined>} headers A Fetch request's, or Node's.
 * @param {string | Uint8Array} body As it arrived, not parsed and written again.
 * @returns {Promise<WebhookEvent>}
 * @throws {WebhookError}
 */
export function verifyWebhook(
  secret: string,
  headers: Headers | Record<string, string | string[] | undefined>,
  body: string | Uint8Array,
): Promise<WebhookEvent>;
/**
 * @typedef {object} WebhookEvent
 * @property {string} id The same in every delivery of this event.
 * @property {string} type Such as `order.paid`.
 * @property {string} timestamp When it happened.
 * @property {number} sequence Rises with each of the tenant's events.
 * @property {string} tenantId
 * @property {Record<string, unknown>} data The entity, under its GraphQL field names.
 */
/** A delivery that must not be trusted. */
export class WebhookError extends Error {}
export type WebhookEvent = {
  /**
   * The same in every delivery of this event.
   */
  id: string;
  /**
   * Such as `order.paid`.
   */
  type: string;
  /**
   * When it happened.
   */
  timestamp: string;
  /**
   * Rises with each of the tenant's events.
   */
  sequence: number;
  tenantId: string;
  /**
   * The entity, under its GraphQL field names.
   */
  data: Record<string, unknown>;
};
