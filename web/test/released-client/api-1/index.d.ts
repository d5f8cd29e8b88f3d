export { createSigningFetch } from './signing-fetch.js';
export type SigningKey = import('./signing-fetch.js').SigningKey;
export type SigningOptions = import('./signing-fetch.js').SigningOptions;
export type WebhookEvent = import('./webhook.js').WebhookEvent;
export { verifyWebhook, WebhookError } from './webhook.js';
