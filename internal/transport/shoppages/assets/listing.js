// A listing's page: its pictures, its options, and the button that fills the cart.
import { maxLines, quantityIn, readCart, setLine } from './cart.js';
import { element, embedded, find, say, write } from './page.js';
import { stepper } from './stepper.js';

/** @typedef {{ id: string, values: string[], price: string, former?: string, available: boolean }} Offer */

const offers = /** @type {Offer[]} */ (embedded('#offers'));
const form = find('#buy', HTMLFormElement);
const add = find('#add', HTMLButtonElement);
const quantity = stepper(form);
const options = [...form.querySelectorAll('fieldset')];

const chosenValues = () => options.map((option) => find(':checked', HTMLInputElement, option).value);

/** @type {(wanted: string[]) => Offer | undefined} */
const offerWith = (wanted) => offers.find(({ values }) => values.every((value, i) => value === wanted[i]));

/** @type {(offer: Offer | undefined) => string} Empty if it can be bought. */
const hindrance = (offer) => (offer?.available ? '' : offer ? say('soldOut') : say('notOffered'));

function showChoice() {
  const chosen = chosenValues();
  const offer = offerWith(chosen);
  // A value that is sold out can still be chosen, or some combinations could not be reached.
  options.forEach((option, i) => {
    for (const label of option.querySelectorAll('label')) {
      const { value } = find('input', HTMLInputElement, label);
      const why = hindrance(offerWith(chosen.map((other, j) => (j === i ? value : other))));
      label.classList.toggle('gone', why !== '');
      write(element('small', label), why);
    }
  });
  write(element('#price'), offer?.price ?? '—');
  write(element('#former'), offer?.former ?? '');
  element('.price s').hidden = !offer?.former;
  add.disabled = !offer?.available;
  write(add, hindrance(offer) || say('addToCart'));
}

/** @type {(offer: Offer) => string} Returns what to tell the buyer. */
function addToCart({ id, values }) {
  const { lines } = readCart();
  const had = quantityIn(lines, id);
  if (had === 0 && lines.length >= maxLines) return say('cartFull');
  const name = [element('h1').textContent, ...values].join(' ');
  if (!setLine({ variantId: id, quantity: had + quantity.valueAsNumber, name })) return say('noStorage');
  return say('added', { count: quantityIn(readCart().lines, id) });
}

form.addEventListener('change', ({ target }) => {
  if (target !== quantity) write(element('#added'), '');
  showChoice();
});
form.addEventListener('submit', (event) => {
  event.preventDefault();
  const offer = offerWith(chosenValues());
  if (!offer?.available) return;
  write(element('#added'), addToCart(offer));
  element('#view-cart').hidden = false;
  element('#view-cart').scrollIntoView({ block: 'nearest' });
});
document.querySelectorAll('.thumbnails button').forEach((button, i) => {
  button.addEventListener('click', () => {
    element('#gallery').children[i]?.scrollIntoView({ block: 'nearest', inline: 'start' });
  });
});
showChoice();
// After Back, a browser restores the choice without a change event.
addEventListener('pageshow', showChoice);
