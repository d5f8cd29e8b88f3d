import type { Shop } from '../session/shop';
import type { Order } from './order';

/** The buyer reads this, so it is in the shop's language and not the console's. */
function message({ number, url, amountDue, cashOnDelivery }: Order, { name, locale }: Shop['tenant']): string {
  const toPay = amountDue > 0 && !cashOnDelivery;
  return locale.startsWith('id')
    ? `Terima kasih sudah memesan di ${name}. ${toPay ? 'Lihat dan bayar' : 'Lihat'} pesanan #${number} di sini:\n${url}`
    : `Thank you for ordering from ${name}. ${toPay ? 'See and pay for' : 'See'} order #${number} here:\n${url}`;
}

/** Without a number, WhatsApp asks whom to send it to. */
export function whatsAppLink(order: Order, shop: Shop['tenant']): string {
  return `https://wa.me/${order.internationalPhone?.slice(1) ?? ''}?text=${encodeURIComponent(message(order, shop))}`;
}
