import assert from 'node:assert/strict';

import axe from 'axe-core';

import { photoStudio } from './demo.js';
import { Visitor } from './visitor.js';

/** A buyer at the demo's studio, whose pages are in Indonesian. */
export class Buyer extends Visitor {
  home = `/shop/${photoStudio}/`;

  /** @param {string} name */
  button = (name) => this.page.getByRole('button', { name, exact: true });

  /** @type {(text: string | RegExp, selector?: string) => Promise<void>} */
  sees = (text, selector = 'main') => this.page.locator(selector).getByText(text).first().waitFor();

  /** @param {string} path From the shop's page. */
  open = (path) => this.page.goto(new URL(this.home + path, this.page.url()).href);

  /** @param {string} handle */
  async pick(handle) {
    await this.open(`listings/${handle}`);
    await this.button('Tambah ke keranjang').click();
    await this.page.getByRole('link', { name: 'Lihat keranjang' }).click();
    await this.sees(/Rp/, '.total');
  }

  /** @param {Record<string, string>} values By label. */
  async fill(values) {
    for (const [label, value] of Object.entries(values)) await this.page.getByLabel(label).fill(value);
  }

  /** @param {string} name */
  introduce = (name) => this.fill({ 'Nama lengkap': name, 'Nomor HP': '0800 1234 567' });

  /** Fails on anything that axe finds, and on a page that is wider than the screen. */
  async checkAccess() {
    await this.page.evaluate(axe.source);
    const faults = await this.page.evaluate(async () => {
      const { violations } = await /** @type {{ axe: typeof axe }} */ (/** @type {unknown} */ (window)).axe.run();
      const { scrollWidth, clientWidth } = document.documentElement;
      const found = violations.map(({ id, nodes }) => `${id} ${String(nodes[0]?.html)}`);
      return scrollWidth > clientWidth ? [...found, 'too wide'] : found;
    });
    assert.deepEqual(faults, [], this.page.url());
  }
}
