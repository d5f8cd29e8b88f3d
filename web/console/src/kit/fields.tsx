import { type ComponentProps, useEffect, useRef, useState } from 'react';

import { useShop } from '../session/shop';
import { isDay } from './calendar';
import { Field } from './Form';

export function MoneyField({
  label,
  amount,
  ...field
}: ComponentProps<typeof Field> & { amount?: number | undefined }) {
  const { tenant, moneyText } = useShop();
  const defaultValue = amount === undefined ? undefined : moneyText(amount);
  return (
    <Field
      label={`${label} (${tenant.currency})`}
      inputMode="decimal"
      autoComplete="off"
      defaultValue={defaultValue}
      {...field}
    />
  );
}

const typingPause = 250;

interface SearchProps {
  label: string;
  placeholder?: string;
  value: string;
  onSearch: (words: string) => void;
}

/** Reports its text once the typing pauses. */
export function Search({ label, placeholder, value, onSearch }: SearchProps) {
  const [text, setText] = useState(value);
  const timer = useRef<number>();
  useEffect(
    () => () => {
      clearTimeout(timer.current);
    },
    [],
  );
  return (
    <Field
      label={label}
      placeholder={placeholder}
      type="search"
      value={text}
      onChange={({ target }) => {
        setText(target.value);
        clearTimeout(timer.current);
        timer.current = window.setTimeout(() => {
          onSearch(target.value.trim());
        }, typingPause);
      }}
    />
  );
}

/** Reports a whole day, or an empty text when it is cleared. */
export function DayField({ label, value, onDay }: { label: string; value: string; onDay: (day: string) => void }) {
  return (
    <Field
      label={label}
      type="date"
      defaultValue={value}
      onChange={({ target }) => {
        if (!target.value || isDay(target.value)) onDay(target.value);
      }}
    />
  );
}
