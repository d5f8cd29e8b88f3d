import assert from 'node:assert/strict';

import { createSigningFetch } from '../client/index.js';
import { describePage } from './support/browser-suite.js';
import { Clerk } from './support/clerk.js';

/**
 * Makes a shop with the products K-1000 and up, and then K-1.
 *
 * @param {import('./support/demo.js').Demo} demo
 * @param {string} slug
 */
async function shirtShop(demo, slug, size = 120) {
  const owner = demo.createShop(slug);
  const skus = [...Array.from({ length: size }, (_, i) => `K-${1000 + i}`), 'K-1'];
  const rows = skus.map((sku) => `${sku},Kaos ${sku.slice(2)},5000,9`);
  while (rows.length > 0) {
    const csv = ['sku,name,price,stock', ...rows.splice(0, 1000)].join('\n');
    await demo.call(slug, `productsImport(csv: ${JSON.stringify(csv)}) { created }`, 'mutation');
  }
  return { owner, skus };
}

describePage('long lists', Clerk, (it) => {
  it('offer an exact SKU first, add it on Enter, and show more on request', async (clerk, demo) => {
    const { page } = clerk;
    const [search, matches] = [page.getByLabel('Find a product'), page.getByRole('button', { name: '+ Kaos' })];
    await clerk.logIn((await shirtShop(demo, 'shirts')).owner);
    await clerk.follow('Orders', 'New order');
    await search.fill('k-1');
    await clerk.sees('Kaos 1 K-1,', matches.first());
    await clerk.button('Show more').click();
    await matches.nth(30).waitFor();
    for (const sku of ['k-1', 'K-1007', 'K-1']) {
      await search.fill(sku);
      await search.press('Enter');
    }
    await clerk.sees(/SubtotalRp\s15,000/);
    assert.equal(await page.getByLabel('Quantity of Kaos 1', { exact: true }).inputValue(), '2');
    await clerk.button('Remove', clerk.row('K-1007')).press('Enter');
    await clerk.card('Products').locator('table:focus-within').waitFor();
  });

  it("show an order's items in parts, and refund those found by several searches", async (clerk, demo) => {
    const { owner, skus } = await shirtShop(demo, 'wholesale');
    const items = skus.map((sku) => `{ sku: "${sku}", quantity: 1 }`).join();
    const id = await demo.make('wholesale', `orderCreate(input: { items: [${items}] })`);
    await demo.make('wholesale', `orderMarkPaid(id: "${id}")`);
    await clerk.logIn(owner);
    await clerk.visit(`orders/${id}`);
    await clerk.sees('50 of 121', clerk.card('Items'));
    await clerk.button('Show more').click();
    await clerk.row('K-1119').waitFor();

    await clerk.fillIn('Refund', { 'Refund by': { option: 'items' }, 'Transfer reference': 'cash' });
    for (const name of ['Kaos 1100', 'Kaos 1119']) {
      await clerk.dialog.getByLabel('Find in this order').fill(name);
      await clerk.dialog.getByLabel('Find in this order').press('Enter');
      await clerk.dialog.getByLabel(name).fill('1');
    }
    await clerk.sees(/To give backRp\s10,000/, clerk.dialog);
    await clerk.submit();
    await clerk.sees(/RefundedRp\s10,000/, clerk.card('Balance'));
  });

  it('let an order of 2,000 lines be edited and shipped in part', async (clerk, demo) => {
    const { owner, skus } = await shirtShop(demo, 'depot', 1999);
    // As variables, because a document cannot be this long.
    const query =
      'mutation ($items: [OrderItemInput!]!) { orderCreate(input: { items: $items, cashOnDelivery: true }) { id } }';
    const body = JSON.stringify({ query, variables: { items: skus.map((sku) => ({ sku, quantity: 1 })) } });
    await createSigningFetch(demo.keyOf('depot'))(`${demo.url}/graphql`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body,
    });
    await clerk.logIn(owner);
    clerk.page.setDefaultTimeout(45_000); // so many lines use up the shop's rate limit, which is waited out
    await clerk.follow('#1');
    await clerk.fillIn('Edit', { 'Find in this order': 'K-2998', 'Quantity of Kaos 2998': '3' });
    await clerk.sees(/TotalRp\s10,010,000/, clerk.dialog);
    await clerk.submit();
    await clerk.sees(/TotalRp\s10,010,000/, clerk.card('Balance'));
    await clerk.send('Ship', { 'Find in this order': 'K-2998', 'Kaos 2998': '1' });
    await clerk.sees('and 1,995 more', clerk.card('Shipments'));
    await clerk.fillIn('Ship');
    await clerk.sees('Units chosen: 2', clerk.dialog);
  });
});
