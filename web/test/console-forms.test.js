import assert from 'node:assert/strict';

import { describePage } from './support/browser-suite.js';
import { Clerk } from './support/clerk.js';
import { flowerShop } from './support/demo.js';

describePage('numbers in the console', Clerk, (it) => {
  it(
    'are read as an Indonesian types them, and as the console prints them',
    async (clerk, demo) => {
      const { page } = clerk;
      await clerk.logIn(demo.user('budi'));
      await clerk.follow('Produk');
      await clerk.send('Produk baru', { Nama: 'Melati', SKU: 'MELATI', 'Harga (IDR)': ' ', Stok: '1,000' });
      await clerk.sees(/Wajib diisi.*ribuan atau pecahan/, clerk.dialog);
      await clerk.dialog.getByLabel('Harga (IDR)').fill('Rp 1.250.000,50');
      await clerk.dialog.getByLabel('Stok', { exact: true }).fill('1.000');
      await clerk.sees(/Terbaca Rp\s1\.250\.000,50.*Terbaca 1000/, clerk.dialog);
      await clerk.submit();
      await clerk.sees('Stok1.000', clerk.card('Rincian'));
      await clerk.send('Ubah', { Nama: 'Melati putih' });
      await clerk.closed();
      assert.deepEqual(await demo.call(flowerShop, 'product(sku: "MELATI") { price stock }'), {
        price: 125000050,
        stock: 1000,
      });

      await clerk.follow('Pesanan', 'Pesanan baru');
      await page.getByRole('button', { name: /Webcam/ }).click();
      await page.getByLabel('Diskon').fill('10.000');
      await clerk.button('Buat pesanan').click();
      await clerk.sees(/Diskon-Rp\s10\.000/, clerk.card('Tagihan'));
    },
    { locale: 'id-ID' },
  );

  it('take a decimal comma in an English browser where it can mean nothing else', async (clerk, demo) => {
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Settings', 'Payment channels');
    await clerk.send('Configure', { 'Fee in percent': '0,7' }, clerk.row('sandbox_qris'));
    await clerk.sees(/(?<![\d.])0\.7%/, clerk.row('sandbox_qris'));
  });

  it('that were refused do not come back from a draft as nothing', async (clerk, demo) => {
    const { page } = clerk;
    await clerk.logIn(demo.user('budi'));
    await clerk.startOrder();
    await page.getByLabel('Shipping').fill('Rp20.000,-');
    await clerk.sees('For thousands, type 20000.');
    await page.reload();
    await clerk.button('Place order').click();
    await clerk.sees('What was typed here could not be read.', page.getByRole('alert'));
    await page.getByLabel('Shipping').fill('20000');
    await clerk.button('Place order').click();
    await clerk.sees(/ShippingRp\s20,000/, clerk.card('Balance'));
  });

  it('have three decimals in a currency that has them', async (clerk, demo) => {
    await clerk.logIn(demo.createShop('souq', '--currency=KWD'));
    await clerk.follow('Products');
    await clerk.fillIn('New product', { Name: 'Dates', SKU: 'DATES', 'Price (KWD)': '1,250' });
    await clerk.sees(/Read as KWD\s1,250/, clerk.dialog);
    await clerk.dialog.getByLabel(/^Price/).fill('1.250');
    await clerk.submit();
    await clerk.closed();
    assert.deepEqual(await demo.call('souq', 'product(sku: "DATES") { price }'), { price: 1250 });
  });
});

