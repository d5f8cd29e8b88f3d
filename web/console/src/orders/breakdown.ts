import type { Quote } from '../gql/graphql';
import { t } from '../language';

/** The facts that lead to the total of an order or a quote. An amount of 0 is left out. */
export function breakdownOf(amounts: Omit<Quote, 'items' | '__typename'>, money: (amount: number) => string) {
  const ifAny = (amount: number) => amount !== 0 && money(amount);
  return {
    [t('Subtotal')]: money(amounts.subtotal),
    [t('Discount')]: ifAny(amounts.voucherDiscount - amounts.discount),
    [t('Voucher')]: ifAny(-amounts.voucherDiscount),
    [t('Shipping')]: ifAny(amounts.shipping),
    [t('Tax')]: ifAny(amounts.tax),
    [t('Tax included')]: ifAny(amounts.taxIncluded),
  };
}
