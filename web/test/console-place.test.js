import assert from 'node:assert/strict';

import { describePage } from './support/browser-suite.js';
import { Clerk } from './support/clerk.js';
import { flowerShop, photoStudio } from './support/demo.js';

describePage('the address', Clerk, (it) => {
  it('holds the page of a list, to which Back, a reload and a new tab return', async (clerk, demo) => {
    const { page } = clerk;
    /** @param {Clerk} person */
    const firstRow = (person) => person.row('#').first().getByRole('link').innerText();
    await clerk.logIn(demo.user('dewi'), photoStudio);
    await clerk.follow('Orders');
    const unfinished = clerk.row('#').filter({ hasNotText: 'Completed' }).first();
    await page.getByRole('heading', { name: 'Orders', level: 1 }).waitFor();
    await unfinished.waitFor();
    await page.getByLabel('Status').selectOption('COMPLETED');
    await unfinished.waitFor({ state: 'detached' });
    for (let turns = 0; turns < 2; turns++) {
      const earlier = await firstRow(clerk);
      await clerk.button('Next').click();
      await page.getByRole('link', { name: earlier, exact: true }).waitFor({ state: 'detached' });
      assert.ok(((await clerk.row('#').first().boundingBox())?.y ?? -1) > 0);
    }
    const [top, address] = [await firstRow(clerk), page.url()];
    await clerk.row('#').last().getByRole('link').click();
    await clerk.card('Balance').waitFor();
    await page.goBack();
    await page.waitForFunction(() => scrollY > 300);
    assert.equal(await firstRow(clerk), top);
    await page.reload();
    assert.equal(await firstRow(clerk), top);

    const other = await clerk.inNewTab(Clerk, address);
    assert.equal(await firstRow(other), top);
    assert.equal(await other.page.getByLabel('Status').inputValue(), 'COMPLETED');
    await other.page.getByLabel('Status').selectOption('');
    await other.page.waitForURL(/orders$/);
  });

  it('returns to where a list was left, when the click comes before the next frame', async (clerk, demo) => {
    const { page } = clerk;
    await clerk.logIn(demo.user('dewi'), photoStudio);
    await clerk.follow('Orders');
    await clerk.button('Next').waitFor();
    const link = clerk.row('#').last().getByRole('link');
    const top = await link.evaluate((/** @type {HTMLElement} */ element) => {
      scrollTo(0, 400);
      element.click();
      return scrollY;
    });
    assert.equal(top, 400);
    await clerk.card('Balance').waitFor();
    await page.goBack();
    await page.waitForFunction(() => scrollY === 400);
  });

  it("holds the overview's period", async (clerk, demo) => {
    await clerk.logIn(demo.user('siti'));
    await clerk.page.getByLabel('Period').selectOption('365');
    await clerk.card('Revenue by month').waitFor();
    await clerk.card('Top products').getByRole('link').first().click();
    await clerk.card('Details').waitFor();
    await clerk.page.goBack();
    await clerk.card('Revenue by month').waitFor();
  });

  it('asks for the shop when a link names none, and keeps the rest of the link', async (clerk, demo) => {
    await clerk.visit('products?search=webcam');
    await clerk.logIn(demo.user('dewi'), flowerShop);
    await clerk.sees('Webcam');
    assert.ok(clerk.page.url().endsWith(`/console/shops/${flowerShop}/products?search=webcam`));
  });

  it('keeps its shop when another is joined, and tells a live shop from a test shop of the same name', async (clerk, demo) => {
    const { page } = clerk;
    const colour = () => page.getByRole('banner').evaluate((bar) => getComputedStyle(bar).backgroundColor);
    await clerk.logIn(demo.user('budi'));
    await clerk.startOrder();
    const ofTestShop = await colour();
    demo.createShop('melati-live', '--name=Toko Bunga Melati', '--owner-email=budi@example.com', '--existing-user');
    await demo.make(flowerShop, 'customerCreate(input: { name: "Refresh" })');
    await clerk.button('Switch shop').click();
    await page.keyboard.press('ArrowDown');
    assert.match(await page.title(), /^Test shop · New order/);
    await page.getByRole('link', { name: 'melati-live' }).click();
    await page.getByRole('heading', { name: 'Overview' }).waitFor();
    assert.equal(await page.title(), 'Overview · Toko Bunga Melati');
    assert.notEqual(await colour(), ofTestShop);
    await page.goBack();
    await page.getByLabel('Quantity of Webcam').waitFor();
  });
});
