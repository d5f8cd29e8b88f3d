import { BarcodeField } from '../kit/BarcodeField';
import { Check, Field } from '../kit/fields';
import { NumberField } from '../kit/NumberField';
import { type Column, Table } from '../kit/Table';
import { t } from '../language';
import { heaviest } from '../products/ProductFields';
import { TaxRateSelect } from '../settings/TaxRateSelect';
import type { Cells, Fresh, PlanProps } from './plan';
import { RemoveButton } from './RowButtons';

const nameOf = ({ values }: Fresh) => values.join(' / ');

/** What the new products have in common. */
function SharedFields({ plan, onChange, several }: PlanProps & { several: boolean }) {
  return (
    <>
      <div className="fields">
        {several && (
          <NumberField
            label={t('Price of each')}
            name="eachPrice"
            unit="money"
            value={plan.price}
            onValue={(price) => onChange({ price })}
          />
        )}
        <NumberField
          label={t('Weight in grams')}
          name="weightGrams"
          unit="count"
          optional
          most={heaviest}
          value={plan.weightGrams}
          onValue={(weightGrams) => onChange({ weightGrams })}
        />
        <TaxRateSelect
          none={t('The default rate')}
          start={plan.taxRateId}
          onValue={(taxRateId) => onChange({ taxRateId })}
        />
      </div>
      <div className="choices">
        <Check
          label={t('Needs shipping')}
          checked={plan.requiresShipping}
          onChange={({ target }) => onChange({ requiresShipping: target.checked })}
        />
        <Check
          label={t('It never runs out, like a service')}
          checked={plan.untracked}
          onChange={({ target }) => onChange({ untracked: target.checked })}
        />
      </div>
    </>
  );
}

/** The grid of products to make. Each control is named by its path in the input, so that an error shows in its cell. */
export function FreshVariants({ plan, onChange, rows }: PlanProps & { rows: Fresh[] }) {
  const hasOptions = plan.options.length > 0;
  const column = (cell: keyof Cells, title: string): Column<Fresh> => ({
    title,
    kind: 'field',
    cell: (row) => {
      const type = (value: Cells[keyof Cells]) =>
        onChange({ typed: { ...plan.typed, [row.key]: { ...plan.typed[row.key], [cell]: value } } });
      const field = {
        label: hasOptions ? t('{field} of {name}', { field: title, name: nameOf(row) }) : title,
        unseenLabel: true,
        name: `variants.${plan.kept.length + rows.indexOf(row)}.product.${cell}`,
      };
      if (cell === 'price' || cell === 'stock')
        return <NumberField {...field} unit={cell === 'price' ? 'money' : 'count'} value={row[cell]} onValue={type} />;
      const Text = cell === 'barcode' ? BarcodeField : Field;
      return (
        <Text
          {...field}
          className="code"
          required={cell === 'sku'}
          value={row[cell]}
          onChange={({ target }) => type(target.value)}
        />
      );
    },
  });
  return (
    <>
      <h3>{t('New products')}</h3>
      <SharedFields {...{ plan, onChange }} several={rows.length > 1} />
      <div className="grid">
        <Table
          rows={rows}
          rowKey={({ key }) => key}
          empty=""
          columns={[
            hasOptions && { title: t('Variant'), cell: (row) => <b>{nameOf(row)}</b> },
            column('sku', t('SKU')),
            column('price', t('Price')),
            !plan.untracked && column('stock', t('Stock')),
            column('barcode', t('Barcode')),
            hasOptions && {
              title: t('Actions'),
              kind: 'buttons',
              cell: (row) => (
                <RemoveButton name={nameOf(row)} onRemove={() => onChange({ leftOut: [...plan.leftOut, row.key] })} />
              ),
            },
          ]}
        />
      </div>
    </>
  );
}
