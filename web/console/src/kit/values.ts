import { t } from '../language';
import type { Refusal } from './failure';

/** What was typed into a form. */
export interface Values {
  raw: (name: string) => string;
  text: (name: string) => string;
  /** Null for an empty field. */
  optional: (name: string) => string | null;
  /** What a NumberField understood. */
  number: (name: string) => number;
  optionalNumber: (name: string) => number | null;
  checked: (name: string) => boolean;
  all: (name: string) => string[];
  /** The first few fields, by which a person can tell this form from another. */
  summary: string;
  holdsPassword: boolean;
}

const inputsOf = (form: HTMLFormElement) => [...form.elements].filter((field) => field instanceof HTMLInputElement);

export function valuesOf(form: HTMLFormElement): Values {
  const data = new FormData(form);
  const inputs = inputsOf(form);
  const numbers = new Map(inputs.map(({ name, dataset }) => [name, Number(dataset.number)]));
  const all = (name: string) => data.getAll(name).filter((value) => typeof value === 'string');
  const raw = (name: string) => all(name)[0] ?? '';
  const text = (name: string) => raw(name).trim();
  const number = (name: string) => numbers.get(name) ?? NaN;
  return {
    all,
    raw,
    text,
    optional: (name) => text(name) || null,
    number,
    optionalNumber: (name) => (text(name) ? number(name) : null),
    checked: (name) => data.has(name),
    summary: inputs
      .filter(({ name, type, value }) => name && value && ['text', 'email', 'url'].includes(type))
      .slice(0, 4)
      .map(({ labels, value }) => `${labels?.[0]?.textContent ?? ''}: ${value.slice(0, 60)}`)
      .join(' · '),
    holdsPassword: inputs.some(({ type, value }) => type === 'password' && value),
  };
}

/** The lines of a text that are not blank. */
export const linesIn = (text: string) =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

/** The browser's own checks would speak its language, which need not be the console's, and would let spaces pass. */
export function problemsOf(form: HTMLFormElement): Refusal[] {
  return [...form.elements]
    .filter(
      (field) =>
        field instanceof HTMLInputElement || field instanceof HTMLSelectElement || field instanceof HTMLTextAreaElement,
    )
    .map((field) => ({ field: field.name, text: problemOf(field) }))
    .filter(({ field, text }) => field && text);
}

function problemOf({
  required,
  type,
  value,
  validity,
  validationMessage,
}: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement) {
  if (required && !(type === 'password' ? value : value.trim())) return t('Fill this in.');
  if (validity.customError) return validationMessage;
  if (validity.valid) return undefined;
  if (type === 'email') return t('Type an address such as name@example.com.');
  return type === 'url'
    ? t('Type an address that starts with https://.')
    : t('This is not a value that the field takes.');
}
