import { useState } from 'react';

import { mistake } from '../kit/failure';
import { Group } from '../kit/fields';
import type { Values } from '../kit/values';
import { t, term } from '../language';
import { FreshVariants } from './FreshVariants';
import { KeptVariants } from './KeptVariants';
import { OptionFields } from './OptionFields';
import { freshOf, mostVariants, type PlanProps, type Variants, variantsOf } from './plan';
import { ProductPicker } from './ProductPicker';

const tooMany = term('reason', 'VARIANT_COUNT', { most: mostVariants });

const showTheirs = (variants: unknown) =>
  (variants as Variants['variants']).map(({ optionValues }) => optionValues?.join(' / ')).join(', ');

/** A listing's options and variants, for a new listing and for an edit. A form reads them with variantsIn. */
export function VariantFields({ title, listingId, ...props }: PlanProps & { title: string; listingId?: string }) {
  const { plan, onChange } = props;
  const [picking, setPicking] = useState(false);
  const fresh = freshOf(plan, title);
  const fits = plan.kept.length + fresh.length <= mostVariants;
  const leftOut = freshOf({ ...plan, leftOut: [] }, title).length - fresh.length;
  return (
    <>
      <Group label={t('Options')} name="options">
        <div className="stack">
          <OptionFields {...props} />
        </div>
      </Group>
      <Group label={t('Variants')} name="variants" show={showTheirs}>
        <div className="stack">
          {plan.kept.length > 0 && <KeptVariants {...props} />}
          {!fits && <p className="notice warning">{tooMany}</p>}
          {fits && fresh.length > 0 && <FreshVariants {...props} rows={fresh} />}
          <div className="actions">
            <button type="button" aria-expanded={picking} onClick={() => setPicking(!picking)}>
              {t('Use an existing product')}
            </button>
            {leftOut > 0 && (
              <button type="button" onClick={() => onChange({ leftOut: [] })}>
                {t('Add what is left out ({leftOut, number})', { leftOut })}
              </button>
            )}
          </div>
          {picking && (
            <ProductPicker
              listingId={listingId}
              picked={plan.kept.map(({ product }) => product.id)}
              onPick={(product) => onChange({ kept: [...plan.kept, { product, values: fresh[0]?.values ?? [] }] })}
            />
          )}
        </div>
      </Group>
      <input type="hidden" name="plan" value={fits ? JSON.stringify(variantsOf(plan, fresh)) : ''} />
    </>
  );
}

export function variantsIn(form: Values): Variants {
  if (!form.raw('plan')) throw mistake(tooMany, 'variants');
  const planned = JSON.parse(form.raw('plan')) as Variants;
  if (planned.options.length === 0 && planned.variants.length > 1)
    throw mistake(t('Add an option that tells these products apart, or keep only one.'), 'variants');
  return planned;
}
