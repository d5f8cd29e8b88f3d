// Words a refusal for a buyer. The API's own messages are for programmers.
import { money, say, settings } from './page.js';

/** @param {import('./api.js').Refusal} refusal */
export function explain({ code, reason, field, details, retryAfter, passing }) {
  const known = [reason, code].find((key) => key in settings.words);
  if (known) {
    const blanks = Object.entries(details).map(
      ([name, value]) => /** @type {const} */ ([name, /amount$/i.test(name) ? money(Number(value)) : value]),
    );
    return say(known, Object.fromEntries(blanks));
  }
  if (code === 'OFFLINE') return say('offline');
  if (code === 'INSECURE') return say('insecure');
  if (code === 'NO_STORAGE') return say('noStorage');
  if (code === 'OUTCOME_UNKNOWN') return say('outcomeUnknown');
  if (passing) return retryAfter > 0 ? say('busyFor', { seconds: retryAfter }) : say('busy');
  if (field === 'cart.voucherCode') return say('voucherRefused');
  if (field === 'cart.shippingMethodId') return say('methodGone');
  if (field === 'channel' || code === 'GATEWAY_REFUSED' || reason.startsWith('CHANNEL_')) return say('channelRefused');
  if (code === 'NOT_FOUND') {
    if (field.startsWith('cart.lines.')) return say('lineGone');
    return field === 'token' ? say('linkEnded') : say('closed');
  }
  return /^(contact\.|cart\.shippingAddress\.|note$)/.test(field) ? say('checkField') : say('failed');
}
