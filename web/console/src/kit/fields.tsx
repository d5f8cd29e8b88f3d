import { type ComponentProps, forwardRef, type ReactNode, useContext, useId } from 'react';

import { t } from '../language';
import { ProblemsContext } from './Form';
import { showValue } from './formats';
import { Why } from './states';

export interface Labelled {
  label: string;
  name?: string | undefined;
  hint?: ReactNode;
  /** For a field whose table or heading already says what it is. */
  unseenLabel?: boolean;
  /** Writes a colleague's value for this field. */
  show?: (value: unknown) => string;
}

/** Returns what ties a control to the note under it, and that note: the field's problem, or else its hint. */
function useNote({ name = '', hint, show = (value) => showValue(name, value) }: Omit<Labelled, 'label'>) {
  const id = useId();
  const problems = useContext(ProblemsContext);
  const problem = name ? problems.get(name) : undefined;
  const note = problem ? (
    <small key="problem" id={id} role="alert" className="problem">
      {problem.theirs ? (
        t('A colleague has meanwhile changed this to “{theirs}”. Save again to replace that with yours.', {
          theirs: show(problem.theirs.value),
        })
      ) : (
        <Why refusal={problem} />
      )}
    </small>
  ) : (
    hint && <small id={id}>{hint}</small>
  );
  return { note, ties: { 'aria-describedby': note ? id : undefined, 'aria-invalid': problem !== undefined } };
}

function Frame({ control, ...field }: Labelled & { control: (ties: object) => ReactNode }) {
  const id = useId();
  const { note, ties } = useNote(field);
  return (
    <div className="field" data-field={field.name}>
      <label htmlFor={id} className={field.unseenLabel ? 'unseen' : undefined}>
        {field.label}
      </label>
      {control({ id, ...ties })}
      {note}
    </div>
  );
}

/** Numbers have NumberField. */
type TextType = 'email' | 'password' | 'tel' | 'url' | 'search' | 'date' | 'file';
type FieldProps = Labelled & Omit<ComponentProps<'input'>, 'type' | 'ref'> & { type?: TextType };

export const Field = forwardRef<HTMLInputElement, FieldProps>(({ label, hint, unseenLabel, show, ...input }, ref) => (
  <Frame
    {...{ label, hint, unseenLabel, show, name: input.name }}
    control={(ties) => <input ref={ref} autoComplete="off" {...ties} {...input} />}
  />
));

export function TextArea({ label, hint, ...area }: Labelled & ComponentProps<'textarea'>) {
  return <Frame {...{ label, hint, name: area.name }} control={(ties) => <textarea rows={4} {...ties} {...area} />} />;
}

interface SelectProps extends Labelled, Omit<ComponentProps<'select'>, 'children'> {
  /** Values with their labels. */
  options: readonly (readonly [string, string])[];
}

export function Select({ label, hint, unseenLabel, show, options, ...select }: SelectProps) {
  return (
    <Frame
      {...{ label, hint, unseenLabel, show, name: select.name }}
      control={(ties) => (
        <select {...ties} {...select}>
          {options.map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      )}
    />
  );
}

export function Check({ label, ...input }: { label: string } & ComponentProps<'input'>) {
  const { note, ties } = useNote(input);
  return (
    <div className="field tick" data-field={input.name}>
      <label className="check">
        <input type="checkbox" {...ties} {...input} /> {label}
      </label>
      {note}
    </div>
  );
}

/** Several controls that make one value. */
export function Group({ children, ...field }: Labelled & { children: ReactNode }) {
  const { note, ties } = useNote(field);
  return (
    <fieldset className="field" data-field={field.name} tabIndex={-1} {...ties}>
      <legend>{field.label}</legend>
      {children}
      {note}
    </fieldset>
  );
}
