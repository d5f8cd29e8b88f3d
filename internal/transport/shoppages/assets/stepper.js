// A quantity between a minus and a plus.
import { maxQuantity } from './cart.js';
import { find } from './page.js';

/** @type {(within: ParentNode, changed?: (quantity: number) => void) => HTMLInputElement} */
export function stepper(within, changed) {
  const input = find('.stepper input', HTMLInputElement, within);
  /** @param {number} step */
  const move = (step) => {
    input.valueAsNumber = Math.max(1, Math.min(maxQuantity, Math.trunc(input.valueAsNumber || 0) + step));
    changed?.(input.valueAsNumber);
  };
  input.addEventListener('change', () => move(0));
  for (const button of within.querySelectorAll('[data-step]')) {
    button.addEventListener('click', () => move(Number(button.getAttribute('data-step'))));
  }
  return input;
}
