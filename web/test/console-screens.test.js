import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';

import { describePage } from './support/browser-suite.js';
import { Clerk } from './support/clerk.js';
import { faultsOf } from './support/faults.js';
import { flowerShop } from './support/demo.js';
import { onePixel } from './support/pixel.js';

/** @import { Demo } from './support/demo.js' */

/**
 * Gives the shop the longest names and amounts that screens must hold, and returns the path of every screen.
 *
 * @param {Demo} demo
 */
async function awkwardScreens(demo) {
  const long = crypto.randomUUID().replaceAll('-', '').repeat(3);
  const product = await demo.make(
    flowerShop,
    `productCreate(input: { sku: "${long}", name: "${long}", price: 123456789000, stock: 3 })`,
  );
  const customer = await demo.make(
    flowerShop,
    `customerCreate(input: { name: "${long}", email: "${long}@example.com", phone: "081234567890", externalId: "${long}", address: { name: "${long}", line1: "${long}", city: "${long}", country: "ID" } })`,
  );
  const place = () =>
    demo.make(
      flowerShop,
      `orderCreate(input: { customerId: "${customer}", note: "${long}", items: [{ sku: "${long}", quantity: 1 }] })`,
    );
  const paid = await place();
  await demo.make(flowerShop, `orderMarkPaid(id: "${paid}", reference: "${long}")`);
  await demo.make(flowerShop, `refundCreate(input: { orderId: "${paid}", amount: 100, manualReference: "${long}" })`);
  const open = await place();
  await demo.make(
    flowerShop,
    `paymentRequestCreate(input: { orderId: "${open}", channel: "sandbox_qris", amount: 1000000 })`,
  );
  await demo.make(flowerShop, `projectCreate(name: "${long}")`);
  await demo.call(
    flowerShop,
    `webhookEndpointCreate(input: { url: "http://127.0.0.1:1/${long}", eventTypes: ["refund.failed"] }) { secret }`,
    'mutation',
  );
  const listing = await awkwardCatalog(demo, long, product);
  const statement = await awkwardStatement(demo, long);
  await demo.make(
    flowerShop,
    `tenantUpdate(input: { storefront: true, about: "${long}", paymentNote: "${long}", brandColor: "#0f766e", storefrontOrigins: ["https://${long.slice(0, 60)}.example.com"] })`,
  );
  await demo.make(flowerShop, `tenantLogoSet(input: { base64: "${onePixel}" })`);
  const settings = [
    '',
    '/storefront',
    '/members',
    '/tax',
    '/shipping',
    '/vouchers',
    '/projects',
    '/keys',
    '/channels',
    '/webhooks',
  ].map((tab) => `settings${tab}`);
  return [
    '',
    'orders',
    'orders/new',
    'orders/import',
    'discrepancies',
    `orders/${paid}`,
    `orders/${open}`,
    'products',
    `products/${product}`,
    'products/import',
    'listings',
    'listings/new',
    `listings/${listing}`,
    'customers',
    `customers/${customer}`,
    'month-end',
    'month-end/accounts',
    'month-end/statements',
    'month-end/statements/new',
    `month-end/statements/${statement}`,
    'audit',
    ...settings,
  ];
}

/** @type {(demo: Demo, long: string) => Promise<string>} Returns the id of a statement that has been matched. */
async function awkwardStatement(demo, long) {
  await demo.call(
    flowerShop,
    `journalAccountSet(input: { key: "SALES", code: "${long.slice(0, 40)}", name: "${long}" }) { key }`,
    'mutation',
  );
  const now = new Date().toISOString();
  const lines = [`${now},${long},${long},1234567889,1234567`, `${now},,${long},0,1234567`];
  const csv = JSON.stringify(['date,reference,description,amount,fee', ...lines].join('\n'));
  const id = await demo.make(flowerShop, `statementLoad(input: { name: "${long}", csv: ${csv} })`);
  while ((await demo.call(flowerShop, `statement(id: "${id}") { status }`)).status === 'MATCHING') await setTimeout(50);
  return id;
}

