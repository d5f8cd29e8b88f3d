import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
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
  await clerk.page.getByLabel('CSV or XLSX file').setInputFiles({ name: 'file.csv', mimeType: 'text/csv', buffer });
  await clerk.button('Preview').click();
}

describePage('imports', Clerk, (it) => {
  it('previews an import, names its problems, and sends a long file in batches', async (clerk, demo) => {
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Products', 'Import');
    await preview(clerk, Buffer.from('sku,name,price\nA,Fine,100\nB,Bad,-5\n'));
    await clerk.sees(/3Price/, clerk.card('Problems'));
    assert.equal(await clerk.button('Import').count(), 0);

    const rows = Array.from({ length: 1200 }, (_, i) => `BULK-${i};Bunga ${i};Rp 12.500,00;7;x`);
    await preview(
      clerk,
      Buffer.from(['\uFEFFKode;Nama;Harga;Stok;Rak', ...rows, 'MN-400;;2.000.000,00;;'].join('\r\n')),
    );
    await clerk.sees(/New1,200Changed1Unchanged0/, clerk.card('Preview'));
    assert.equal(await demo.call(flowerShop, 'product(sku: "BULK-0") { id }'), null);
    await clerk.button('Import').click();
    await clerk.sees('Imported: 1,200 new, 1 changed, 0 unchanged.');
    assert.deepEqual(await demo.call(flowerShop, 'product(sku: "BULK-1199") { price stock }'), {
      price: 1250000,
      stock: 7,
    });
  });

  it('checks a file that is too long for one request as a whole, and imports it', async (clerk, demo) => {
    // Each row takes ten lines.
    const note = `"${Array(10).fill('x'.repeat(700)).join('\r\n')}"`;
    const rows = Array.from({ length: 400 }, (_, i) => `LONG-${i};Bunga ${i};1.850;${note}`);
    /** @param {string[]} lastRows */
    const file = (...lastRows) =>
      Buffer.from(['Price list', '', 'sku;name;price;note', ...rows, ...lastRows].join('\r\n'));
    const last = 'LAST;Vase;2.000,50;';
    assert.ok(file().length > 2 ** 21);
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Products', 'Import');

    await preview(clerk, file(last, 'long-1;Again;5;', 'BAD;Bad;-5;', 'NEW;No price;;'));
    await clerk.sees(
      /Problem4005SKUThis is also on line 14.4006PriceThis cannot be below zero.4007Price/,
      clerk.card('Problems'),
    );
    await preview(clerk, file(last, 'OTHER;Pot;15.00;'));
    await clerk.sees(/Problem4005Price“15.00” has a fraction/, clerk.card('Problems'));

    await preview(clerk, file(last));
    await clerk.sees(/New401Changed0Unchanged0/, clerk.card('Preview'));
    await clerk.button('Import').click();
    await clerk.sees('Imported: 401 new, 0 changed, 0 unchanged.');
    assert.deepEqual(await demo.call(flowerShop, 'product(sku: "LONG-0") { price }'), { price: 185000 });
  });

  it('asks for a file again when it has changed since it was chosen', async (clerk, demo) => {
    const path = join(await mkdtemp(join(tmpdir(), 'niaga-import-')), 'customers.csv');
    await writeFile(path, 'name\nAyu\n');
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Customers', 'Import');
    await clerk.page.getByLabel('CSV or XLSX file').setInputFiles(path);
    await rm(dirname(path), { recursive: true });
    await clerk.button('Preview').click();
    await clerk.sees('Choose it again.', clerk.page.getByRole('alert'));
  });

  it('asks for the encoding of a file that is not UTF-8', async (clerk, demo) => {
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Customers', 'Import');
    await preview(clerk, Buffer.from('name,email\nRené,rene@example.com\n', 'latin1'));
    await clerk.sees('not text in this encoding', clerk.page.getByRole('alert'));
    await clerk.page.getByLabel('Encoding').selectOption('windows-1252');
    await clerk.button('Preview').click();
    await clerk.button('Import').click();
    await clerk.follow('See the customers');

    await clerk.sees('Renérene@example.com');
    assert.match(await clerk.download('Export CSV'), /"René","rene@example.com"/);
  });

  it('shows which column feeds which field, and follows a change', async (clerk, demo) => {
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Products', 'Import');
    await preview(
      clerk,
      Buffer.from('Nama Barang,Harga,Harga Modal,Stok Gudang,Foto\n<b>Pita</b>,5.000,3.000,12,pita.jpg\n'),
    );
    await clerk.sees('are not read: Harga Modal, Stok Gudang.', clerk.card('Columns'));
    await clerk.sees('“Stok Gudang” looks important', clerk.card('Problems'));
    await clerk.row('Nama Barang<b>Pita</b>').waitFor();
    assert.equal(await clerk.page.getByLabel('Read Harga as').inputValue(), 'price');

    await clerk.fill({ 'Read Stok Gudang as': { option: 'Stock' } });
    await clerk.sees('are not read: Harga Modal.', clerk.card('Columns'));
    await clerk.fill({ 'Read Harga Modal as': { option: 'Ignore' } });
    await clerk.card('Columns').getByRole('status').waitFor({ state: 'detached' });
    await clerk.sees('“pita.jpg” is not an https address', clerk.card('Good to know'));
    await clerk.button('Import').click();
    await clerk.sees('Imported: 1 new');
    assert.deepEqual(await demo.call(flowerShop, 'product(sku: "b-pita-b") { price stock }'), {
      price: 500000,
      stock: 12,
    });
  });

  it('reads the sheet of a workbook that the person chooses', async (clerk, demo) => {
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Customers', 'Import');
    await clerk.page.getByLabel('CSV or XLSX file').setInputFiles(join(import.meta.dirname, 'support/customers.xlsx'));
    await clerk.button('Preview').click();
    await clerk.sees('New2', clerk.card('Preview'));
    await clerk.fill({ Sheet: { option: 'Reseller' } });
    await clerk.sees('New1', clerk.card('Preview'));
    await clerk.button('Import').click();
    await clerk.follow('See the customers');
    await clerk.sees('Toko Kenanga');
  });

  it('brings in past orders', async (clerk, demo) => {
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Orders', 'Import');
    await preview(clerk, await readFile(join(import.meta.dirname, '../../examples/csv/orders.csv')));
    await clerk.sees(/New[1-9]/, clerk.card('Preview'));
    assert.deepEqual(
      await clerk.page.locator('option', { hasText: '_' }).allInnerTexts(),
      [],
      'every field has its words',
    );
    await clerk.button('Import').click();
    await clerk.sees(/Imported: [1-9] new/);
  });
});
