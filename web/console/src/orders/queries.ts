import { graphql } from '../gql';

// Every change of an order shows in its outline, which has only three fields of each line.
graphql(`
  fragment Outline on Query {
    order(id: $id) {
      id
      number
      imported
      importedNumber
      url
      linkReplacedAt
      fromStorefront
      externalId
      status
      needsAttention
      readyToShip
      cashOnDelivery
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
      voucherCode
      voucherDiscount
      extensionDiscounts {
        extension
        label
        amount
      }
      shipping
      ownShipping
      shippingMethodId
      shippingMethodName
      tax
      taxIncluded
      ownTax
      total
      amountPaid
      amountChargedBack
      openDiscrepancies
      amountRefunded
      amountRefundPending
      amountWaived
      amountDue
      refundDue
      customer {
        id
        name
        email
        phone
        internationalPhone
      }
      internationalPhone
      contact {
        name
        email
        phone
      }
      shippingAddress {
        ...Postal
      }
      billingAddress {
        ...Postal
      }
      project {
        name
      }
      items {
        id
        quantity
        unitPrice
      }
      shipments {
        id
        carrier
        trackingNumber
        createdAt
      }
      returns {
        id
        unsent
        restock
        reason
        amountWaived
        createdAt
      }
      discrepancies {
        ...ListedDiscrepancy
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

export const outlineQuery = graphql(`
  query OrderOutline($id: ID!) {
    ...Outline
  }
`);

export const orderQuery = graphql(`
  query Order($id: ID!) {
    ...Outline
    order(id: $id) {
      items {
        productId
        sku
        name
        requiresShipping
        quantityShipped
        quantityReturned
        quantityWaived
        quantityRefunded
        quantityDropped
        listPrice
        total
        discount
        tax
      }
      shipments {
        lines {
          itemId
          quantity
        }
      }
      returns {
        lines {
          itemId
          quantity
        }
      }
    }
  }
`);
