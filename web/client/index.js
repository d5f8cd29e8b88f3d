export { createSigningFetch } from './signing-fetch.js';
export { createStorefrontFetch } from './storefront-fetch.js';
export { verifyWebhook, WebhookError } from './webhook.js';

/**
 * @typedef {import('./signing-fetch.js').SigningKey} SigningKey
 * @typedef {import('./signing-fetch.js').SigningOptions} SigningOptions
 * @typedef {import('./storefront-fetch.js').StorefrontOptions} StorefrontOptions
 * @typedef {import('./webhook.js').WebhookEvent} WebhookEvent
 */
