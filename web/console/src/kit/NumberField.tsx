import { useEffect, useRef, useState } from 'react';

import { locale, t } from '../language';
import { useShop } from '../session/shop';
import { Field, type Labelled } from './fields';
import { percent } from './formats';
import { digitsOf, readNumber, toDecimal } from './numbers';

interface Unit {
  digits: number;
  symbols: string[];
  most: number;
  show: (value: number) => string;
}

function useUnit(name: NumberFieldProps['unit']): Unit {
  const { tenant, money, moneySymbols } = useShop();
  return {
    money: { digits: digitsOf(tenant.currency), symbols: moneySymbols, most: Number.MAX_SAFE_INTEGER, show: money },
    // Without separators, so that it can be read in only one way.
    count: { digits: 0, symbols: [], most: 1e9, show: String },
    percent: { digits: 2, symbols: ['%'], most: 10_000, show: percent },
  }[name];
}

interface NumberFieldProps extends Omit<Labelled, 'show'> {
  name: string;
  /** The value is in minor units, pieces or basis points. */
  unit: 'money' | 'count' | 'percent';
  least?: number;
  most?: number;
  /** Lets an empty field stand for 0. */
  optional?: boolean;
  /** Lets the field stay empty where that differs from 0. A form reads it with `optionalNumber`. */
  nullable?: boolean;
  /** With onValue the field follows this. Without, it only starts from it. */
  value?: number | null;
  /** Gets null while the text is not acceptable. */
  onValue?: (value: number | null) => void;
}

interface Verdict {
  value?: number;
  problem?: string;
}

function judge(text: string, unit: Unit, props: NumberFieldProps): Verdict {
  const { optional, nullable, least = 0, most = unit.most } = props;
  if (!text.trim()) return optional || nullable ? { value: 0 } : { problem: t('Fill this in.') };
  const reading = readNumber(text, unit.digits, locale, unit.symbols);
  const range = () => t('Type a number from {least} to {most}.', { least: unit.show(least), most: unit.show(most) });
  if ('value' in reading) {
    if (reading.value < 0 && least >= 0) return { problem: t('This cannot be below zero.') };
    return reading.value < least || reading.value > most ? { problem: range() } : reading;
  }
  const problems = {
    unreadable: () => t('This is not a number.'),
    ambiguous: () =>
      t('This could be thousands or a fraction. For thousands, type {plain}.', {
        plain: text.replace(/[^\d-]|-\s*$/g, ''),
      }),
    decimals: () =>
      t('{digits, plural, =0 {Type a whole number.} other {Type at most # decimals.}}', { digits: unit.digits }),
    size: range,
  };
  return { problem: problems[reading.problem]() };
}

/** The one field for money, counts and percentages. A form reads it with `number`, and is not sent while it has a problem. */
export function NumberField(props: NumberFieldProps) {
  const { label, name, hint, unseenLabel, optional, least = 0, value, onValue } = props;
  const { currency } = useShop().tenant;
  const unit = useUnit(props.unit);
  const written = () =>
    typeof value === 'number' && !(optional && value === 0)
      ? new Intl.NumberFormat(locale, { maximumFractionDigits: unit.digits }).format(toDecimal(value, unit.digits))
      : '';
  const [text, setText] = useState(written);
  const [typed, setTyped] = useState(false);
  // A draft keeps null for text that was refused, and that must not come back as an empty field, which means 0.
  const lost = onValue !== undefined && value === null && !typed;
  const { value: understood, problem }: Verdict = lost
    ? { problem: t('What was typed here could not be read. Type it again.') }
    : judge(text, unit, props);
  const [followed, setFollowed] = useState(value);
  if (onValue && value !== followed) {
    setFollowed(value);
    if (value !== (understood ?? null)) setText(written());
  }

  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.setCustomValidity(problem ?? ''), [problem]);
  const reading = understood === undefined ? undefined : unit.show(understood);
  const echo = reading === undefined ? problem : reading !== text && t('Read as {number}', { number: reading });
  return (
    <Field
      ref={input}
      label={props.unit === 'money' ? `${label} (${currency})` : label}
      {...{ name, unseenLabel }}
      // A phone's keypad for numbers has no minus.
      inputMode={least < 0 ? 'text' : unit.digits ? 'decimal' : 'numeric'}
      aria-required={!optional && !props.nullable}
      placeholder={optional ? '0' : undefined}
      value={text}
      data-number={understood}
      show={(theirs) => unit.show(Number(theirs))}
      hint={
        <>
          <span className="echo">{(lost || text.trim()) && echo}</span> {hint}
        </>
      }
      onChange={({ target }) => {
        setText(target.value);
        setTyped(true);
        onValue?.(judge(target.value, unit, props).value ?? null);
      }}
    />
  );
}
