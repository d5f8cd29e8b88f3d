export { createSigningFetch } from './signing-fetch.js';
export { createStorefrontFetch } from './storefront-fetch.js';
export type SigningKey = import('./signing-fetch.js').SigningKey;
export type SigningOptions = import('./signing-fetch.js').SigningOptions;
export type StorefrontOptions = import('./storefront-fetch.js').StorefrontOptions;
export type WebhookEvent = import('./webhook.js').WebhookEvent;
export { verifyWebhook, WebhookError } from './webhook.js';
