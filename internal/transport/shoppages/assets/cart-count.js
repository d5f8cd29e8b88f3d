// The number on the cart's icon.
import { readCart, watchCart } from './cart.js';
import { element } from './page.js';

function showCount() {
  const count = readCart().lines.reduce((sum, { quantity }) => sum + quantity, 0);
  Object.assign(element('#cart-count'), { hidden: count === 0, textContent: count > 99 ? '99+' : String(count) });
}

showCount();
watchCart(showCount);
