import { type ComponentProps, createContext, type FormEvent, type ReactNode, useContext, useId, useRef } from 'react';

import { isRepeatClick, useAttempt } from './attempt';
import type { Failure } from './failure';

/** What was typed into a form. */
export interface Values {
  raw: (name: string) => string;
  text: (name: string) => string;
  /** Null for an empty field. */
  optional: (name: string) => string | null;
  checked: (name: string) => boolean;
  all: (name: string) => string[];
  /** Keeps the properties whose fields were edited, so that saving cannot undo someone else's change to the others. */
  edited: <Input extends object>(input: Input) => Partial<Input>;
}

function valuesOf(form: HTMLFormElement): Values {
  const data = new FormData(form);
  const all = (name: string) => data.getAll(name).filter((value) => typeof value === 'string');
  const raw = (name: string) => all(name)[0] ?? '';
  const text = (name: string) => raw(name).trim();
  const isEdited = (name: string) => {
    const field = form.elements.namedItem(name);
    return !(field instanceof HTMLInputElement) || field.value !== field.defaultValue;
  };
  const edited = <Input extends object>(input: Input) =>
    Object.fromEntries(Object.entries(input).filter(([name]) => isEdited(name))) as Partial<Input>;
  return { all, edited, raw, text, optional: (name) => text(name) || null, checked: (name) => data.has(name) };
}

const FailureContext = createContext<Failure | undefined>(undefined);

interface FormProps {
  submit: string;
  danger?: boolean;
  onSubmit: (values: Values) => Promise<unknown>;
  onCancel?: () => void;
  children?: ReactNode;
}

/** A failure shows under the field that it names, or else above the buttons. */
export function Form({ submit, danger, onSubmit, onCancel, children }: FormProps) {
  const form = useRef<HTMLFormElement>(null);
  const { busy, failure, run } = useAttempt();
  const send = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    event.stopPropagation();
    const values = valuesOf(event.currentTarget);
    run(async () => onSubmit(values));
  };
  const shownAtField =
    failure?.field !== undefined && form.current?.elements.namedItem(failure.field) instanceof Element;
  return (
    <form ref={form} onSubmit={send} className="stack">
      <FailureContext.Provider value={failure}>{children}</FailureContext.Provider>
      {failure && !shownAtField && (
        <p role="alert" className="notice danger">
          {failure.message}
        </p>
      )}
      <div className="actions end">
        {onCancel && (
          <button type="button" disabled={busy} onClick={onCancel}>
            Close
          </button>
        )}
        <button
          className={danger ? 'primary danger' : 'primary'}
          aria-disabled={busy}
          onClick={(event) => {
            if (isRepeatClick(event)) event.preventDefault();
          }}
        >
          {submit}
        </button>
      </div>
    </form>
  );
}

interface Labelled {
  label: string;
  name?: string | undefined;
  hint?: string | undefined;
}

interface Control {
  id: string;
  'aria-describedby': string;
  'aria-invalid': boolean;
}

function Frame({ label, name, hint, control }: Labelled & { control: (props: Control) => ReactNode }) {
  const id = useId();
  const failure = useContext(FailureContext);
  const problem = name !== undefined && failure?.field === name ? failure.message : undefined;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {control({ id, 'aria-describedby': `${id}-note`, 'aria-invalid': problem !== undefined })}
      {problem && (
        <small id={`${id}-note`} role="alert" className="problem">
          {problem}
        </small>
      )}
      {hint && !problem && <small id={`${id}-note`}>{hint}</small>}
    </div>
  );
}

export function Field({ label, hint, ...input }: Labelled & ComponentProps<'input'>) {
  return <Frame label={label} hint={hint} name={input.name} control={(props) => <input {...props} {...input} />} />;
}

export function Select({ label, hint, ...select }: Labelled & ComponentProps<'select'>) {
  return <Frame label={label} hint={hint} name={select.name} control={(props) => <select {...props} {...select} />} />;
}

export function Check({ label, ...input }: { label: string } & ComponentProps<'input'>) {
  return (
    <label className="check">
      <input type="checkbox" {...input} /> {label}
    </label>
  );
}
