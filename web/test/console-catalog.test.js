import assert from 'node:assert/strict';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

import { describePage } from './support/browser-suite.js';
import { Clerk } from './support/clerk.js';
import { flowerShop } from './support/demo.js';

/**
 * @param {Clerk} clerk
 * @param {Buffer} buffer
 */
async function preview(clerk, buffer) {
  await clerk.page.getByLabel('CSV file').setInputFiles({ name: 'file.csv', mimeType: 'text/csv', buffer });
  await clerk.button('Preview').click();
}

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

  it('previews an import, names its problems, and sends a long file in batches', async (clerk, demo) => {
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Products', 'Import CSV');
    await preview(clerk, Buffer.from('sku,name,price\nA,Fine,100\nB,Bad,-5\n'));
    await clerk.sees(/3price/, clerk.card('Problems'));
    assert.equal(await clerk.button('Import').count(), 0);

    const rows = Array.from({ length: 1200 }, (_, i) => `BULK-${i};Bunga ${i};Rp 12.500,00;7;x`);
    await preview(
      clerk,
      Buffer.from(['\uFEFFKode;Nama;Harga;Stok;Rak', ...rows, 'MN-400;;2.000.000,00;;'].join('\r\n')),
    );
    await clerk.sees(/New1,200Changed1Unchanged0Ignored columnsRak/, clerk.card('Preview'));
    assert.equal(await demo.call(flowerShop, 'product(sku: "BULK-0") { id }'), null);
    await clerk.button('Import').click();
    await clerk.sees('Imported: 1,200 new, 1 changed, 0 unchanged.');
    assert.deepEqual(await demo.call(flowerShop, 'product(sku: "BULK-1199") { price stock }'), {
      price: 1250000,
      stock: 7,
    });
  });

  it('checks a file that is too long for one request as a whole, and imports it', async (clerk, demo) => {
    // Each row takes ten lines, so nearly every cut falls inside a cell.
    const note = `"${Array(10).fill('x'.repeat(700)).join('\r\n')}"`;
    const rows = Array.from({ length: 400 }, (_, i) => `LONG-${i};Bunga ${i};1.850;${note}`);
    /** @param {string[]} lastRows */
    const file = (...lastRows) =>
      Buffer.from(['Price list', '', 'sku;name;price;note', ...rows, ...lastRows].join('\r\n'));
    const settlesTheMark = 'LAST;Vase;2.000,50;';
    assert.ok(file().length > 2 ** 21);
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Products', 'Import CSV');

    await preview(clerk, file(settlesTheMark, 'long-1;Again;5;', 'BAD;Bad;-5;', 'last;Again;5;'));
    await clerk.sees(
      /Problem4005skuThis is also on line 14.4006priceThis cannot be below zero.4007skuThis is also on line 4,004.$/,
      clerk.card('Problems'),
    );
    await preview(clerk, file(settlesTheMark, 'OTHER;Pot;2,000.50;'));
    await clerk.sees(/Problem4price“1.850” could be thousands or a fraction/, clerk.card('Problems'));

    await preview(clerk, file(settlesTheMark));
    await clerk.sees(/New401Changed0Unchanged0Ignored columnsnote/, clerk.card('Preview'));
    await clerk.button('Import').click();
    await clerk.sees('Imported: 401 new, 0 changed, 0 unchanged.');
    assert.deepEqual(await demo.call(flowerShop, 'product(sku: "LONG-0") { price }'), { price: 185000 });
  });

  it('asks for a file again when it has changed since it was chosen', async (clerk, demo) => {
    const path = join(await mkdtemp(join(tmpdir(), 'niaga-import-')), 'customers.csv');
    await writeFile(path, 'name\nAyu\n');
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Customers', 'Import CSV');
    await clerk.page.getByLabel('CSV file').setInputFiles(path);
    await rm(dirname(path), { recursive: true });
    await clerk.button('Preview').click();
    await clerk.sees('Choose it again.', clerk.page.getByRole('alert'));
  });

  it('asks for the encoding of a file that is not UTF-8', async (clerk, demo) => {
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Customers', 'Import CSV');
    await preview(clerk, Buffer.from('name,email\nRené,rene@example.com\n', 'latin1'));
    await clerk.sees('not text in this encoding', clerk.page.getByRole('alert'));
    await clerk.page.getByLabel('Encoding').selectOption('windows-1252');
    await clerk.button('Preview').click();
    await clerk.button('Import').click();
    await clerk.follow('See the customers');

    await clerk.sees('Renérene@example.com');
    assert.match(await clerk.download('Export CSV'), /"René","rene@example.com"/);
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
