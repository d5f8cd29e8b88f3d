import { graphql } from '../gql';
import type { OrderQuery } from '../gql/graphql';

export const orderQuery = graphql(`
  query Order($id: ID!) {
    order(id: $id) {
      id
      number
      externalId
      status
      needsAttention
      placedAt
      expiresAt
      note
      trackingNumber
      cancelReason
      statusHistory {
        status
        occurredAt
      }
      subtotal
      discount
      shipping
      tax
      total
      amountPaid
      amountRefunded
      amountRefundPending
      amountDue
      refundDue
      customer {
        id
        name
        email
        phone
      }
      project {
        name
      }
      items {
        id
        productId
        sku
        name
        quantity
        quantityRefunded
        unitPrice
        total
      }
      paymentRequests {
        id
        status
        channel
        total
        fee
        amountReceived
        vaNumber
        billerCode
        qrString
        paymentUrl
        failureReason
        expiresAt
      }
      payments {
        id
        amount
        fee
        channel
        reference
        receivedAt
        reversedAt
      }
      refunds {
        id
        amount
        status
        reason
        manualReference
        failureReason
        createdAt
      }
    }
    paymentChannels {
      code
      gateway
      active
      refundable
    }
  }
`);

export type Order = NonNullable<OrderQuery['order']>;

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
