import { Field, TextArea } from '../kit/fields';
import { t } from '../language';
import { mostOptions, type Option, type PlanProps } from './plan';
import { RemoveButton } from './RowButtons';

export function OptionFields({ plan: { options, kept }, onChange }: PlanProps) {
  const edit = (place: number, option: Option) => onChange({ options: options.with(place, option) });
  const remove = (place: number) =>
    onChange({
      options: options.toSpliced(place, 1),
      kept: kept.map((variant) => ({ ...variant, values: variant.values.toSpliced(place, 1) })),
    });
  return (
    <>
      <div className="options">
        {options.map((option, place) => {
          const name = t('Option {number}', { number: place + 1 });
          return (
            <div key={place} className="stack">
              <Field
                label={name}
                name={`options.${place}`}
                placeholder={[t('Size'), t('Colour')][place]}
                required
                value={option.name}
                onChange={({ target }) => edit(place, { ...option, name: target.value })}
              />
              <TextArea
                label={t('Values of option {number}', { number: place + 1 })}
                name={`values.${place}`}
                hint={t('One on each line.')}
                required
                value={option.values}
                onChange={({ target }) => edit(place, { ...option, values: target.value })}
              />
              <div className="actions">
                <RemoveButton name={name} onRemove={() => remove(place)} />
              </div>
            </div>
          );
        })}
      </div>
      {options.length < mostOptions && (
        <div className="actions">
          <button type="button" onClick={() => onChange({ options: [...options, { name: '', values: '' }] })}>
            {t('Add an option')}
          </button>
          <small>
            {t('An option is what a buyer chooses, such as a size. Each combination of values is a product.')}
          </small>
        </div>
      )}
    </>
  );
}