/** @type {(demo: Demo, long: string, product: string) => Promise<string>} Returns the id of the product's listing. */
async function awkwardCatalog(demo, long, product) {
  const [text, most] = [`"${long}"`, 123456789000];
  const make = (/** @type {string} */ field) => demo.make(flowerShop, field);
  const rate = await make(`taxRateCreate(input: { name: ${text}, basisPoints: 1125 })`);
  await make(
    `productUpdate(id: "${product}", input: { barcode: ${text}, taxRateId: "${rate}", metadata: { key: ${text} } })`,
  );
  await make(
    `voucherCreate(input: { code: ${text}, amount: ${most}, minSubtotal: ${most}, maxUses: 1000, endsAt: "2090-01-01T00:00:00Z" })`,
  );
  await make(
    `shippingMethodCreate(input: { name: ${text}, price: ${most}, freeFrom: ${most}, countries: ["ID"], provinces: [${text}], taxRateId: "${rate}" })`,
  );
  const variants = `[{ productId: "${product}", optionValues: [${text}, "M"] }]`;
  const listing = await make(
    `listingCreate(input: { title: ${text}, description: ${text}, tags: [${text}], options: [${text}, "Size"], variants: ${variants} })`,
  );
  return make(`listingImageAdd(id: "${listing}", input: { base64: "${onePixel}", alt: ${text} })`);
}

/** @param {Clerk} clerk */
async function fillGrid({ page }) {
  await page.getByRole('button', { name: /^(Add an option|Tambah opsi)$/ }).click();
  await page.locator('[name="values.0"]').fill(`S\n${'W'.repeat(100)}`);
  await page.locator('button[aria-expanded]').click();
  await page.locator('.matches button:enabled').first().click();
}

describePage('every screen and form', Clerk, (it) => {
  for (const options of [
    { width: 360, locale: 'id-ID' },
    { width: 1280, locale: 'en-GB' },
  ]) {
    it(
      `fits ${options.width} px in ${options.locale}, and has no serious fault for axe`,
      async (clerk, demo) => {
        const { page } = clerk;
        await clerk.loaded();
        const faults = await faultsOf(clerk, 'sign-in');
        for (const path of ['forgot', 'reset']) {
          await clerk.visit(path);
          await clerk.loaded();
          faults.push(...(await faultsOf(clerk, path)));
        }
        await clerk.visit('');
        await clerk.logIn(demo.user('budi'));
        const opened = new Set();
        for (const path of await awkwardScreens(demo)) {
          await clerk.visit(path);
          await clerk.loaded();
          if (path === 'orders/new') await page.locator('.matches button').first().click();
          if (path === 'listings/new') await fillGrid(clerk);
          faults.push(...(await faultsOf(clerk, path)));
          for (const opener of await page.locator('button[aria-haspopup=dialog]').all()) {
            const where = `${String(path.split('_')[0])} ${await opener.innerText()}`;
            const once = (await opener.locator('xpath=ancestor::main').count()) ? where : 'account';
            if (opened.has(once)) continue;
            opened.add(once);
            await opener.press('Enter');
            await clerk.dialog.locator('form, table, .matches button').first().waitFor();
            faults.push(...(await faultsOf(clerk, where)));
            await page.keyboard.press('Escape');
            await clerk.closed();
          }
        }
        assert.ok(opened.size > 20);
        assert.deepEqual(faults, []);
      },
      options,
    );
  }

  it(
    "shows who is signed in, and an order's total before its history, on a phone",
    async (clerk, demo) => {
      await clerk.logIn(demo.user('budi'));
      await clerk.page.getByRole('banner').getByText('budi@example.com').waitFor();
      await clerk.follow('Orders', '#1');
      const top = async (/** @type {string} */ card) => (await clerk.card(card).boundingBox())?.y ?? NaN;
      assert.ok((await top('Balance')) < (await top('History')));
    },
    { width: 360 },
  );

  it(
    "speaks the browser's language, errors too, until it is switched",
    async (clerk, demo) => {
      const { page } = clerk;
      await clerk.logIn(demo.user('budi'));
      await clerk.visit('orders?from=2026-03-02&to=2026-03-01');
      await clerk.sees('Tanggal akhir mendahului tanggal awal.');
      assert.equal(await page.locator('html').getAttribute('lang'), 'id');
      await clerk.button('English').click();
      await clerk.sees('The last day is before the first.');
      await page.reload();
      await clerk.follow('Products');
      await clerk.sees(/Rp\s750,000/);
    },
    { locale: 'id-ID' },
  );
});
