// Drives the GraphiQL page as a person would.
import assert from 'node:assert/strict';

import { Visitor } from './visitor.js';

/** @import { GraphQLResult } from '../../graphiql/api.js' */

/** GraphiQL reads an editor's new text only after a pause of 100 ms, and saves its tabs 500 ms later. */
const pauses = { read: 250, save: 1000 };

export class Explorer extends Visitor {
  /** @override */
  home = '/graphiql';

  /** @param {{ email: string, password: string }} user */
  async logIn(user) {
    await this.submitLogin(user);
    await this.ready();
  }

  /** @param {{ key: string, secret: string }} signingKey */
  async submitKey({ key, secret }) {
    await this.page.getByRole('radio', { name: 'API key' }).check();
    await this.page.getByLabel('Key', { exact: true }).fill(key);
    await this.page.getByLabel('Secret').fill(secret);
    await this.page.getByRole('button', { name: 'Use this key' }).click();
  }

  /** @param {string} slug */
  async pickTenant(slug) {
    await this.page.getByLabel('Tenant').selectOption(slug);
    await this.ready();
  }

  /** Waits until GraphiQL has its editors and has asked for the schema. */
  async ready() {
    await this.page.locator('.result-window .CodeMirror').waitFor();
    await this.page.locator('#last-response', { hasText: 'HTTP 200' }).waitFor();
    await this.page.waitForTimeout(pauses.read);
  }

  async tabsSaved() {
    await this.page.waitForTimeout(pauses.save);
  }

  /** Waits for a message on the sign-in form. */
  signInMessage() {
    return this.page.getByRole('alert').filter({ hasText: /\S/ }).innerText();
  }

  tabTitles() {
    return this.page.locator('.graphiql-tab-button').allInnerTexts();
  }

  /** @param {string} title */
  async openTab(title) {
    await this.page.locator('.graphiql-tab-button', { hasText: RegExp(`^${title}$`) }).click();
    await this.page.waitForTimeout(pauses.read);
  }

  /**
   * Replaces the text of an editor.
   *
   * @param {'Query Editor' | 'Variables' | 'Headers'} editor
   * @param {string} text
   */
  async type(editor, text) {
    if (editor !== 'Query Editor') await this.page.getByRole('button', { name: editor, exact: true }).click();
    await this.page.getByRole('region', { name: editor }).locator('.CodeMirror:visible').click();
    await this.page.keyboard.press('ControlOrMeta+A');
    await this.page.keyboard.insertText(text);
    await this.page.waitForTimeout(pauses.read);
  }

  async pressRun() {
    await this.page.getByRole('button', { name: /^Execute query/ }).click();
  }

  /** Runs the open tab and returns what the result pane then holds. */
  async run() {
    await this.pressRun();
    return this.result();
  }

  /** A run empties the pane at once, so any text in it is that run's result. */
  async result() {
    const shown = await this.page.waitForFunction(() => {
      // The pane draws only the lines in view, so the whole text must come from the editor.
      const pane = /** @type {(Element & { CodeMirror: { getValue(): string } }) | null} */ (
        document.querySelector('.result-window .CodeMirror')
      );
      return pane?.CodeMirror.getValue();
    });
    /** @type {unknown} */
    const result = JSON.parse((await shown.jsonValue()) ?? '');
    return /** @type {GraphQLResult} */ (result);
  }

  /**
   * Runs a tab that must succeed.
   *
   * @param {string} title
   * @returns {Promise<unknown>}
   */
  async dataOf(title) {
    await this.openTab(title);
    const { data, errors } = await this.run();
    assert.equal(errors, undefined, `${title}: ${JSON.stringify(errors)}`);
    return data;
  }

  /** Everything that the page has put in the browser's storage. */
  stored() {
    return this.page.evaluate(() => ({
      local: Object.keys(localStorage),
      session: Object.values(sessionStorage).join('\n'),
      history: sessionStorage.getItem('graphiql:queries') ?? '',
    }));
  }
}
