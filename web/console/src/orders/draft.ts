// An order while it is being entered or edited. A number is null while what is typed for it cannot be read.
import type { AddressInput, OfferedFragment } from '../gql/graphql';
import { addressInput, type Postal } from '../kit/postal';

export interface Line {
  /** Set for a line that a placed order has already. */
  itemId?: string;
  productId: string;
  sku: string;
  name: string;
  optionValues?: string[];
  /** The price that applies without a `unitPrice`. */
  price: number;
  unitPrice?: number | null;
  quantity: number | null;
}

export interface Buyer {
  id: string;
  name: string;
}

export interface Draft {
  lines: Line[];
  buyer: Buyer | null;
  discount: number | null;
  voucherCode: string;
  /** These two are undefined while blank, because even 0 turns off the method's charge or the tax rates. */
  ownShipping?: number | null;
  ownTax?: number | null;
  shippingMethodId: string;
  cashOnDelivery: boolean;
  shippingAddress: Postal | null;
  billingAddress: Postal | null;
  note: string;
}

export interface DraftProps {
  draft: Draft;
  /** A function gets the draft as it is now, which may be newer than what a look-up began with. */
  change: (edits: Partial<Draft> | ((draft: Draft) => Partial<Draft>)) => void;
}

export const emptyDraft: Draft = {
  lines: [],
  buyer: null,
  discount: 0,
  voucherCode: '',
  shippingMethodId: '',
  cashOnDelivery: false,
  shippingAddress: null,
  billingAddress: null,
  note: '',
};

/** A placed order may have several lines of one product. */
export const keyOf = ({ itemId, productId }: Line) => itemId ?? productId;

export function withOneMore(lines: Line[], { id, sku, name, optionValues, price }: OfferedFragment): Line[] {
  const held = lines.find(({ productId }) => productId === id);
  if (!held) return [...lines, { productId: id, sku, name, optionValues, price, quantity: 1 }];
  return lines.map((line) => (line === held ? { ...line, quantity: (line.quantity ?? 0) + 1 } : line));
}

/** What orderCreate and orderEdit both take. */
export function inputOf(draft: Draft) {
  return {
    items: draft.lines.map(({ itemId, productId, quantity, price, unitPrice }) => ({
      ...(itemId ? { itemId } : { productId }),
      quantity: quantity ?? 0,
      unitPrice: unitPrice === price ? undefined : unitPrice,
    })),
    customerId: draft.buyer?.id ?? null,
    discount: draft.discount,
    voucherCode: draft.voucherCode.trim() || null,
    shipping: draft.ownShipping ?? null,
    tax: draft.ownTax ?? null,
    shippingMethodId: draft.shippingMethodId || null,
    cashOnDelivery: draft.cashOnDelivery,
    shippingAddress: draft.shippingAddress && addressInput(draft.shippingAddress),
    billingAddress: draft.billingAddress && addressInput(draft.billingAddress),
    note: draft.note.trim() || null,
  };
}

export const isUnfinished = (address: AddressInput | null) =>
  !!address && !(address.name && address.line1 && address.city);

export const isUnreadable = ({ quantity, unitPrice }: Line) => quantity === null || unitPrice === null;

/** Whether the server can be asked what it comes to. */
export function isReady(draft: Draft): boolean {
  const { items, shippingAddress, billingAddress } = inputOf(draft);
  return (
    items.length > 0 &&
    !draft.lines.some(isUnreadable) &&
    ![draft.discount, draft.ownShipping, draft.ownTax].includes(null) &&
    ![shippingAddress, billingAddress].some(isUnfinished)
  );
}
