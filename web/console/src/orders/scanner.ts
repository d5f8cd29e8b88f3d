// A scanner types its code and Enter wherever the focus happens to be.
import { useEffect, useRef } from 'react';

/** Sends typing that no field gets to the search. A scanner's Enter would otherwise press whichever button has the focus. */
export function useStrayTyping() {
  const around = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const redirect = ({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent) => {
      if (ctrlKey || metaKey || altKey || !/^\w$/.test(key)) return;
      if (target instanceof Element && !target.matches('input:not([type=checkbox]), select, textarea'))
        around.current?.querySelector('input')?.focus();
    };
    addEventListener('keydown', redirect);
    return () => removeEventListener('keydown', redirect);
  }, []);
  return around;
}

/** In milliseconds. A longer pause starts a new code. */
const longestGap = 300;
/** The shortest barcode, EAN-8, is far longer than a quantity. */
const shortestCode = 8;

type Control = HTMLInputElement | HTMLSelectElement;

/** React ignores a value that is set through the element's own property. */
function restore(control: Control, value: string): void {
  Reflect.set(Object.getPrototypeOf(control) as object, 'value', value, control);
  control.dispatchEvent(new Event('change', { bubbles: true }));
}

/** Takes a code back out of a quantity or a choice, which then has the value that it had before. */
export function useMisplacedScans(onScan: (code: string) => unknown): void {
  const burst = useRef({ code: '', before: '', at: 0 });
  useEffect(() => {
    const watch = (event: KeyboardEvent) => {
      const { key, target, timeStamp } = event;
      if (!(target instanceof Element) || !target.matches('select, [data-field$=".quantity"] input')) return;
      const control = target as Control;
      const { code, before } =
        timeStamp - burst.current.at > longestGap || !burst.current.code
          ? { code: '', before: control.value }
          : burst.current;
      burst.current = { code: /^\d$/.test(key) ? code + key : '', before, at: timeStamp };
      if (key !== 'Enter' || code.length < shortestCode) return;
      event.preventDefault();
      restore(control, before);
      onScan(code);
    };
    addEventListener('keydown', watch);
    return () => removeEventListener('keydown', watch);
  }, [onScan]);
}
