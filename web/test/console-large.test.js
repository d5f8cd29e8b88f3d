import assert from 'node:assert/strict';

import { describePage } from './support/browser-suite.js';
import { Clerk } from './support/clerk.js';

/**
 * Makes a shop with the products K-1000 and up, and then K-1.
 *
 * @param {import('./support/demo.js').Demo} demo
 * @param {string} slug
 */
async function shirtShop(demo, slug) {
  const owner = demo.createShop(slug);
  const skus = [...Array.from({ length: 120 }, (_, i) => `K-${1000 + i}`), 'K-1'];
  const csv = ['sku,name,price,stock', ...skus.map((sku) => `${sku},Kaos ${sku.slice(2)},5000,9`)].join('\n');
  await demo.call(slug, `productsImport(csv: ${JSON.stringify(csv)}) { created }`, 'mutation');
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
      await clerk.dialog.getByLabel('Find a product').fill(name);
      await clerk.dialog.getByLabel('Find a product').press('Enter');
      await clerk.dialog.getByLabel(name).fill('1');
    }
    await clerk.sees(/To give backRp\s10,000/, clerk.dialog);
    await clerk.submit();
    await clerk.sees(/RefundedRp\s10,000/, clerk.card('Balance'));
  });
});
