import type { OrderQuery } from '../gql/graphql';

export type Order = NonNullable<OrderQuery['order']>;

export type Item = Order['items'][number];

export interface OrderProps {
  order: Order;
  channels: OrderQuery['paymentChannels'];
}

export function isSandbox(channel: string): boolean {
  return channel.startsWith('sandbox_');
}

/** The refund that is due and not yet on its way. */
export function leftToRefund({
  refundDue,
  amountRefundPending,
}: Pick<Order, 'refundDue' | 'amountRefundPending'>): number {
  return Math.max(0, refundDue - amountRefundPending);
}

/** The money that no refund has taken. */
export const heldBy = (order: Order) => order.amountPaid - order.amountRefunded - order.amountRefundPending;

export const isOpen = ({ status }: Order) => status === 'PENDING' || status === 'PAID';

export const hasShipped = ({ items }: Order) => items.some(({ quantityShipped }) => quantityShipped > 0);

export const mayReprice = (order: Order) =>
  isOpen(order) && !order.imported && !hasShipped(order) && order.amountRefunded + order.amountRefundPending === 0;

// Each of these counts units of one line.

export const unsent = (item: Item) => item.quantity - item.quantityShipped - item.quantityDropped;

export const toSend = (item: Item) => (item.requiresShipping ? unsent(item) : 0);

export const returnable = (item: Item) => item.quantityShipped - item.quantityReturned;

export const refundable = (item: Item) => item.quantity - item.quantityRefunded - item.quantityWaived;

/** Those that came back, were paid for, and are not refunded. */
export const awaitingRefund = (item: Item) =>
  item.total > item.discount
    ? Math.max(0, item.quantityReturned - item.quantityWaived - (item.quantityRefunded - item.quantityDropped))
    : 0;
