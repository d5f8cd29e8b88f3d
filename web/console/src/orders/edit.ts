// What an edit of an order changes, and how it meets a colleague's.
import { useState } from 'react';

import type { OrderEditInput } from '../gql/graphql';
import { postalOf } from '../kit/postal';
import { t } from '../language';
import { ownDiscount } from './breakdown';
import { type Draft, type DraftProps, inputOf } from './draft';
import type { Order } from './order';

function draftOf(order: Order): Draft {
  return {
    lines: order.items.map(({ id, productId, sku, name, unitPrice, quantity }) => ({
      itemId: id,
      productId,
      sku,
      name,
      price: unitPrice,
      quantity,
    })),
    buyer: order.customer ? { id: order.customer.id, name: order.customer.name } : null,
    discount: ownDiscount(order),
    voucherCode: order.voucherCode ?? '',
    ownShipping: order.ownShipping ?? undefined,
    ownTax: order.ownTax ?? undefined,
    shippingMethodId: order.shippingMethodId ?? '',
    cashOnDelivery: order.cashOnDelivery,
    shippingAddress: order.shippingAddress ? postalOf(order.shippingAddress) : null,
    billingAddress: order.billingAddress ? postalOf(order.billingAddress) : null,
    note: order.note ?? '',
  };
}

/** Each part of a draft: its name in the API, and on the screen. */
const parts: Record<keyof Draft, [keyof ReturnType<typeof inputOf>, string]> = {
  lines: ['items', t('Products')],
  buyer: ['customerId', t('Customer')],
  discount: ['discount', t('Discount')],
  voucherCode: ['voucherCode', t('Voucher code')],
  ownShipping: ['shipping', t('Shipping')],
  ownTax: ['tax', t('Tax')],
  shippingMethodId: ['shippingMethodId', t('Shipping method')],
  cashOnDelivery: ['cashOnDelivery', t('Cash on delivery')],
  shippingAddress: ['shippingAddress', t('Shipping address')],
  billingAddress: ['billingAddress', t('Billing address')],
  note: ['note', t('Note')],
};

const differ = (a: unknown, b: unknown) => JSON.stringify(a) !== JSON.stringify(b);

function changedParts(from: Draft, to: Draft): (keyof Draft)[] {
  const [before, after] = [inputOf(from), inputOf(to)];
  return (Object.keys(parts) as (keyof Draft)[]).filter((part) =>
    differ(before[parts[part][0]], after[parts[part][0]]),
  );
}

function changesOf(start: Draft, draft: Draft): OrderEditInput {
  const input = inputOf(draft);
  return Object.fromEntries(changedParts(start, draft).map((part) => [parts[part][0], input[parts[part][0]]]));
}

/** Takes a colleague's changes into my draft. Where both changed the same part, theirs wins and is named. */
function merge(start: Draft, mine: Draft, now: Draft): { merged: Draft; clashes: string[] } {
  const theirs = changedParts(start, now);
  return {
    merged: { ...mine, ...Object.fromEntries(theirs.map((part) => [part, now[part]])) },
    clashes: changedParts(start, mine)
      .filter((part) => theirs.includes(part))
      .map((part) => parts[part][1]),
  };
}

/** A draft of a placed order. It follows a colleague's changes of other parts, and leaves a clash for `catchUp`. */
export function useEdit(order: Order) {
  const [{ start, draft }, setState] = useState(() => ({ start: draftOf(order), draft: draftOf(order) }));
  const [followed, setFollowed] = useState(order);
  if (order !== followed) {
    setFollowed(order);
    const { merged, clashes } = merge(start, draft, draftOf(order));
    if (clashes.length === 0) setState({ start: draftOf(order), draft: merged });
  }
  const change: DraftProps['change'] = (edits) =>
    setState((now) => ({
      ...now,
      draft: { ...now.draft, ...(typeof edits === 'function' ? edits(now.draft) : edits) },
    }));
  /** Returns the names of the parts in which the person's changes gave way. */
  const catchUp = (fresh: Order) => {
    const { merged, clashes } = merge(start, draft, draftOf(fresh));
    setState({ start: draftOf(fresh), draft: merged });
    return clashes;
  };
  return { draft, change, catchUp, input: changesOf(start, draft) };
}
