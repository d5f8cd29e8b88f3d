import assert from 'node:assert/strict';

import { barcodes, sellingShop } from './support/selling-shop.js';
import { describePage } from './support/browser-suite.js';
import { Clerk } from './support/clerk.js';

/** @type {(clerk: Clerk, demo: import('./support/demo.js').Demo) => ReturnType<typeof sellingShop>} */
async function atTheTill(clerk, demo) {
  const shop = await sellingShop(demo);
  await clerk.logIn(shop.owner);
  await clerk.follow('Orders', 'New order');
  await clerk.page.getByRole('button', { name: '+ Pin' }).waitFor();
  return shop;
}

/** @type {(clerk: Clerk, ...codes: string[]) => Promise<void>} */
const scan = ({ page }, ...codes) => page.keyboard.type(codes.map((code) => `${code}\n`).join(''));

/** @type {(clerk: Clerk, amount: string) => Promise<void>} */
const seesTotal = (clerk, amount) => clerk.sees(new RegExp(`Total(Rp\\s)?${amount}`), clerk.page.locator('.form-end'));

/**
 * Keeps back the requests that contain a text, until the result is called.
 *
 * @type {(clerk: Clerk, text: string) => Promise<() => void>}
 */
async function delay({ page }, text) {
  const gate = new EventTarget();
  const opened = new Promise((resolve) => gate.addEventListener('open', resolve));
  await page.route('**/graphql*', async (route) => {
    if (route.request().postData()?.includes(text)) await opened;
    await route.continue();
  });
  return () => gate.dispatchEvent(new Event('open'));
}

describePage('a new order', Clerk, (it) => {
  it('takes quick scans wherever the focus is, and names the codes that it could not add', async (clerk, demo) => {
    const { page } = clerk;
    const { slug } = await atTheTill(clerk, demo);
    const partOfPin = barcodes.pin.slice(3);
    await clerk.button('Place order').focus();
    await scan(clerk, barcodes.shirt, '4000000000006', barcodes.shirt, partOfPin, barcodes.book, barcodes.shirt);
    await clerk.sees(/SubtotalRp\s344,850/);
    assert.equal(await page.getByLabel('Quantity of Shirt').inputValue(), '3');
    await clerk.sees('M / Red, SHIRT', clerk.row('Shirt'));
    for (const code of ['4000000000006', partOfPin])
      await clerk.sees(`No product has the code ${code}.`, page.getByRole('alert'));
    assert.equal(await page.getByLabel('Find a product').inputValue(), '');
    assert.deepEqual(await demo.call(slug, 'orders { totalCount }'), { totalCount: 0 });
  });

  it('takes a scan out of a quantity or a choice, and keeps what was there', async (clerk, demo) => {
    const { page } = clerk;
    await atTheTill(clerk, demo);
    await scan(clerk, barcodes.shirt);
    await page.getByLabel('Quantity of Shirt').fill('2');
    await scan(clerk, barcodes.pin);
    await clerk.sees(/SubtotalRp\s218,450/);
    assert.equal(await page.getByLabel('Quantity of Shirt').inputValue(), '2');
    await page.getByRole('button', { name: /^Ayu/ }).click();
    await page.getByLabel('Shipping method').focus();
    await scan(clerk, barcodes.book);
    await clerk.sees(/SubtotalRp\s263,450/);
  });

  it('is not placed while a scan is being looked up', async (clerk, demo) => {
    await atTheTill(clerk, demo);
    await scan(clerk, barcodes.book);
    await seesTotal(clerk, '45,000');
    const release = await delay(clerk, barcodes.pin);
    await scan(clerk, barcodes.pin);
    await clerk.button('Place order').click();
    await clerk.sees('A scanned code is still being looked up.');
    release();
    await seesTotal(clerk, '65,591');
  });

  it("is priced by the server, with a voucher, a method and the customer's address", async (clerk, demo) => {
    const { page } = clerk;
    await atTheTill(clerk, demo);
    assert.equal(await page.getByLabel('Shipping method').count(), 0);
    await scan(clerk, barcodes.pin);
    await page.getByLabel('Voucher code').fill(' ten ');
    await clerk.sees(/Rp\s100,000/, page.locator('[data-field=voucherCode]').getByRole('alert'));
    await clerk.button('Place order').click();
    await page.locator('.form-end button[aria-disabled=false]').waitFor();
    await page.locator('[name=voucherCode]:focus').waitFor();
    await page.getByLabel('Find a product').focus();
    await scan(clerk, barcodes.shirt, barcodes.shirt, barcodes.shirt, barcodes.book, barcodes.book);
    await clerk.sees(/SubtotalRp\s408,400/);
    assert.equal(await page.getByRole('alert').count(), 0);

    await page.getByRole('button', { name: /^Ayu/ }).click();
    await clerk.sees('Jl. Melati 1', clerk.card('Delivery'));
    await page.getByLabel('Shipping method').selectOption({ label: 'Courier' });
    await seesTotal(clerk, '422,392');
    await clerk.button('Change the address').click();
    await page.getByLabel('Province').fill('Aceh');
    await clerk.sees(
      'does not deliver to that province',
      page.locator('[data-field=shippingMethodId]').getByRole('alert'),
    );
    await page.getByLabel('Province').fill('Bali');
    await page.getByLabel('Street and number').fill('Jl. Mawar 2');
    await clerk.button('Add an address').click();
    await page.getByLabel('Cash on delivery').check();
    await page.reload();
    await clerk.button('Place order').click();

    await clerk.sees(/Voucher-Rp\s40,840ShippingRp\s21,000TaxRp\s33,832TotalRp\s422,392/, clerk.card('Balance'));
    await clerk.sees(
      /TEN.*Courier.*Shipping addressAyu\s+Jl. Mawar 2.*Billing addressAyu\s+Jl. Melati 1/s,
      clerk.card('Details'),
    );
    await clerk.sees(/discount Rp\s29,985tax Rp\s29,686/, clerk.row('SHIRT', clerk.card('Items')));
    await clerk.button('Ship').waitFor();
  });

  it('tells a tax of 0 from a blank one, and shows no total that is out of date', async (clerk, demo) => {
    const tax = clerk.page.getByLabel('Tax (IDR)');
    await atTheTill(clerk, demo);
    await scan(clerk, barcodes.shirt);
    await seesTotal(clerk, '110,945');
    const release = await delay(clerk, 'orderQuote');
    await tax.fill('0');
    assert.match(await clerk.page.locator('.form-end').innerText(), /Total\s+–/);
    release();
    await seesTotal(clerk, '99,950');
    await clerk.page.reload();
    assert.equal(await tax.inputValue(), '0');
    await tax.clear();
    await seesTotal(clerk, '110,945');
    await clerk.button('Place order').click();
    await clerk.sees(/TaxRp\s10,995/, clerk.card('Balance'));
  });

  it('lets a member change a price only under a cap, and within it', async (clerk, demo) => {
    const { page } = clerk;
    const [slug, price] = ['toko-bunga-melati', clerk.row('Webcam').getByTitle('Change the price')];
    /** @param {number | null} cap */
    const setCap = (cap) => demo.make(slug, `tenantUpdate(input: { memberDiscountBasisPoints: ${String(cap)} })`);
    await setCap(null);
    await clerk.logIn(demo.user('dewi'), slug);
    await clerk.startOrder();
    await seesTotal(clerk, '425,000');
    assert.equal(await price.count(), 0);
    await setCap(1000);
    await price.click();
    await page.getByLabel('Price of Webcam').fill('300000');
    await clerk.sees(/Rp\s42,500/, page.getByRole('alert'));
    await page.getByLabel('Price of Webcam').fill('400000');
    await clerk.button('Place order').click();
    await clerk.sees(/Rp\s400,000 usually Rp\s425,000/, clerk.card('Items'));
  });
});

