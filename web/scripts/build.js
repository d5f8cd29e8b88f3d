// Copies the browser bundles of libraries.json, with their licences, into dist/ for Go to embed.
import { cp, readdir, rm } from 'node:fs/promises';

import libraries from '../libraries.json' with { type: 'json' };

const installed = new URL('../node_modules/', import.meta.url);
const dist = new URL('../dist/', import.meta.url);

// Without this committed file, go:embed would find nothing in a fresh clone.
const placeholder = '.gitkeep';

for (const name of await readdir(dist)) {
  if (name !== placeholder) await rm(new URL(name, dist), { recursive: true });
}
for (const library of libraries) {
  const licences = (await readdir(new URL(library.package, installed))).filter((name) => name.startsWith('LICENSE'));
  for (const file of [library.file, ...licences]) {
    await cp(
      new URL(`${library.package}/${file}`, installed),
      new URL(`${library.package}@${library.version}/${file}`, dist),
    );
  }
}
console.log(`Copied ${libraries.length} library files into web/dist.`);
