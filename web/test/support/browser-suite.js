import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';

import { launchChromium, skipWithoutChromium } from './chromium.js';
import { startDemo } from './demo.js';
import { Explorer } from './explorer.js';

/** @import { Demo } from './demo.js' */

/**
 * @callback PageTest
 * @param {string} name
 * @param {(explorer: Explorer, demo: Demo) => Promise<void>} steps
 * @param {{ host?: string }} [options]
 * @returns {void}
 */

/**
 * Declares tests that share a server and a browser. Each gets a fresh page, and
 * fails on a script error, a policy violation or a request to another origin.
 *
 * @param {string} title
 * @param {(it: PageTest) => void} declareTests
 */
export function describePage(title, declareTests) {
  describe(title, { skip: skipWithoutChromium }, () => {
    /** @type {import('playwright-core').Browser | undefined} */
    let browser;
    /** @type {Demo | undefined} */
    let demo;

    before(async () => {
      browser = await launchChromium();
      demo = await startDemo();
    });
    after(async () => {
      await browser?.close();
      await demo?.stop();
    });

    declareTests((name, steps, { host = '127.0.0.1' } = {}) => {
      it(name, async () => {
        assert.ok(browser && demo);
        const explorer = await Explorer.open(browser, demo.url.replace('127.0.0.1', host));
        try {
          await steps(explorer, demo);
        } finally {
          await explorer.page.close();
          // Also after a failed step, because a problem is the likelier cause.
          assert.deepEqual(explorer.problems, []);
        }
      });
    });
  });
}
