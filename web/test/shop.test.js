// The shop page and an order's page, on a phone.
import assert from 'node:assert/strict';

import { describePage } from './support/browser-suite.js';
import { Buyer } from './support/buyer.js';
import { insecureHost } from './support/chromium.js';
import { photoStudio } from './support/demo.js';

/** @import { Route } from 'playwright-core' */
/** @import { Demo } from './support/demo.js' */

const phone = { width: 360 };

/** @type {(demo: Demo) => Promise<number>} */
const orderCount = async (demo) => Number((await demo.call(photoStudio, 'orders { totalCount }')).totalCount);

/** @type {(route: Route) => boolean} */
const isCheckout = (route) => route.request().postData()?.includes('mutation Checkout') ?? false;

/** @type {(buyer: Buyer) => Promise<void>} Unpaid orders would count against the later tests, which share an address. */
async function payInSandbox(buyer) {
  await buyer.page.getByRole('button', { name: 'Virtual Account' }).click();
  await buyer.button('Simulasikan pembayaran').click();
  await buyer.sees('Pembayaran diterima', 'h1');
}

describePage('the shop page', Buyer, (it) => {
  it(
    'leads from a search to a paid order and its parcel, with a wrong clock',
    async (buyer, demo) => {
      const { page } = buyer;
      await page.clock.setSystemTime(Date.now() - 7 * 3_600_000);
      await buyer.checkAccess();
      await page.getByRole('searchbox').fill('kaos');
      await buyer.button('Cari').click();
      await buyer.sees('Hasil untuk “kaos”');
      await page.getByRole('link', { name: 'Kaos Cendrawasih' }).click();
      await page.getByRole('radio', { name: 'Biru' }).check();
      await page.getByRole('radio', { name: 'L Stok habis' }).check();
      assert.ok(await buyer.button('Stok habis').isDisabled());
      await page.getByRole('radio', { name: 'M', exact: true }).check();
      await buyer.button('Tambah satu').click();
      await buyer.button('Tambah ke keranjang').click();
      await buyer.checkAccess();
      await page.getByRole('link', { name: 'Keranjang 2' }).click();

      await buyer.sees(/Rp\s268\.000/, '.total');
      await buyer.button('Buat pesanan').click();
      await buyer.sees('Wajib diisi.', '[id="contact.name-problem"]');
      await buyer.introduce('<b>Ayu</b>');
      await page.getByRole('combobox', { name: 'Provinsi' }).selectOption('Bali');
      await buyer.fill({ 'Kota atau': 'Denpasar', 'Nama jalan': 'Jl. Contoh 1', 'Kode voucer': 'nope' });
      await buyer.button('Pakai').click();
      await buyer.sees('Kode ini tidak dikenal.');
      await buyer.checkAccess();
      await buyer.fill({ 'Kode voucer': 'hemat10' });
      await buyer.button('Pakai').click();
      await buyer.sees(/Rp\s243\.000/, '.total');
      await buyer.button('Buat pesanan').click();

      await buyer.sees('Menunggu pembayaran', 'h1');
      await buyer.sees('<b>Ayu</b>');
      await buyer.sees(/^(01:00:00|59:\d\d)$/);
      await page.getByRole('button', { name: 'Virtual Account' }).click();
      await buyer.sees(/^999999\d{10}$/);
      await buyer.checkAccess();
      await page.getByText('Ganti cara bayar').click();
      await page.getByRole('button', { name: 'QRIS' }).click();
      const saved = page.waitForEvent('download');
      await page.getByRole('link', { name: 'Simpan kode QR' }).click();
      assert.match((await saved).suggestedFilename(), /^qr-\d+\.png$/);
      await buyer.checkAccess();

      const newest = await demo.call(photoStudio, 'orders(first: 1) { nodes { id } }');
      const id = /ord_\w+/.exec(JSON.stringify(newest))?.[0] ?? '';
      await demo.make(photoStudio, `orderMarkPaid(id: "${id}")`);
      await buyer.sees('Pembayaran diterima', '[role=status]');
      await demo.make(photoStudio, `orderShip(id: "${id}", trackingNumber: "RESI-1")`);
      await page.reload();
      await buyer.sees('RESI-1');
      await buyer.checkAccess();
      await page.getByRole('link', { name: 'Kuitansi' }).click();
      await page.getByRole('heading', { name: 'Kuitansi' }).waitFor();
      await buyer.checkAccess();
    },
    phone,
  );

  it(
    'makes one order of a double tap in each of two tabs, and none of Back',
    async (buyer, demo) => {
      const before = await orderCount(demo);
      await buyer.pick('pas-foto-4-6');
      const other = await buyer.inNewTab(Buyer, 'cart');
      await other.button('Tambah satu').click();
      for (const tab of [buyer, other]) {
        await tab.sees(/Rp\s90\.000/, '.total');
        await tab.introduce('Ayu');
      }
      await Promise.all(
        [buyer, other].map(({ page }) =>
          page.locator('#place').evaluate((/** @type {HTMLElement} */ button) => {
            button.click();
            button.click();
          }),
        ),
      );
      const winner = await Promise.any([buyer, other].map((tab) => tab.page.waitForURL(/orders/).then(() => tab)));
      await payInSandbox(winner);
      await winner.page.goBack();
      for (const tab of [buyer, other]) {
        // The slower tab may have sent the same request, and been shown the same order.
        if (tab !== winner && tab.page.url().includes('/orders/')) await tab.page.goBack();
        await tab.sees('Keranjang Anda kosong.');
      }
      await winner.page.getByRole('link', { name: /^Pesanan #/ }).waitFor();
      await winner.checkAccess();
      assert.equal(await orderCount(demo), before + 1);
    },
    phone,
  );

  it(
    'finds the order after its answer was lost and the page was loaded again',
    async (buyer, demo) => {
      const { page } = buyer;
      const before = await orderCount(demo);
      await buyer.pick('pas-foto-4-6');
      await buyer.introduce('Ayu');
      await page.route('**/graphql', async (route) => {
        if (!isCheckout(route)) return route.fallback();
        await route.fetch();
        return route.abort();
      });
      await buyer.button('Buat pesanan').click();
      await buyer.sees('belum terkonfirmasi');
      assert.ok(await page.getByLabel('Nama lengkap').isDisabled());
      assert.equal(await orderCount(demo), before + 1);

      await page.unroute('**/graphql');
      await page.clock.setSystemTime(Date.now() + 5 * 3_600_000);
      await page.reload();
      await page.getByRole('button', { name: 'Kartu' }).click();
      await page.getByRole('link', { name: 'Lanjut ke halaman pembayaran' }).click();
      await page.getByRole('link', { name: 'Back to the order' }).click();
      await buyer.button('Simulasikan pembayaran').click();
      await buyer.sees('Pembayaran diterima', 'h1');
      assert.equal(await orderCount(demo), before + 1);
    },
    phone,
  );

  it(
    'words each refusal where it belongs, and keeps what was typed',
    async (buyer, demo) => {
      const { page } = buyer;
      const before = await orderCount(demo);
      await buyer.pick('paket-prewedding');
      await buyer.pick('album-kulit-40-halaman');
      await buyer.introduce('Ayu');
      await page.getByRole('combobox', { name: 'Provinsi' }).selectOption('Bali');
      await buyer.fill({ 'Kota atau': 'Denpasar', 'Nama jalan': 'Jl. Contoh 1' });
      const { id: sitting = '' } = await demo.call(photoStudio, 'product(sku: "SESI-PREWED") { id }');
      await demo.make(photoStudio, `productUpdate(id: "${sitting}", input: { archived: true })`);
      await page.reload();
      await buyer.sees('tidak dijual lagi', '#lines li:first-child');
      await buyer.button('Hapus').first().click();
      await buyer.button('Tambah satu').dblclick();
      await buyer.sees(/Rp\s1\.175\.000/, '.total');
      await buyer.button('Buat pesanan').click();
      await buyer.sees('Stok tidak cukup', '#lines');
      await buyer.button('Kurangi satu').dblclick();
      await buyer.sees(/Rp\s401\.000/, '.total');

      await page.getByRole('radio', { name: 'Bayar di tempat' }).check();
      await buyer.fill({ 'Nomor HP': 'none' });
      await buyer.button('Buat pesanan').click();
      await buyer.sees('Tulis nomor', '[id="contact.phone-problem"]');
      await buyer.introduce('Ayu');
      const { id: album = '' } = await demo.call(photoStudio, 'product(sku: "ALBUM-KULIT") { id }');
      await demo.make(photoStudio, `productUpdate(id: "${album}", input: { price: 40000000 })`);
      await buyer.button('Buat pesanan').click();
      await buyer.sees(/Total berubah menjadi Rp\s426\.000/);
      await page.locator('#place').dispatchEvent('click');
      await page.locator('#place[aria-disabled=false]').waitFor();
      assert.equal(await orderCount(demo), before, 'a second tap at once agrees to nothing');

      const busy = {
        status: 429,
        headers: { 'Retry-After': '9' },
        json: { errors: [{ extensions: { code: 'RATE_LIMITED' } }] },
      };
      await page.route('**/graphql', (route) => route.fulfill(busy), { times: 1 });
      await buyer.button('Buat pesanan').click();
      await buyer.sees('Coba lagi dalam 9 detik.');
      await buyer.button('Coba lagi').click();
      await buyer.sees(/Siapkan Rp\s426\.000/);
      await buyer.sees('Jl. Contoh 1');
    },
    phone,
  );

  it(
    'takes a payment under a path prefix while the storefront is off',
    async (buyer, demo) => {
      const { page } = buyer;
      const placing = 'orderCreate(input: { items: [{ sku: "PAS-FOTO", quantity: 1 }] }) { url }';
      const { url = '' } = await demo.call(photoStudio, placing, 'mutation');
      await page.goto('about:blank');
      // This plays a proxy that serves Niaga below /toko, and nothing else.
      await page.route('**', async (route) => {
        const target = route.request().url();
        if (!target.startsWith(`${demo.url}/toko/`)) buyer.problems.push(`${target} is outside the prefix`);
        await route.fulfill({ response: await route.fetch({ url: target.replace('/toko/', '/') }) });
      });
      await demo.make(photoStudio, 'tenantUpdate(input: { storefront: false })');
      try {
        await page.goto(url.replace('/shop/', '/toko/shop/'));
        await payInSandbox(buyer);
        assert.equal(await page.locator('header a[href]:not(.skip)').count(), 0);
      } finally {
        await demo.make(photoStudio, 'tenantUpdate(input: { storefront: true })');
      }
    },
    phone,
  );

  it(
    'stops showing an order whose link has been replaced',
    async (buyer, demo) => {
      const placing = 'orderCreate(input: { items: [{ sku: "PAS-FOTO", quantity: 1 }] }) { id url }';
      const { id = '', url = '' } = await demo.call(photoStudio, placing, 'mutation');
      await buyer.page.goto(url);
      await demo.make(photoStudio, `orderLinkReplace(id: "${id}")`);
      await buyer.page.locator('#warning:not(:empty)').waitFor();
      assert.ok(await buyer.page.locator('#order').isHidden());
    },
    phone,
  );

  it(
    'works on another host than the public one, and says that it cannot take an order without HTTPS',
    async (buyer) => {
      await buyer.pick('pas-foto-4-6');
      await buyer.sees('tidak memakai HTTPS', '#warning');
    },
    { ...phone, host: insecureHost },
  );
});
