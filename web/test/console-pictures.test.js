import assert from 'node:assert/strict';

import { describePage } from './support/browser-suite.js';
import { Clerk } from './support/clerk.js';
import { flowerShop } from './support/demo.js';

/** @import { Demo } from './support/demo.js' */

/** @type {(clerk: Clerk, demo: Demo) => Promise<string>} */
async function openListing(clerk, demo) {
  const product = `{ sku: "${crypto.randomUUID()}", name: "Vase", price: 100 }`;
  const id = await demo.make(
    flowerShop,
    `listingCreate(input: { title: "Vase", variants: [{ product: ${product} }] })`,
  );
  await clerk.logIn(demo.user('budi'));
  await clerk.visit(`listings/${id}`);
  return id;
}

/**
 * Makes a picture of noise, which compresses as badly as a picture can.
 *
 * @type {(clerk: Clerk, type: string, width: number, height: number) => Promise<Buffer>}
 */
async function noise({ page }, type, width, height) {
  const url = await page.evaluate(
    (wanted) => {
      const canvas = Object.assign(document.createElement('canvas'), { width: wanted.width, height: wanted.height });
      const pixels = new ImageData(wanted.width, wanted.height);
      for (let i = 0; i < pixels.data.length; i++) pixels.data[i] = i % 4 === 3 ? 255 : Math.random() * 256;
      canvas.getContext('2d')?.putImageData(pixels, 0, 0);
      return canvas.toDataURL(wanted.type, 0.7);
    },
    { type, width, height },
  );
  return Buffer.from(url.slice(url.indexOf(',') + 1), 'base64');
}

/** @type {(clerk: Clerk, mimeType: string, buffer: Buffer, alt?: string) => Promise<void>} */
async function upload(clerk, mimeType, buffer, alt = '') {
  await clerk.fillIn('Add a picture', { 'What it shows': alt });
  await clerk.dialog.getByLabel('Picture file').setInputFiles({ name: 'picture', mimeType, buffer });
  await clerk.submit();
}

/** @type {(clerk: Clerk, name: string) => Promise<number>} Waits for a picture to load. */
function widthOf(clerk, name) {
  return clerk.page.getByRole('img', { name }).evaluate(async (/** @type {HTMLImageElement} */ image) => {
    await image.decode();
    return image.naturalWidth;
  });
}

describePage("a listing's pictures", Clerk, (it) => {
  it('are made small enough to upload, and a file that is no picture is refused', async (clerk, demo) => {
    await openListing(clerk, demo);
    await upload(clerk, 'image/jpeg', Buffer.from('name,price\n'));
    await clerk.refusedAt('Picture file', 'This file is not a picture that can be read.');
    await clerk.button('Close').click();

    for (const [type, width, height] of /** @type {const} */ ([
      ['image/jpeg', 4032, 3024],
      ['image/png', 1200, 900],
    ])) {
      const file = await noise(clerk, type, width, height);
      assert.ok(file.length > 3_000_000);
      await upload(clerk, type, file, type);
      await clerk.closed();
      assert.equal(await widthOf(clerk, type), 320);
    }
  });

  it('stay out of storage while an answer is lost, and are added once', async (clerk, demo) => {
    await openListing(clerk, demo);
    const mend = await clerk.loseNetworkAfter('ListingImageAdd');
    await upload(clerk, 'image/jpeg', await noise(clerk, 'image/jpeg', 800, 600), 'Noise');
    await clerk.sees('No answer has come', clerk.dialog);
    const stored = await clerk.page.evaluate(() => JSON.stringify(localStorage));
    assert.ok(stored.includes('ListingImageAdd') && stored.length < 2000, stored.slice(0, 500));

    await clerk.page.goto(new URL('/healthz', clerk.page.url()).href);
    await mend();
    await clerk.page.goBack();
    await clerk.sees('This went through.');
    await clerk.card('Pictures').getByRole('img', { name: 'Noise' }).waitFor();
    assert.equal(await clerk.card('Pictures').locator('img').count(), 1);
  });

  it('come from an https address without a referrer, and can be described, reordered and removed', async (clerk, demo) => {
    const id = await openListing(clerk, demo);
    const body = await noise(clerk, 'image/png', 40, 30);
    /** @type {(string | undefined)[]} */
    const referrers = [];
    await clerk.page.route('https://127.0.0.1/*', async (route) => {
      referrers.push(route.request().headers().referer);
      await route.fulfill({ body, contentType: 'image/png' });
    });
    await clerk.send('Add a picture', { Source: { option: 'url' }, URL: 'http://127.0.0.1/a.png' });
    await clerk.refusedAt('URL', 'Type an address that starts with https://, without');
    await clerk.button('Close').click();
    for (const name of ['front', 'back', 'side']) {
      await clerk.send('Add a picture', {
        Source: { option: 'url' },
        URL: `https://127.0.0.1/${name}`,
        'What it shows': name,
      });
      assert.equal(await widthOf(clerk, name), 40);
    }
    assert.deepEqual([...new Set(referrers.map(Boolean))], [false]);

    await clerk.fillIn('Edit pictures', { 'What picture 1 shows': '', 'What picture 3 shows': 'From the left' });
    await clerk.button('Remove picture 2').click();
    await clerk.button('Move picture 2 up').click();
    await clerk.submit();
    await clerk.closed();
    assert.deepEqual(await demo.call(flowerShop, `listing(id: "${id}") { images { url alt } }`), {
      images: [
        { url: 'https://127.0.0.1/side', alt: 'From the left' },
        { url: 'https://127.0.0.1/front', alt: null },
      ],
    });
  });
});