describePage('an edit of an order', Clerk, (it) => {
  it('shows its total first, and sends only what was changed', async (clerk, demo) => {
    const shop = await sellingShop(demo);
    const id = await shop.place();
    await clerk.logIn(shop.owner);
    await clerk.visit(`orders/${id}`);
    await clerk.fillIn('Edit', { 'Quantity of Shirt (M / Red)': '1' });
    await clerk.button('Remove', clerk.row('PIN', clerk.dialog)).click();
    await scan(clerk, 'class');
    await shop.make(`orderEdit(id: "${id}", input: { note: "Ring twice" })`);
    await seesTotal(clerk, '297,400');
    const sent = clerk.page.waitForRequest((request) => !!request.postData()?.includes('mutation OrderEdit'));
    await clerk.submit();
    assert.match(String((await sent).postData()), /"input":\{"items":\[[^\]]+\]\}/);
    await clerk.sees(/TotalRp\s297,400/, clerk.card('Balance'));
    await clerk.sees('Ring twice', clerk.card('Details'));
    assert.equal(await shop.stockOf('SHIRT'), 19);
  });

  it("keeps a colleague's change of the lines, and the person's other changes", async (clerk, demo) => {
    const shop = await sellingShop(demo);
    const id = await shop.place();
    await clerk.logIn(shop.owner);
    await clerk.visit(`orders/${id}`);
    await clerk.fillIn('Edit', { 'Quantity of Shirt (M / Red)': '1', Note: 'Gift' });
    await shop.make(`orderEdit(id: "${id}", input: { items: [{ sku: "BOOK", quantity: 5 }] })`);
    await clerk.submit();
    await clerk.sees('a colleague has meanwhile changed: Products.', clerk.dialog);
    assert.equal(await clerk.dialog.getByLabel('Quantity of Book').inputValue(), '5');
    await clerk.submit();
    await clerk.sees('NoteGift', clerk.card('Details'));
    assert.deepEqual([await shop.stockOf('SHIRT'), await shop.stockOf('BOOK')], [20, 15]);
  });

  it('offers only the billing address, the customer and the note once the order has shipped', async (clerk, demo) => {
    const shop = await sellingShop(demo);
    const id = await shop.place('cashOnDelivery: true');
    await shop.make(`orderShip(id: "${id}")`);
    await clerk.logIn(shop.owner);
    await clerk.visit(`orders/${id}`);
    await clerk.fillIn('Edit');
    assert.deepEqual(await clerk.dialog.locator('label, legend').allInnerTexts(), [
      'Billing address',
      'Customer',
      'Note',
    ]);
    await clerk.fillIn('Add an address', { Addressee: 'PT Ayu', 'Street and number': 'Jl. Kantor 3' });
    await clerk.submit();
    await clerk.sees('Fill this in.', clerk.dialog);
    await clerk.dialog.getByLabel('City or regency').fill('Jakarta');
    await clerk.submit();
    await clerk.sees('Billing addressPT Ayu', clerk.card('Details'));
  });
});
