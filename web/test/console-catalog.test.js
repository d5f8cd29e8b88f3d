import assert from 'node:assert/strict';

import { describePage } from './support/browser-suite.js';
import { Clerk } from './support/clerk.js';
import { flowerShop } from './support/demo.js';

describePage('products, customers and the audit log in the console', Clerk, (it) => {
  it('changes a product, shows the change before and after, and verifies the log', async (clerk, demo) => {
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Products');
    await clerk.send('New product', { Name: 'Mawar', SKU: 'kb-100', 'Price (IDR)': '55000', Stock: '8' });
    await clerk.sees(/Keyboard.* has the SKU KB-100 already/, clerk.dialog.getByRole('alert'));
    await clerk.dialog.getByLabel('SKU').fill('MAWAR');
    await clerk.button('Save').click();
    await clerk.send('Adjust stock', { Change: '-5', Note: 'Wilted' });
    await clerk.sees(/Adjustment\s+Wilted-5.*Opening\s+\+8/, clerk.card('Stock history'));
    await clerk.send('Edit', { 'Price (IDR)': '60000' });
    await clerk.sees(/PriceRp\s60,000Stock3/, clerk.card('Details'));
    await clerk.follow('Overview');
    await clerk.sees('MawarMAWAR3', clerk.card('Low stock'));

    await clerk.follow('Audit log');
    await clerk.page.getByLabel('Kind').selectOption('product');
    await clerk.page.getByLabel('Action').selectOption({ label: 'Product updated' });
    await clerk.row('Product created').first().waitFor({ state: 'detached' });
    await clerk
      .button('Changes', clerk.row(/Product updated Price: Rp\s55,000 → Rp\s60,000Mawarbudi@example.com/))
      .click();
    await clerk.sees(/AfterPriceRp\s55,000Rp\s60,000$/, clerk.dialog.getByRole('table'));
    await clerk.button('Close').click();
    await clerk.button('Verify').click();
    const { head } = await demo.call(flowerShop, 'auditVerify { head }');
    await clerk.sees(RegExp(`The chain is whole: \\d+ entries, ending in ${String(head)}`));
    assert.ok((await clerk.download('Export for an auditor')).includes(String(head)));
  });

  it("keeps users' text as text", async (clerk, demo) => {
    const markup = '<img src=x onerror=alert(1)><b>Ayu</b>';
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Customers');
    await clerk.send('New customer', { Name: markup });
    await clerk.sees(markup, clerk.page.getByRole('heading', { level: 1 }));
    await clerk.button('Changes').click();
    await clerk.sees(markup, clerk.dialog.getByRole('table'));

    assert.equal(await clerk.page.locator('img').count(), 0);
  });
});
