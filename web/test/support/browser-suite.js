import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';

import { launchChromium, skipWithoutChromium } from './chromium.js';
import { startDemo } from './demo.js';

/** @import { Demo } from './demo.js' */

/**
 * @template Person
 * @callback PageTest
 * @param {string} name
 * @param {(person: Person, demo: Demo) => Promise<void>} steps
 * @param {{ host?: string, width?: number, locale?: string }} [options]
 * @returns {void}
 */

/**
 * Declares tests that share a server and a browser. Each gets a fresh page, and
 * fails on a script error, a policy violation or a request to another origin.
 *
 * @template {import('./visitor.js').Visitor} Person
 * @param {string} title
 * @param {new (page: import('playwright-core').Page) => Person} Driver
 * @param {(it: PageTest<Person>) => void} declareTests
 * @param {string[]} serverFlags
 */
export function describePage(title, Driver, declareTests, serverFlags = []) {
  describe(title, { skip: skipWithoutChromium }, () => {
    /** @type {import('playwright-core').Browser | undefined} */
    let browser;
    /** @type {Demo | undefined} */
    let demo;

    before(async () => {
      browser = await launchChromium();
      demo = await startDemo(...serverFlags);
    });
    after(async () => {
      await browser?.close();
      await demo?.stop();
    });

    declareTests((name, steps, { host = '127.0.0.1', width = 1280, locale = 'en-GB' } = {}) => {
      it(name, async () => {
        assert.ok(browser && demo);
        // The zone is not a shop's, so that a time in the browser's zone would show.
        const settings = { locale, timezoneId: 'America/Los_Angeles', viewport: { width, height: 720 } };
        const context = await browser.newContext(settings);
        const person = new Driver(await context.newPage());
        await person.arrive(demo.url.replace('127.0.0.1', host));
        try {
          await steps(person, demo);
        } finally {
          await context.close();
          // Also after a failed step, because a problem is the likelier cause.
          assert.deepEqual(person.problems, []);
        }
      });
    });
  });
}
