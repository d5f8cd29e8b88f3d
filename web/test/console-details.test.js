import assert from 'node:assert/strict';

import { describePage } from './support/browser-suite.js';
import { Clerk } from './support/clerk.js';
import { flowerShop } from './support/demo.js';

const street = { Addressee: 'Ayu', 'Street and number': 'Jl. Melati 5', 'City or regency': 'Bandung' };

describePage('the details of products, customers and the shop', Clerk, (it) => {
  it("sets and clears a product's barcode, weight, compare-at price and metadata", async (clerk, demo) => {
    const stored = () =>
      demo.call(flowerShop, 'product(sku: "POT") { barcode weightGrams compareAtPrice requiresShipping metadata }');
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Products');
    await clerk.fillIn('New product', { Name: 'Pot', SKU: 'POT', 'Price (IDR)': '40000', Barcode: '8990000000017' });
    await clerk.dialog.getByLabel('Barcode').press('Enter'); // as a scanner does
    await clerk.fill({ 'Weight in grams': '1,250', 'Compare-at price (IDR)': '50,000' });
    await clerk.submit();
    await clerk.send('Edit', { Metadata: '{shelf: 4}' });
    await clerk.refusedAt('Metadata', 'This is not JSON.');
    await clerk.fill({ Metadata: '{"id": 12345678901234567891}' }, clerk.dialog);
    await clerk.submit();
    await clerk.refusedAt('Metadata', 'A browser rounds');
    await clerk.fill({ Metadata: '{"shelf": 4}' }, clerk.dialog);
    await clerk.submit();
    await clerk.sees('"shelf": 4', clerk.card('Metadata'));
    assert.deepEqual(await stored(), {
      barcode: '8990000000017',
      weightGrams: 1250,
      compareAtPrice: 5000000,
      requiresShipping: true,
      metadata: { shelf: 4 },
    });

    await clerk.send('Edit', {
      Barcode: '',
      'Weight in grams': '',
      'Compare-at price (IDR)': '',
      'Needs shipping': false,
      Metadata: '',
    });
    await clerk.sees(/Compare-at price: Rp\s50,000 → –/, clerk.card('History'));
    assert.deepEqual(await stored(), {
      barcode: null,
      weightGrams: null,
      compareAtPrice: null,
      requiresShipping: false,
      metadata: null,
    });
  });

  it("keeps a customer's address whole or not at all, and shows an error at its own control", async (clerk, demo) => {
    const stored = () => demo.call(flowerShop, 'customer(externalId: "crm-7") { address { name line2 city country } }');
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Customers');
    await clerk.send('New customer', { Name: 'Ayu Lestari', 'External id': 'crm-7', Province: 'Jawa Barat' });
    await clerk.refusedAt('Street and number', 'Fill this in.');
    await clerk.fill({ ...street, Addressee: 'A'.repeat(256) });
    await clerk.submit();
    await clerk.refusedAt('Addressee', 'the limit is 255');
    await clerk.fill(street);
    await clerk.submit();
    await clerk.sees(/Ayu\sJl. Melati 5\sBandung\sJawa Barat\sIndonesia/, clerk.card('Address'));
    assert.deepEqual(await stored(), { address: { name: 'Ayu', line2: null, city: 'Bandung', country: 'ID' } });

    // A colleague's new address outlives an edit of something else.
    await clerk.fillIn('Edit', { Name: 'Ayu L.' });
    const moved = 'address: { name: "Ayu", line1: "1 Orchard Rd", city: "Singapore", country: "SG" }';
    await demo.make(
      flowerShop,
      `customerUpdate(id: "${String(clerk.page.url().split('/').at(-1))}", input: { ${moved} })`,
    );
    await clerk.submit();
    await clerk.closed();
    assert.deepEqual(await stored(), { address: { name: 'Ayu', line2: null, city: 'Singapore', country: 'SG' } });

    await clerk.send('Edit', { Addressee: '', 'Street and number': '', 'City or regency': '' });
    await clerk.closed();
    assert.deepEqual(await stored(), { address: null });
  });

  it("sets the shop's details, and tells a discount cap of 0 from none", async (clerk, demo) => {
    const stored = () =>
      demo.call('papers', 'tenant { locale taxNumber pricesIncludeTax memberDiscountBasisPoints address { city } }');
    await clerk.logIn(demo.createShop('papers'));
    await clerk.follow('Settings');
    await clerk.send('Edit', {
      ...street,
      'Language for buyers': { option: 'English' },
      'Tax number': '01.234.567.8-901.000',
      'Prices include tax': true,
      'Discount cap for members': '0',
    });
    await clerk.sees(
      /EnglishTax number01.*taxYesDiscount cap for members0%AddressAyu/,
      clerk.card('Shop').locator('dl'),
    );
    const details = {
      locale: 'en',
      taxNumber: '01.234.567.8-901.000',
      pricesIncludeTax: true,
      address: { city: 'Bandung' },
    };
    assert.deepEqual(await stored(), { ...details, memberDiscountBasisPoints: 0 });

    await clerk.send('Edit', { 'Discount cap for members': '' });
    await clerk.sees('No cap', clerk.card('Shop').locator('dl'));
    assert.deepEqual(await stored(), { ...details, memberDiscountBasisPoints: null });
  });
});
