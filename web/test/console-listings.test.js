import assert from 'node:assert/strict';

import { describePage } from './support/browser-suite.js';
import { Clerk } from './support/clerk.js';
import { flowerShop } from './support/demo.js';

/** @import { Demo } from './support/demo.js' */

/** @type {(demo: Demo, shop: string, handle: string, fields?: string) => Promise<unknown[][]>} */
async function variantsOf(demo, shop, handle, fields = 'sku optionValues') {
  const { variants } = await demo.call(shop, `listing(handle: "${handle}") { variants { ${fields} } }`);
  return /** @type {Record<string, unknown>[]} */ (/** @type {unknown} */ (variants)).map((variant) =>
    Object.values(variant).flat(),
  );
}

/** @type {(demo: Demo, shop: string, title: string, more?: string) => Promise<string>} */
function makeListing(demo, shop, title, more = '') {
  const variants = ['S', 'M'].map(
    (size) =>
      `{ optionValues: ["${size}"], product: { sku: "${title}-${size}", name: "${title} ${size}", price: 5000000 } }`,
  );
  return demo.make(
    shop,
    `listingCreate(input: { title: "${title}", options: ["Size"], variants: [${variants.join()}] ${more} })`,
  );
}

describePage('listings in the console', Clerk, (it) => {
  it('makes a shirt in three sizes and two colours with one form, which outlives a reload', async (clerk, demo) => {
    const owner = demo.createShop('shirts');
    await demo.make('shirts', 'productCreate(input: { sku: "KAOS-M-RED", name: "Old stock", price: 100 })');
    await clerk.logIn(owner);
    await clerk.follow('Listings', 'New listing');
    await clerk.button('Add an option').click();
    await clerk.button('Add an option').click();
    await clerk.fill({
      Title: 'Kaos',
      Tags: 'cotton, new,',
      'Option 1': 'Size',
      'Values of option 1': 'S\nM\n\nL\nl',
      'Option 2': 'Colour',
      'Values of option 2': 'Red\nNavy blue',
      'Price of each (IDR)': '90,000',
      'Weight in grams': '180',
      'Price of L / Red (IDR)': '95,000',
      'Stock of S / Red': '12',
      'Barcode of S / Red': '8991234567891',
      'Publish it now': true,
    });
    await clerk.page.reload();
    await clerk.button('Save').click();
    await clerk.refusedAt('SKU of M / Red', 'Old stock has the SKU KAOS-M-RED already.');
    await clerk.fill({ 'SKU of M / Red': 'KM-RED' });
    await clerk.button('Save').click();

    await clerk.sees(/Size \/ Colour.*cotton, new/, clerk.card('Details'));
    assert.deepEqual(await variantsOf(demo, 'shirts', 'kaos', 'sku optionValues price stock barcode weightGrams'), [
      ['KAOS-S-RED', 'S', 'Red', 9000000, 12, '8991234567891', 180],
      ['KAOS-S-NAVY-BLUE', 'S', 'Navy blue', 9000000, 0, null, 180],
      ['KM-RED', 'M', 'Red', 9000000, 0, null, 180],
      ['KAOS-M-NAVY-BLUE', 'M', 'Navy blue', 9000000, 0, null, 180],
      ['KAOS-L-RED', 'L', 'Red', 9500000, 0, null, 180],
      ['KAOS-L-NAVY-BLUE', 'L', 'Navy blue', 9000000, 0, null, 180],
    ]);
    await clerk.follow('S / Red');
    await clerk.sees('ListingKaosOptionsSize: S, Colour: Red', clerk.card('Details'));
    await clerk.follow('Listings');
    await clerk.sees(/Kaoscotton, newPublished6from Rp\s90,000/);
    await clerk.follow('New listing');
    assert.equal(await clerk.page.getByLabel('Title').inputValue(), '');
  });

  it('makes listings without options, of a new product and of an existing one', async (clerk, demo) => {
    const owner = demo.createShop('plain');
    for (const name of ['Vase', 'Pot'])
      await demo.make('plain', `productCreate(input: { sku: "${name}", name: "${name}", price: 100 })`);
    await clerk.logIn(owner);
    await clerk.follow('Listings', 'New listing');
    await clerk.fill({ Title: 'A mistake', 'Price (IDR)': '1' });
    await clerk.button('Start over').click();
    await clerk.button('Save').click();
    await clerk.refusedAt('Title', 'Fill this in.');
    await clerk.fill({ Title: 'Gift wrap', 'It never runs out, like a service': true, 'Needs shipping': false });
    await clerk.refusedAt('Price (IDR)', 'Fill this in.');
    await clerk.fill({ 'Price (IDR)': '5000' });
    await clerk.button('Save').click();
    await clerk.sees('Not tracked', clerk.card('Variants'));
    assert.deepEqual(await variantsOf(demo, 'plain', 'gift-wrap', 'sku stock requiresShipping'), [
      ['GIFT-WRAP', null, false],
    ]);

    await clerk.follow('Listings', 'New listing');
    await clerk.fill({ Title: 'Glass vase' });
    await clerk.button('Use an existing product').click();
    assert.ok(await clerk.button('+ Gift wrap In another listing').isDisabled());
    await clerk.button('+ Vase Vase').click();
    await clerk.button('+ Pot Pot').click();
    await clerk.button('Save').click();
    await clerk.sees('Add an option that tells these products apart', clerk.page.getByRole('alert'));
    await clerk.button('Remove Pot').click();
    await clerk.button('Save').click();
    await clerk.sees('glass-vase', clerk.card('Details'));
    assert.deepEqual(await variantsOf(demo, 'plain', 'glass-vase'), [['Vase']]);
  });

  it('adds, reorders and removes variants, and adds an option, later', async (clerk, demo) => {
    const id = await makeListing(demo, flowerShop, 'Topi');
    await clerk.logIn(demo.user('budi'));
    await clerk.visit(`listings/${id}`);
    await clerk.fillIn('Edit variants', { 'Values of option 1': 'S\nM\n1,5 m' });
    await clerk.button('Move Topi-M up').click();
    await clerk.submit();
    await clerk.closed();
    assert.deepEqual(await variantsOf(demo, flowerShop, 'topi', 'sku optionValues price'), [
      ['Topi-M', 'M', 5000000],
      ['Topi-S', 'S', 5000000],
      ['TOPI-1-5-M', '1,5 m', 5000000],
    ]);

    await clerk.fillIn('Edit variants');
    await clerk.button('Remove TOPI-1-5-M').click();
    await clerk.button('Add an option').click();
    await clerk.fill({ 'Values of option 1': 'S\nM', 'Option 2': 'Colour', 'Values of option 2': 'Red\nBlue' });
    await clerk.fill({ 'Colour of Topi-M': { option: 'Red' } });
    await clerk.submit();
    await clerk.refusedAt('Colour of Topi-S', 'Fill this in.');
    await clerk.fill({ 'Colour of Topi-S': { option: 'Red' } });
    await clerk.button('Remove S / Blue').click();
    await clerk.submit();
    await clerk.closed();
    assert.deepEqual(await variantsOf(demo, flowerShop, 'topi'), [
      ['Topi-M', 'M', 'Red'],
      ['Topi-S', 'S', 'Red'],
      ['TOPI-M-BLUE', 'M', 'Blue'],
    ]);
    assert.deepEqual(await demo.call(flowerShop, 'product(sku: "TOPI-1-5-M") { listingId }'), { listingId: null });

    // A combination that is not sold stays so until it is asked for.
    await clerk.fillIn('Edit variants');
    await clerk.button('Add what is left out (1)').click();
    assert.equal(await clerk.dialog.getByLabel('SKU of S / Blue').inputValue(), 'TOPI-S-BLUE');
  });

  it("does not undo a colleague's change of the variants without saying so", async (clerk, demo) => {
    const id = await makeListing(demo, flowerShop, 'Sarung');
    await clerk.logIn(demo.user('budi'));
    await clerk.visit(`listings/${id}`);
    await clerk.fillIn('Edit variants');
    await clerk.button('Move Sarung-M up').click();
    const variant = '{ optionValues: ["XL"], product: { sku: "Sarung-XL", name: "Sarung XL", price: 100 } }';
    await demo.make(flowerShop, `listingUpdate(id: "${id}", input: { variants: [${variant}] })`);
    await clerk.submit();

    await clerk.sees('A colleague has meanwhile changed this to “XL”.', clerk.dialog.getByRole('alert'));
    assert.deepEqual(await variantsOf(demo, flowerShop, 'sarung'), [['Sarung-XL', 'XL']]);
  });

  it('edits, publishes, finds and deletes a listing', async (clerk, demo) => {
    const owner = demo.createShop('batik');
    await makeListing(demo, 'batik', 'Rok');
    await makeListing(demo, 'batik', 'Kemeja', 'tags: ["silk, pure"]');
    await clerk.logIn(owner);
    await clerk.follow('Listings', 'Kemeja');
    await clerk.send('Edit', { Title: 'Kemeja batik', Handle: 'rok', Description: 'Hand made.\nWash cold.' });
    await clerk.refusedAt('Handle', 'Rok has this handle already.');
    await clerk.fill({ Handle: 'batik' });
    await clerk.submit();
    await clerk.button('Publish').click();
    await clerk.button('Unpublish').waitFor();
    assert.deepEqual(await demo.call('batik', 'listing(handle: "batik") { title description tags published }'), {
      title: 'Kemeja batik',
      description: 'Hand made.\nWash cold.',
      tags: ['silk, pure'],
      published: true,
    });

    await clerk.follow('silk, pure');
    await clerk.sees(/PriceKemeja batik[^R]*Rp\s50,000$/, clerk.page.getByRole('table'));
    await clerk.fill({ Status: { option: 'UNPUBLISHED' } });
    await clerk.sees('No listing matches.');
    await clerk.fill({ Tag: '' });
    await clerk.follow('Rok');
    await clerk.send('Delete');
    await clerk.row('Kemeja batik').waitFor();
    assert.equal(await clerk.row('Rok').count(), 0);
    assert.deepEqual(await demo.call('batik', 'product(sku: "Rok-S") { listingId }'), { listingId: null });
  });

  it('lets a member look, and change nothing', async (clerk, demo) => {
    await makeListing(demo, flowerShop, 'Peci');
    await clerk.logIn(demo.user('dewi'), flowerShop);
    await clerk.follow('Listings');
    await clerk.row('Peci').waitFor();
    assert.equal(await clerk.page.getByRole('link', { name: 'New listing' }).count(), 0);
    await clerk.follow('Peci');
    await clerk.sees('Peci-M', clerk.card('Variants'));
    assert.deepEqual(await clerk.page.locator('main').getByRole('button').allInnerTexts(), []);
  });
});
