import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { it } from 'node:test';

const web = join(import.meta.dirname, '..');
const program = `
  import { createSigningFetch, createStorefrontFetch, type SigningKey, verifyWebhook } from '@niaga/client';
  const key: SigningKey = { key: 'pk', secret: 'sk' };
  const signingFetch: typeof fetch = createSigningFetch(key);
  // @ts-expect-error The secret is required.
  createSigningFetch({ key: 'pk' });
  createStorefrontFetch({ storage: globalThis.sessionStorage }) satisfies typeof fetch;
  console.log(typeof signingFetch, typeof verifyWebhook);`;

it('the packed client installs alone, with its types', async (t) => {
  const cwd = await mkdtemp(join(tmpdir(), 'niaga-package-'));
  t.after(() => rm(cwd, { recursive: true }));
  /** @type {(command: string, ...args: string[]) => string} */
  const run = (command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8' }).trim();
  await writeFile(join(cwd, 'package.json'), '{ "type": "module" }');
  await writeFile(join(cwd, 'main.ts'), program);

  run('npm', 'install', '--offline', '--no-audit', run('npm', 'pack', '--silent', join(web, 'client')));
  run(join(web, 'node_modules/.bin/tsc'), '--strict', '--skipLibCheck', '--module', 'nodenext', 'main.ts');

  assert.equal(run(process.execPath, 'main.js'), 'function function');
  assert.deepEqual(await readdir(join(cwd, 'node_modules')), ['.package-lock.json', '@niaga']);
});
