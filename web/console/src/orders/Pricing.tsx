// What New order and Edit share around their quote.
import { type KeyboardEvent, type ReactNode, useContext } from 'react';

import { graphql } from '../gql';
import type { PricedFragment } from '../gql/graphql';
import { mistake, type Refusal } from '../kit/failure';
import { ProblemsContext } from '../kit/Form';
import { Facts } from '../kit/parts';
import { Problem } from '../kit/states';
import type { Values } from '../kit/values';
import { t } from '../language';
import { useShop } from '../session/shop';
import { breakdownOf } from './breakdown';
import type { Draft, DraftProps } from './draft';
import type { Quoted } from './quote';

graphql(`
  fragment Priced on Quote {
    items {
      unitPrice
      total
    }
    subtotal
    discount
    voucherDiscount
    extensionDiscounts {
      extension
      label
      amount
    }
    shipping
    tax
    taxIncluded
    total
  }
`);

type Pricing = Quoted<{ quote: PricedFragment }>;

export function checkLines(form: Values, { lines }: Draft): void {
  if (form.checked('scanning'))
    throw mistake(t('A scanned code is still being looked up. Try again when it is in the list.'));
  if (lines.length === 0) throw mistake(t('Add at least one product.'));
}

/** Says whether a fresh quote agrees with the total and the new lines' prices that were shown, and corrects those prices if not. */
export function confirmPrices({ draft, change }: DraftProps, fresh: PricedFragment, shown = fresh): boolean {
  const moved = new Map<string, number>();
  draft.lines.forEach(({ itemId, productId, price, unitPrice = price }, place) => {
    const now = fresh.items[place]?.unitPrice;
    if (!itemId && now !== undefined && now !== unitPrice) moved.set(productId, now);
  });
  if (moved.size === 0) return fresh.total === shown.total;
  change(({ lines }) => ({
    lines: lines.map((line) => {
      const price = moved.get(line.productId);
      return price === undefined ? line : { ...line, price, unitPrice: undefined };
    }),
  }));
  return false;
}

/** The control at which a quote's refusal is shown, if it has one that is always in view. */
const controlOf = (refusal?: Refusal) =>
  /^(?:input\.)?(voucherCode|discount|shipping|tax|shippingMethodId|cashOnDelivery|shippingAddress)$/.exec(
    refusal?.field ?? '',
  )?.[1];

/** Keeps Enter in a field from sending the form around it. A dialog's own form is left alone. */
function ignoreEnter({ key, target, currentTarget, nativeEvent }: KeyboardEvent): void {
  const inField = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  if (key === 'Enter' && inField && currentTarget.contains(target)) nativeEvent.preventDefault();
}

/** Goes around an order's fields, and shows the quote's refusal at its control without waiting for the form to be sent. */
export function PricedFields({
  pricing,
  className,
  children,
}: {
  pricing: Pricing;
  className: string;
  children: ReactNode;
}) {
  // Another field can mend such a refusal, as one more product meets a voucher's minimum.
  const problems = new Map(
    [...useContext(ProblemsContext)].filter(([, refusal]) => !(pricing.data && refusal.code && controlOf(refusal))),
  );
  const refusal = pricing.failure?.refusal;
  const control = controlOf(refusal);
  if (refusal && control) problems.set(control, refusal);
  return (
    <div className={className} onKeyDown={ignoreEnter}>
      <ProblemsContext.Provider value={problems}>{children}</ProblemsContext.Provider>
    </div>
  );
}

export function Breakdown({ pricing: { data, failure, askNow } }: { pricing: Pricing }) {
  const { money } = useShop();
  if (failure && !controlOf(failure.refusal))
    return <Problem failure={failure} retry={() => void askNow().catch(() => undefined)} />;
  return <Facts facts={data ? breakdownOf(data.quote, money) : { [t('Subtotal')]: money(NaN) }} />;
}

export function Total({ pricing }: { pricing: Pricing }) {
  const { money } = useShop();
  return (
    <div role="status">
      <Facts facts={{ [t('Total')]: <span className="large">{money(pricing.data?.quote.total ?? NaN)}</span> }} />
    </div>
  );
}
