// What the variants form holds, and the listing's options and variants that follow from it.
import type { ListedFragment as Listed, ListingQuery, VariantInput } from '../gql/graphql';
import { linesIn } from '../kit/values';

export const mostOptions = 3;
export const mostVariants = 250;
/** Bounds the work of a keystroke when long lists are pasted in. */
const mostCombinations = 10_000;

export interface Option {
  name: string;
  /** One on each line, because a value such as "1,5 kg" may hold a comma. */
  values: string;
}

/** A variant whose product exists. */
export interface Kept {
  product: Listed;
  values: string[];
}

/** A number is null while what is typed cannot be read. */
export interface Cells {
  sku: string;
  barcode: string;
  price?: number | null;
  stock: number | null;
}

/** A variant whose product is to be made. */
export interface Fresh extends Cells {
  key: string;
  name: string;
  values: string[];
}

export interface Plan {
  options: Option[];
  kept: Kept[];
  /** The keys of the combinations that are not sold. */
  leftOut: string[];
  /** What was typed over the suggestions for a new product, by its key. */
  typed: Record<string, Partial<Cells>>;
  // The rest are for every new product.
  price?: number | null;
  weightGrams: number | null;
  taxRateId: string;
  requiresShipping: boolean;
  untracked: boolean;
}

export const emptyPlan: Plan = {
  options: [],
  kept: [],
  leftOut: [],
  typed: {},
  weightGrams: 0,
  taxRateId: '',
  requiresShipping: true,
  untracked: false,
};

const same = (a: string, b = '') => a.toLowerCase() === b.toLowerCase();
const distinct = (values: string[]) =>
  values.filter((value, place) => values.findIndex((other) => same(value, other)) === place);

export const keyOf = (values: string[]) => JSON.stringify(values).toLowerCase();
export const valuesOf = (option: Option) => distinct(linesIn(option.values));

function combinationsOf(options: Option[]): string[][] {
  return options
    .map(valuesOf)
    .reduce<string[][]>(
      (starts, values) =>
        starts.flatMap((start) => values.map((value) => [...start, value])).slice(0, mostCombinations),
      [[]],
    );
}

/** A product's value for each option, which is empty where the option does not have it any more. */
export function chosenBy({ values }: Kept, options: Option[]): string[] {
  return options.map((option, place) => valuesOf(option).find((value) => same(value, values[place])) ?? '');
}

const skuPart = (text: string) => (text.toUpperCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join('-').slice(0, 24);

/** A new product for each combination that has none and is not left out. */
export function freshOf(plan: Plan, title: string): Fresh[] {
  const taken = new Set([...plan.leftOut, ...plan.kept.map((variant) => keyOf(chosenBy(variant, plan.options)))]);
  return combinationsOf(plan.options)
    .filter((values) => !taken.has(keyOf(values)))
    .map((values) => ({
      key: keyOf(values),
      name: values.length > 0 ? `${title.trim()} (${values.join(', ')})` : title.trim(),
      values,
      sku: [title, ...values].map(skuPart).filter(Boolean).join('-'),
      barcode: '',
      price: plan.price ?? undefined,
      stock: 0,
      ...plan.typed[keyOf(values)],
    }));
}

export interface Variants {
  options: string[];
  variants: VariantInput[];
}

export function variantsOf(plan: Plan, fresh: Fresh[]): Variants {
  const { options, kept, weightGrams, taxRateId, requiresShipping, untracked } = plan;
  const shared = {
    requiresShipping,
    weightGrams: weightGrams === 0 ? null : weightGrams,
    taxRateId: taxRateId || null,
  };
  return {
    options: options.map(({ name }) => name.trim()),
    variants: [
      ...kept.map((variant) => ({ productId: variant.product.id, optionValues: chosenBy(variant, options) })),
      ...fresh.map(({ name, sku, barcode, price, stock, values }) => ({
        product: {
          ...shared,
          name,
          sku,
          barcode: barcode.trim() || null,
          price: price ?? NaN,
          stock: untracked ? null : stock,
        },
        optionValues: values,
      })),
    ],
  };
}

/** The plan that changes nothing. A product that is added starts like the listing's first. */
export function planOf({ options: names, variants }: NonNullable<ListingQuery['listing']>): Plan {
  const options = names.map((name, place) => ({
    name,
    values: distinct(variants.map(({ optionValues }) => optionValues[place] ?? '')).join('\n'),
  }));
  const sold = new Set(variants.map(({ optionValues }) => keyOf(optionValues)));
  const [first] = variants;
  return {
    options,
    kept: variants.map((product) => ({ product, values: product.optionValues })),
    leftOut: combinationsOf(options)
      .map(keyOf)
      .filter((key) => !sold.has(key)),
    typed: {},
    price: first?.price,
    weightGrams: first?.weightGrams ?? 0,
    taxRateId: first?.taxRate?.archived ? '' : (first?.taxRateId ?? ''),
    requiresShipping: first?.requiresShipping ?? true,
    untracked: first?.stock === null,
  };
}

export interface PlanProps {
  plan: Plan;
  onChange: (edits: Partial<Plan>) => void;
}
