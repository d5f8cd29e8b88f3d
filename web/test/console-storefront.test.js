import assert from 'node:assert/strict';

import { describePage } from './support/browser-suite.js';
import { Clerk } from './support/clerk.js';
import { flowerShop } from './support/demo.js';
import { onePixel } from './support/pixel.js';
import { openStorefront } from './support/storefront.js';

/** @type {(clerk: Clerk, name: string) => Promise<string>} */
const target = async ({ page }, name) =>
  String(await page.getByRole('link', { name, exact: true }).getAttribute('href'));

/** @param {Clerk} clerk */
async function copied(clerk) {
  await clerk.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await clerk.button('Copy link').press('Enter');
  await clerk.button('Copied').waitFor();
  return clerk.page.evaluate(() => navigator.clipboard.readText());
}

describePage('the console and buyers', Clerk, (it) => {
  it("marks a buyer's order, and copies, shares and replaces its link", async (clerk, demo) => {
    const shop = await openStorefront(demo);
    await shop.make('tenantUpdate(input: { locale: "id" })');
    await shop.make('customerCreate(input: { name: "Ayu", email: "ayu@example.com", phone: "0813-0000-0002" })');
    await shop.buy();
    await clerk.logIn(shop.owner);
    await clerk.follow('Orders');
    await clerk.sees('From the storefront', clerk.row('#1'));
    await clerk.follow('#1');
    await clerk.sees(/Ordered asAyu L\..*0812-0000-0001 On file: 0813-0000-0002/, clerk.card('Details'));
    await clerk.sees('Buyer', clerk.row('Order created'));

    const link = await copied(clerk);
    assert.match(link, /\/orders\/ol_1_/);
    assert.equal(await target(clerk, 'Open'), link);
    const shared = new URL(await target(clerk, 'Share on WhatsApp'));
    assert.equal(shared.origin + shared.pathname, 'https://wa.me/6281200000001');
    assert.ok(shared.searchParams.get('text')?.endsWith(`Lihat dan bayar pesanan #1 di sini:\n${link}`));

    await clerk.send('Replace link');
    await clerk.sees('It was replaced on');
    assert.notEqual(await copied(clerk), link);

    await clerk.visit(`listings/${shop.listing}`);
    assert.equal(await target(clerk, 'Open its page'), `${demo.url}/shop/${shop.slug}/listings/class`);
    await shop.make('tenantUpdate(input: { storefront: false })');
    await clerk.page.reload();
    await clerk.sees('Buyers cannot see this while the storefront is off.');
  });

  it('offers to cancel a request that a payment by hand has outdated', async (clerk, demo) => {
    await demo.make(flowerShop, 'productCreate(input: { sku: "VASE", name: "Vase", price: 10000000, stock: 5 })');
    const id = await demo.make(flowerShop, 'orderCreate(input: { items: [{ sku: "VASE", quantity: 1 }] })');
    await demo.make(flowerShop, `paymentRequestCreate(input: { orderId: "${id}", channel: "sandbox_qris" })`);
    await clerk.logIn(demo.user('budi'));
    await clerk.visit(`orders/${id}`);
    await clerk.send('Mark paid', { 'Amount (IDR)': '100' });
    await clerk.sees('An open payment request asks for more than is due.');
    await clerk.send('Mark paid');
    await clerk.sees('Nothing is due, but a payment request is still open.');
    await clerk.button('Cancel Sandbox QRIS').click();
    await clerk.sees('Cancelled', clerk.card('Payment requests'));
    assert.equal(await clerk.page.getByText('still open').count(), 0);
  });

  it('lets an owner set the storefront up, and says what it lacks', async (clerk, demo) => {
    await clerk.logIn(demo.createShop('warung'));
    await clerk.follow('Settings', 'Storefront');
    await clerk.sees(/no listing is published.*no shipping method.*not told how to pay.*no phone number/);
    await clerk.send('Turn on');
    assert.equal(await copied(clerk), `${demo.url}/shop/warung/`);
    assert.equal(await target(clerk, 'Try its API in GraphiQL'), '/graphiql?shop=warung');

    await clerk.send('Edit', {
      'About the shop': 'Kopi',
      Colour: 'red',
      'Payment note': 'BCA 123',
      'Minutes to pay': '30',
      'Other sites': 'https://a.example\nb.example/shop',
      'Mail buyers about orders that staff place': true,
    });
    await clerk.refusedAt('Other sites', 'Type each site as in');
    await clerk.fill({ 'Other sites': 'https://A.example/' }, clerk.dialog);
    await clerk.submit();
    await clerk.refusedAt('Colour', 'Type a colour such as');
    await clerk.fill({ Colour: 'AA3300' }, clerk.dialog);
    await clerk.submit();
    await clerk.sees(/Kopi.*#aa3300.*BCA 123.*30.*https:\/\/a\.example.*Yes/, clerk.card('Details'));
    assert.equal(await clerk.page.getByText('not told how to pay').count(), 0);

    await clerk.fillIn('Choose a logo');
    const file = { name: 'logo.png', mimeType: 'image/png', buffer: Buffer.from(onePixel, 'base64') };
    await clerk.dialog.getByLabel('Picture file').setInputFiles(file);
    await clerk.submit();
    await clerk.page.getByRole('img', { name: 'Logo' }).waitFor();
    await clerk.send('Remove');
    await clerk.sees('The shop has no logo.');
    await clerk.send('Turn off');
    await clerk.button('Turn on').waitFor();
    assert.deepEqual(await demo.call('warung', 'tenant { storefront logoUrl }'), { storefront: false, logoUrl: null });
  });
});
