// Finds and starts the system's Chromium. No test downloads a browser.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

import { chromium } from 'playwright-core';

const names = ['chromium', 'chromium-browser', 'google-chrome'];
const folders = process.env.PATH?.split(delimiter) ?? [];
const executablePath =
  process.env.CHROMIUM_BINARY ?? names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);

const missing = 'Chromium is not on PATH: install it, or set CHROMIUM_BINARY';

/** The reason to skip the browser tests, if any. In CI a missing browser is a failure. */
export const skipWithoutChromium = !executablePath && !process.env.CI && missing;

/** A name that Chromium maps to loopback but, unlike localhost, does not treat as secure. */
export const insecureHost = 'niaga.test';

export function launchChromium() {
  assert.ok(executablePath, missing);
  return chromium.launch({
    executablePath,
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-quic',
      '--disable-sync',
      '--no-proxy-server',
      `--host-resolver-rules=MAP ${insecureHost} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
    ],
  });
}
