/** @import { Page } from 'playwright-core' */

/** A person at a page. It notes whatever the page must never do. */
export class Visitor {
  /**
   * Script errors, policy violations and requests to other origins.
   *
   * @type {string[]}
   */
  problems = [];

  /** Where they start. */
  home = '/';

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string} origin */
  async arrive(origin, path = this.home) {
    this.page.setDefaultTimeout(15_000);
    this.page.on('pageerror', (error) => this.problems.push(`script error: ${error.message}`));
    this.page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) this.problems.push(message.text());
    });
    await this.page.route(
      (url) => url.origin !== origin,
      (route) => {
        this.problems.push(`request to ${route.request().url()} (was the server built before "npm run build"?)`);
        return route.abort();
      },
    );
    await this.page.goto(origin + path);
  }

  /**
   * Opens an address in a new tab of the same browser.
   *
   * @template {Visitor} Person
   * @param {new (page: Page) => Person} Driver
   * @param {string} address
   */
  async inNewTab(Driver, address) {
    const { origin, pathname, search } = new URL(address, this.page.url());
    const person = new Driver(await this.page.context().newPage());
    person.problems = this.problems;
    await person.arrive(origin, pathname + search);
    return person;
  }

  /** @param {{ email: string, password: string }} user */
  async submitLogin({ email, password }) {
    await this.page.getByLabel(/^E-?mail\s*$/).fill(email);
    await this.page.getByLabel(/^(Password|Kata sandi)\s*$/).fill(password);
    await this.page.getByRole('button', { name: /^(Sign in|Masuk)$/ }).click();
  }
}
