import { Select } from '../kit/fields';
import { Remarks } from '../kit/parts';
import { Table } from '../kit/Table';
import { t } from '../language';
import { useShop } from '../session/shop';
import { chosenBy, type Kept, keyOf, type PlanProps, valuesOf } from './plan';
import { MoveButtons, RemoveButton } from './RowButtons';

/** The variants whose products exist, each with its option values and its place. */
export function KeptVariants({ plan: { options, kept, leftOut }, onChange }: PlanProps) {
  const { money } = useShop();
  const remove = (variant: Kept) =>
    onChange({
      kept: kept.filter((other) => other !== variant),
      // Otherwise a new product would take its place, which only a listing without options needs.
      leftOut: options.length > 0 ? [...leftOut, keyOf(chosenBy(variant, options))] : leftOut,
    });
  const choices = (variant: Kept) => {
    const [row, values] = [kept.indexOf(variant), chosenBy(variant, options)];
    return options.map((option, place) => (
      <Select
        key={place}
        label={t('{field} of {name}', { field: option.name, name: variant.product.sku })}
        unseenLabel
        // The first one also shows an error about the whole combination.
        name={`variants.${row}.optionValues${place > 0 ? `.${place}` : ''}`}
        required
        options={[['', `${option.name}…`], ...valuesOf(option).map((value) => [value, value] as const)]}
        value={values[place]}
        onChange={({ target }) =>
          onChange({ kept: kept.with(row, { ...variant, values: values.with(place, target.value) }) })
        }
      />
    ));
  };
  return (
    <>
      <h3>{t('Existing products')}</h3>
      <Table
        rows={kept}
        rowKey={({ product }) => product.id}
        empty=""
        columns={[
          {
            title: t('Product'),
            cell: ({ product }) => <Remarks on={product.name} remarks={[`${product.sku}, ${money(product.price)}`]} />,
          },
          options.length > 0 && { title: t('Options'), kind: 'field', cell: choices },
          {
            title: t('Actions'),
            kind: 'buttons',
            cell: (variant) => (
              <>
                <MoveButtons
                  name={variant.product.sku}
                  row={variant}
                  rows={kept}
                  onRows={(rows) => onChange({ kept: rows })}
                />
                <RemoveButton name={variant.product.sku} onRemove={() => remove(variant)} />
              </>
            ),
          },
        ]}
      />
    </>
  );
}