describePage('forms in the console', Clerk, (it) => {
  it("keep a colleague's change to another field, even when the page refreshes meanwhile", async (clerk, demo) => {
    const id = await demo.make(flowerShop, 'productCreate(input: { sku: "VAS", name: "Vas", price: 500000 })');
    await clerk.logIn(demo.user('budi'));
    await clerk.visit(`products/${id}`);
    await clerk.fillIn('Edit', { Name: 'Vas kaca' });
    await demo.make(flowerShop, `productUpdate(id: "${id}", input: { price: 700000 })`);
    await clerk.sees(/PriceRp\s7,000/, clerk.page.locator('section[aria-label=Details]'));
    await clerk.submit();
    await clerk.closed();
    assert.deepEqual(await demo.call(flowerShop, `product(id: "${id}") { name price }`), {
      name: 'Vas kaca',
      price: 700000,
    });
  });

  it('say when a colleague changed the same field, and replace that only when told again', async (clerk, demo) => {
    const id = await demo.make(flowerShop, 'productCreate(input: { sku: "POT", name: "Pot", price: 500000 })');
    const price = async () => (await demo.call(flowerShop, `product(id: "${id}") { price }`)).price;
    await clerk.logIn(demo.user('budi'));
    await clerk.visit(`products/${id}`);
    await clerk.fillIn('Edit', { 'Price (IDR)': '6000' });
    await demo.make(flowerShop, `productUpdate(id: "${id}", input: { price: 700000 })`);
    await clerk.submit();
    await clerk.sees(/A colleague has meanwhile changed this to “Rp\s7,000”/, clerk.dialog.getByRole('alert'));
    assert.equal(await price(), 700000);
    await clerk.page.keyboard.press('Enter');
    await clerk.closed();
    assert.equal(await price(), 600000);
  });

  it('start from fresh data on a page that has heard nothing, and leave the rest of an endpoint alone', async (clerk, demo) => {
    const owner = demo.createShop('hooks');
    const { endpoint } = await demo.call(
      'hooks',
      'webhookEndpointCreate(input: { url: "http://127.0.0.1:1/old" }) { endpoint { id } }',
      'mutation',
    );
    const id = String(Object.values(endpoint ?? {})[0]);
    await clerk.page.route('**/graphql*', (route) =>
      route.request().postData()?.includes('subscription') ? route.abort() : route.continue(),
    );
    await clerk.logIn(owner);
    await clerk.follow('Settings', 'Webhooks');
    await clerk.sees('/old');
    await demo.make('hooks', `webhookEndpointUpdate(id: "${id}", input: { url: "http://127.0.0.1:1/new" })`);
    await clerk.fillIn('Edit', { 'Every event': false, 'order.paid': true });
    assert.match(await clerk.dialog.getByLabel('URL').inputValue(), /new$/);
    await demo.make('hooks', `webhookEndpointUpdate(id: "${id}", input: { active: false })`);
    await clerk.submit();
    await clerk.closed();
    assert.deepEqual(await demo.call('hooks', `webhookEndpoint(id: "${id}") { url active eventTypes }`), {
      url: 'http://127.0.0.1:1/new',
      active: false,
      eventTypes: ['order.paid'],
    });
  });

  it(
    "bring the server's refusal into view at its field, on a phone",
    async (clerk, demo) => {
      await clerk.logIn(demo.user('budi'));
      await clerk.startOrder();
      await clerk.page.getByLabel('Quantity of Webcam').fill('9999');
      await clerk.page.getByLabel('Note').fill('At the far end of the page');
      await clerk.button('Place order').click();
      const problem = clerk.card('Products').getByRole('alert');
      await clerk.sees(/Webcam has \d+ in stock, and this needs 9,999/, problem);
      await clerk.page.locator('[name="items.0.quantity"]:focus').waitFor();
      const { y = -1 } = (await problem.boundingBox()) ?? {};
      assert.ok(y > 0 && y < 600, String(y));
    },
    { width: 360 },
  );

  it('say when a colleague has done the same meanwhile, and leave the focus on the page', async (clerk, demo) => {
    const id = await demo.make(flowerShop, 'orderCreate(input: { items: [{ sku: "MS-200", quantity: 1 }] })');
    await clerk.logIn(demo.user('budi'));
    await clerk.visit(`orders/${id}`);
    await clerk.fillIn('Mark paid');
    await demo.make(flowerShop, `orderMarkPaid(id: "${id}")`);
    await clerk.sees('Something has changed since you opened this', clerk.dialog);
    await clerk.page.keyboard.press('Escape');
    await clerk.page.locator('main:focus-within').waitFor();
  });

  it('keep a draft order through another page, a reload and a new sign-in, for its own person only', async (clerk, demo) => {
    const { page } = clerk;
    await clerk.logIn(demo.user('budi'));
    await clerk.startOrder();
    await page.getByLabel('Shipping').fill('15,000');
    await page.getByRole('button', { name: /^Andi/ }).click();
    await clerk.follow('Products', 'Orders', 'New order');
    await page.reload();
    await clerk.button('Sign out').click();
    await clerk.logIn(demo.user('dewi'));
    await clerk.sees('Pick the products of this order.');
    await clerk.button('Sign out').click();
    await clerk.logIn(demo.user('budi'));
    await clerk.button('Place order').click();
    await clerk.sees(/Webcam.*ShippingRp\s15,000.*CustomerAndi/);
    await clerk.follow('Orders', 'New order');
    await clerk.sees('Pick the products of this order.');
  });
});
