import type { Quote } from '../gql/graphql';
import { t } from '../language';

type Amounts = Omit<Quote, 'items' | '__typename'>;

/** The part of the discount that a person typed. */
export function ownDiscount({ discount, voucherDiscount, extensionDiscounts }: Amounts): number {
  return extensionDiscounts.reduce((rest, { amount }) => rest - amount, discount - voucherDiscount);
}

/** The facts that lead to the total of an order or a quote. An amount of 0 is left out. */
export function breakdownOf(amounts: Amounts, money: (amount: number) => string) {
  const ifAny = (amount: number) => amount !== 0 && money(amount);
  return {
    [t('Subtotal')]: money(amounts.subtotal),
    [t('Discount')]: ifAny(-ownDiscount(amounts)),
    [t('Voucher')]: ifAny(-amounts.voucherDiscount),
    // With its extension's name, a label cannot take the place of another fact.
    ...Object.fromEntries(
      amounts.extensionDiscounts.map(({ extension, label, amount }) => [`${label} (${extension})`, ifAny(-amount)]),
    ),
    [t('Shipping')]: ifAny(amounts.shipping),
    [t('Tax')]: ifAny(amounts.tax),
    [t('Tax included')]: ifAny(amounts.taxIncluded),
  };
}
