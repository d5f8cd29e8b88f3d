// Drives the console as shop staff would.
import { text } from 'node:stream/consumers';

import { Visitor } from './visitor.js';

export class Clerk extends Visitor {
  dialog = this.page.getByRole('dialog');

  /**
   * @param {{ email: string, password: string }} user
   * @param {string} [shop] The slug, for someone who has several.
   */
  async logIn(user, shop) {
    await this.submitLogin(user);
    if (shop) await this.page.getByRole('link', { name: shop }).click();
    await this.page.locator('.shell h1').waitFor();
  }

  /** @param {string} path Below the open shop, or else below /console/. */
  async visit(path) {
    const home = /^.*?\/console(\/shops\/[^/?]+)?/.exec(this.page.url())?.[0];
    await this.page.goto(`${String(home)}/${path}`);
  }

  /** @param {string[]} names */
  async follow(...names) {
    for (const name of names) await this.page.getByRole('link', { name, exact: true }).first().click();
  }

  /** @param {string} name */
  button(name, within = this.page.locator('body')) {
    return within.getByRole('button', { name, exact: true });
  }

  /** @param {string} name */
  card(name) {
    return this.page.getByRole('region', { name, exact: true });
  }

  /** @param {string | RegExp} hasText */
  row(hasText, within = this.page.locator('main')) {
    return within.locator('tbody tr', { hasText });
  }

  /**
   * Waits for a text.
   *
   * @param {string | RegExp} hasText
   */
  async sees(hasText, within = this.page.locator('main')) {
    await within.filter({ hasText }).waitFor();
  }

  /**
   * Opens a dialog, fills in its fields by their labels, and sends it.
   *
   * @param {string} opener
   * @param {Record<string, string | boolean | { option: string }>} fields
   * @param {import('playwright-core').Locator} [within]
   */
  async send(opener, fields = {}, within) {
    await this.fillIn(opener, fields, within);
    await this.submit();
  }

  submit() {
    return this.dialog.locator('button.primary').click();
  }

  /** @type {Clerk['send']} */
  async fillIn(opener, fields = {}, within) {
    await this.button(opener, within).click();
    await this.fill(fields, this.dialog);
  }

  /** @param {Record<string, string | boolean | { option: string }>} fields By their labels. */
  async fill(fields, within = this.page.locator('body')) {
    for (const [label, value] of Object.entries(fields)) {
      const field = within.getByLabel(label, { exact: true });
      if (typeof value === 'string') await field.fill(value);
      else if (typeof value === 'boolean') await field.setChecked(value);
      else await field.selectOption(value.option);
    }
  }

  /**
   * Reads what a dialog shows once, and closes it.
   *
   * @param {string[]} labels
   */
  async takeShown(...labels) {
    const values = await Promise.all(
      labels.map((label) => this.dialog.getByLabel(label, { exact: true }).inputValue()),
    );
    await this.button('Done').click();
    return values;
  }

  /**
   * Lets the server run one mutation, loses its answer, and spoils every request from then on.
   *
   * @param {string} mutation
   * @param {(route: import('playwright-core').Route) => Promise<void>} spoil
   */
  async loseNetworkAfter(mutation, spoil = (route) => route.abort()) {
    let lost = false;
    await this.page.route('**/graphql*', async (route) => {
      if (lost) return spoil(route);
      if (!route.request().postData()?.includes(mutation)) return route.continue();
      lost = true;
      await route.fetch();
      await route.abort();
    });
    return () => this.page.unroute('**/graphql*');
  }

  /**
   * Starts an order for one unit of a product.
   *
   * @param {RegExp} product
   */
  async startOrder(product = /Webcam/) {
    await this.follow('Orders', 'New order');
    await this.page.getByRole('button', { name: product }).click();
  }

  /**
   * Waits for a problem to show under a field.
   *
   * @param {string} label
   * @param {string | RegExp} problem
   */
  async refusedAt(label, problem) {
    const field = this.page.getByLabel(label, { exact: true }).and(this.page.locator('[aria-invalid=true]'));
    await this.sees(problem, field.locator('..').getByRole('alert'));
  }

  /** Waits for the element to go. After Escape a dialog loses its role before the console has heard that it is closed. */
  closed() {
    return this.page.locator('dialog').first().waitFor({ state: 'detached' });
  }

  /** Waits until the page has its data. */
  async loaded() {
    await this.page.getByRole('heading', { level: 1 }).waitFor();
    await this.page.locator('p.empty[role=status]').first().waitFor({ state: 'detached' });
  }

  /** The buttons beside the page's title. */
  offered() {
    return this.page.locator('main > .stack > header').getByRole('button').allInnerTexts();
  }

  /** @param {string} name */
  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.button(name).click()]);
    return text(await download.createReadStream());
  }
}
