// A binary built without Node takes these files from a CDN that mirrors npm, and a
// browser refuses any whose hash is off. Checking npm's copy covers that with no network.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { describe, it } from 'node:test';

import libraries from '../libraries.json' with { type: 'json' };
import lockFile from '../package-lock.json' with { type: 'json' };

const locked = new Map(Object.entries(lockFile.packages));

describe('libraries.json', () => {
  for (const library of libraries) {
    it(`pins the locked version and the hash of ${library.package}/${library.file}`, async () => {
      const folder = `node_modules/${library.package}`;
      const entry = /** @type {{ version?: string } | undefined} */ (locked.get(folder));
      const content = await readFile(new URL(`../${folder}/${library.file}`, import.meta.url));

      assert.equal(library.version, entry?.version);
      assert.equal(library.integrity, `sha384-${createHash('sha384').update(content).digest('base64')}`);
    });
  }
});
