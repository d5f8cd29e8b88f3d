import assert from 'node:assert/strict';

import { describePage } from './support/browser-suite.js';
import { Clerk } from './support/clerk.js';
import { flowerShop } from './support/demo.js';

describePage("a customer's data", Clerk, (it) => {
  it('merges twins, exports what is held, and erases it', async (clerk, demo) => {
    const stays = await demo.make(flowerShop, 'customerCreate(input: { name: "Kirana Wulandari" })');
    const twin = await demo.make(flowerShop, 'customerCreate(input: { name: "Kirana W.", phone: "0857 1234 9876" })');
    await demo.make(flowerShop, 'productCreate(input: { sku: "VASE", name: "Vase", price: 100, stock: 5 })');
    await demo.make(flowerShop, `orderCreate(input: { customerId: "${twin}", items: [{ sku: "VASE", quantity: 1 }] })`);
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Customers');
    await clerk.follow('Kirana W.');

    await clerk.fillIn('Merge');
    await clerk.dialog.getByRole('button', { name: 'Kirana Wulandari' }).click();
    await clerk.sees('Kirana W. · 0857 1234 9876', clerk.dialog);
    await clerk.submit();
    await clerk.page.waitForURL(`**/customers/${stays}`);
    await clerk.sees('0857 1234 9876', clerk.card('Details'));

    const held = await clerk.download('Export their data');
    assert.match(held, new RegExp(`"mergedIds":\\["${twin}"\\].*"sku":"VASE"`, 's'));

    await clerk.fillIn('Erase');
    await clerk.sees('not finished: 1', clerk.dialog);
    await clerk.submit();
    await clerk.sees('Tick the box', clerk.dialog);
    await clerk.fill({ 'I understand that this cannot be undone': true }, clerk.dialog);
    await clerk.submit();
    await clerk.page.getByRole('heading', { name: 'Erased customer' }).waitFor();
    await clerk.sees('Personal data erased from the audit log', clerk.card('History'));
    assert.doesNotMatch(await clerk.page.locator('main').innerText(), /Kirana|9876/);
  });
});
