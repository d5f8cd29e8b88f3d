import type { Shop } from '../session/shop';
import type { Order } from './order';
import { internationalNumber } from './phones';

/** The buyer reads this, so it is in the shop's language and not the console's. */
function message({ number, url, amountDue, cashOnDelivery }: Order, { name, locale }: Shop['tenant']): string {
  const toPay = amountDue > 0 && !cashOnDelivery;
  return locale.startsWith('id')
    ? `Terima kasih sudah memesan di ${name}. ${toPay ? 'Lihat dan bayar' : 'Lihat'} pesanan #${number} di sini:\n${url}`
    : `Thank you for ordering from ${name}. ${toPay ? 'See and pay for' : 'See'} order #${number} here:\n${url}`;
}

function buyersNumber(order: Order, shop: Shop['tenant']): string | undefined {
  // A stranger can type a customer's e-mail address, so a checkout's link goes only to the number that came with it.
  const phone = order.contact?.phone ?? (order.fromStorefront ? null : order.customer?.phone);
  const country = (order.billingAddress ?? order.shippingAddress ?? shop.address)?.country;
  return internationalNumber(phone ?? '', country ? country === 'ID' : shop.currency === 'IDR');
}

/** Without a number, WhatsApp asks whom to send it to. */
export function whatsAppLink(order: Order, shop: Shop['tenant']): string {
  return `https://wa.me/${buyersNumber(order, shop) ?? ''}?text=${encodeURIComponent(message(order, shop))}`;
}
