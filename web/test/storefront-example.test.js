// Runs examples/storefront as the docs say to: from an origin of its own, with the client beside it.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { after } from 'node:test';

import { describePage } from './support/browser-suite.js';
import { photoStudio } from './support/demo.js';
import { Visitor } from './support/visitor.js';

/** @import { Demo } from './support/demo.js' */

/** Its page calls another origin, which Visitor would count as a problem. */
class Buyer extends Visitor {
  /** @override */
  arrive() {
    this.page.setDefaultTimeout(15_000);
    this.page.on('pageerror', (error) => this.problems.push(error.message));
    return Promise.resolve();
  }
}

/** @type {import('node:http').Server[]} */
const sites = [];
after(() => sites.forEach((site) => site.close().closeAllConnections()));

/** @param {Demo} demo */
async function serveExample(demo) {
  const site = createServer(({ url = '' }, response) => {
    const file = url.startsWith('/client/')
      ? `..${url}`
      : `../../examples/storefront${url === '/' ? '/index.html' : url}`;
    response.setHeader('Content-Type', url === '/' ? 'text/html' : 'text/javascript');
    readFile(new URL(file, import.meta.url), 'utf8').then(
      (text) => response.end(text.replace('http://127.0.0.1:8080', demo.url)),
      () => response.writeHead(404).end(),
    );
  }).listen(0, '127.0.0.1');
  sites.push(site);
  await once(site, 'listening');
  return `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (site.address()).port}`;
}

/** @type {(demo: Demo, origin: string) => Promise<string>} */
const allow = (demo, origin) =>
  demo.make(photoStudio, `tenantUpdate(input: { storefront: true, storefrontOrigins: ["${origin}"] })`);

describePage('the small frontend', Buyer, (it) => {
  it("checks out from a listed origin, on a wrong clock, and goes to the order's link", async ({ page }, demo) => {
    const origin = await serveExample(demo);
    await allow(demo, origin);
    await page.clock.setSystemTime(Date.now() - 86_400_000);
    await page.goto(origin);
    await page.getByLabel('Product').selectOption({ label: 'Kaos Cendrawasih M Merah, Rp 125.000' });
    const typed = {
      Quantity: '2',
      Name: 'Ayu',
      Phone: '0800-0000-7777',
      Street: 'Jl. Contoh 1',
      City: 'Denpasar',
      Province: 'Bali',
    };
    for (const [label, text] of Object.entries(typed)) await page.getByLabel(label).fill(text);
    await page.getByRole('button', { name: 'Show the total' }).click();
    await page.getByText('Total: Rp 268.000, sent by Reguler').waitFor();
    await page.getByRole('button', { name: 'Place the order' }).dblclick();
    await page.waitForURL(/\/orders\/ol_/, { waitUntil: 'commit' });

    const placed = await demo.call(photoStudio, 'orders(filter: { search: "0800-0000-7777" }) { nodes { url total } }');
    assert.deepEqual(placed, { nodes: [{ url: page.url(), total: 26800000 }] });
  });

  it('is refused from an origin that is not listed', async ({ page }, demo) => {
    const origin = await serveExample(demo);
    await allow(demo, 'https://shop.example.com');
    await page.goto(origin);
    await page.getByText(`has not listed ${origin}`).waitFor();
    assert.equal(await page.locator('option').count(), 0);
  });
});
