import { useEffect, useRef, useState } from 'react';

import { t } from '../language';
import { useFilter } from './address';
import { isDay } from './calendar';
import { Check, Field, Select } from './fields';

const typingPause = 250;

interface SearchProps {
  label?: string;
  value: string;
  onSearch: (words: string) => void;
  /** Gets the text at once. Unless it returns true, the text stays. */
  onEnter?: (words: string) => Promise<boolean>;
}

/** Reports its text once the typing pauses. */
export function Search({ label = t('Search'), value, onSearch, onEnter }: SearchProps) {
  const [text, setText] = useState(value);
  const timer = useRef<number>();
  useEffect(() => () => clearTimeout(timer.current), []);
  const type = (next: string) => {
    setText(next);
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => onSearch(next.trim()), typingPause);
  };
  // Emptied first, because a scanner types the next code without waiting.
  const enter = async () => {
    if (!onEnter || !text.trim()) return;
    type('');
    if (!(await onEnter(text.trim()).catch(() => false))) type(text);
  };
  return (
    <Field
      label={label}
      type="search"
      value={text}
      onChange={({ target }) => type(target.value)}
      onKeyDown={(event) => {
        if (event.key !== 'Enter') return;
        event.preventDefault(); // it would send a form around the search
        void enter();
      }}
    />
  );
}

// The rest each keep one parameter of the address.

function DayFilter({ label, name }: { label: string; name: string }) {
  const [day, setDay] = useFilter(name);
  return (
    <Field
      label={label}
      type="date"
      defaultValue={day}
      onChange={({ target }) => {
        if (!target.value || isDay(target.value)) setDay(target.value);
      }}
    />
  );
}

export function DayFilters() {
  return (
    <>
      <DayFilter label={t('From')} name="from" />
      <DayFilter label={t('To')} name="to" />
    </>
  );
}

export function ChoiceFilter({ label, name, options }: { label: string; name: string; options: [string, string][] }) {
  const [value, setValue] = useFilter(name);
  return (
    <Select
      label={label}
      options={[['', t('Any')], ...options]}
      value={value}
      onChange={({ target }) => setValue(target.value)}
    />
  );
}

export function CheckFilter({ label, name }: { label: string; name: string }) {
  const [value, setValue] = useFilter(name);
  return (
    <Check label={label} checked={value !== ''} onChange={({ target }) => setValue(target.checked ? 'true' : '')} />
  );
}
