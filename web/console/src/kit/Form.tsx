import { createContext, type FormEvent, type ReactNode, useEffect, useRef, useState } from 'react';

import { t } from '../language';
import type { Refusal } from './failure';
import { Why } from './states';
import { problemsOf, type Values, valuesOf } from './values';
import { isRepeatClick, useWork } from './work';

/** A form's problems, by the name of their field. */
export const ProblemsContext = createContext(new Map<string, Refusal>());

export interface FormProps {
  submit: string;
  danger?: boolean;
  /** Shown at the top. While it is there, the form cannot be sent. */
  obstacle?: ReactNode;
  /** Shown next to the buttons. */
  beside?: ReactNode;
  onSubmit: (values: Values) => unknown;
  onCancel?: () => void;
  /** The label of the button that calls onCancel. */
  cancel?: string;
  children?: ReactNode;
}

/**
 * Finds the field that a path such as "input.items.1.quantity" ends with. Without one, the name is empty.
 * The longest name wins, so that "input.address.name" is not taken for a field called "name".
 */
function fieldFor(form: HTMLFormElement | null, path = ''): string {
  const names = [...(form?.querySelectorAll<HTMLElement>('[data-field]') ?? [])].map(({ dataset }) => dataset.field);
  // One control can hold a whole list, while the error names one of its elements.
  const paths = [`.${path}`, `.${path}`.replace(/\.\d+$/, '')];
  const fitting = names.filter((name = '') => paths.some((each) => each.endsWith(`.${name}`)));
  return fitting.sort((a = '', b = '') => b.length - a.length)[0] ?? '';
}

function showFirstProblem(form: HTMLFormElement | null): void {
  const first = form?.querySelector<HTMLElement>('.obstacle, [aria-invalid="true"], .refusal');
  first?.focus({ preventScroll: true });
  first?.scrollIntoView({ block: 'center' });
}

/** A problem shows under the field that it names, or else above the buttons, and is brought into view. */
export function Form({ submit, danger, obstacle, beside, onSubmit, onCancel, cancel, children }: FormProps) {
  const form = useRef<HTMLFormElement>(null);
  const { busy, failure, run } = useWork();
  const [problems, setProblems] = useState(new Map<string, Refusal>());
  const [reports, setReports] = useState(0);
  const report = (found: Refusal[]) => {
    setProblems(new Map(found.map((refusal) => [fieldFor(form.current, refusal.field), refusal])));
    setReports((earlier) => earlier + 1);
  };
  useEffect(() => {
    if (failure) report([failure.refusal]);
  }, [failure]);
  const blocked = Boolean(obstacle);
  useEffect(() => showFirstProblem(form.current), [reports, blocked]);

  const send = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    event.stopPropagation(); // React passes it on to a form that has this one in a dialog
    const [found, values] = [problemsOf(event.currentTarget), valuesOf(event.currentTarget)];
    report(found);
    if (found.length === 0 && !blocked) run(async () => await onSubmit(values));
  };
  const forgetProblem = ({ target }: FormEvent) => {
    const name = (target as HTMLElement).closest<HTMLElement>('[data-field]')?.dataset.field ?? '';
    if (problems.has(name)) setProblems(new Map([...problems].filter(([field]) => field !== name)));
  };
  const general = problems.get('');
  return (
    <form ref={form} onSubmit={send} onChange={forgetProblem} className="stack" noValidate>
      {blocked && (
        <div className="obstacle stack" tabIndex={-1}>
          {obstacle}
        </div>
      )}
      <ProblemsContext.Provider value={problems}>{children}</ProblemsContext.Provider>
      <div className="form-end stack">
        {general && (
          <p role="alert" className="notice danger refusal" tabIndex={-1}>
            <Why refusal={general} />
          </p>
        )}
        <div className="actions end">
          <small role="status">
            {busy && !blocked && <span className="slow">{t('Waiting for the server…')}</span>}
          </small>
          {beside}
          {onCancel && (
            <button type="button" onClick={onCancel}>
              {cancel ?? t('Close')}
            </button>
          )}
          <button
            className={danger ? 'primary danger' : 'primary'}
            aria-disabled={busy || blocked}
            onClick={(event) => {
              if (isRepeatClick(event)) event.preventDefault();
            }}
          >
            {submit}
          </button>
        </div>
      </div>
    </form>
  );
}
