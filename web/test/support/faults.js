import axe from 'axe-core';

/** @import { Clerk } from './clerk.js' */

/** @type {(clerk: Clerk, where: string) => Promise<string[]>} */
export async function faultsOf({ page }, where) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const faults = await page.evaluate(async () => {
    const { violations } = await /** @type {{ axe: typeof axe }} */ (/** @type {unknown} */ (window)).axe.run({
      resultTypes: ['violations'],
    });
    const lines = (/** @type {Node} */ text) => {
      const range = document.createRange();
      range.selectNodeContents(text);
      return new Set([...range.getClientRects()].map(({ bottom }) => Math.round(bottom))).size;
    };
    const shortWords = [...document.querySelectorAll('td > div, td a, .large, .figure strong')].filter(
      ({ textContent, children }) =>
        children.length === 0 && /^\S{1,14}$|^Rp\s\S+$/.test(textContent) && !/[-@]/.test(textContent),
    );
    return [
      ...violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .map(({ id, nodes }) => `${id} ${String(nodes[0]?.html)}`),
      ...[document.documentElement, ...document.querySelectorAll('dialog, .card')]
        .filter((box) => box.scrollWidth > box.clientWidth)
        .map(({ tagName, ariaLabel }) => `${ariaLabel ?? tagName} is too wide`),
      ...shortWords.filter((word) => lines(word) > 1).map(({ textContent }) => `${textContent} is broken`),
    ];
  });
  return faults.map((fault) => `${where}: ${fault}`);
}
