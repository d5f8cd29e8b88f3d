import assert from 'node:assert/strict';

import { barcodes, sellingShop } from './support/selling-shop.js';
import { describePage } from './support/browser-suite.js';
import { Clerk } from './support/clerk.js';
import { faultsOf } from './support/faults.js';

/** Those of the page and of its shipments and returns. */
const dialogButtons = 'main :is(header, section:nth-child(2) td) button[aria-haspopup=dialog]:not(.danger)';

describePage('the screens of an order that uses everything', Clerk, (it) => {
  for (const [width, locale] of /** @type {const} */ ([
    [360, 'id-ID'],
    [1280, 'en-GB'],
  ])) {
    it(
      `fit ${width} px in ${locale}, and have no serious fault for axe`,
      async (clerk, demo) => {
        const { page } = clerk;
        /** @param {string} where */
        const check = async (where) => {
          await clerk.loaded();
          assert.deepEqual(await faultsOf(clerk, where), []);
        };
        const shop = await sellingShop(demo);
        const [open, sent] = [await shop.place(), await shop.place()];
        await shop.make(`orderMarkPaid(id: "${sent}")`);
        const shirt = /itm_\w+/.exec(
          JSON.stringify(await demo.call(shop.slug, `order(id: "${sent}") { items { id } }`)),
        );
        const units = (quantity = 1) =>
          `orderId: "${sent}", lines: [{ itemId: "${String(shirt)}", quantity: ${quantity} }]`;
        await shop.make(
          `shipmentCreate(input: { ${units(2)}, carrier: "JNE", trackingNumber: "${'0123456789'.repeat(4)}" })`,
        );
        await shop.make(`returnCreate(input: { ${units()}, reason: "Too small" })`);
        await clerk.logIn(shop.owner);
        await check('overview');

        await clerk.visit('orders/new');
        await page.getByRole('button', { name: /^Ayu/ }).click();
        await page.keyboard.type(`${barcodes.shirt}\n${barcodes.pin}\n0000000\n`);
        await clerk.row('PIN').locator('button.quiet').click();
        await page.locator('[data-field=shippingAddress] button').click();
        await page.locator('[name=voucherCode]').fill('NONE');
        await page.locator('[name=voucherCode][aria-invalid=true]').waitFor();
        await check('new order');

        let dialogs = 0;
        for (const [name, id] of Object.entries({ open, sent })) {
          await clerk.visit(`orders/${id}`);
          await check(name);
          for (const opener of await page.locator(dialogButtons).all()) {
            await opener.click();
            await clerk.dialog.locator('form, table').first().waitFor();
            await check(`${name} ${await opener.innerText()}`);
            await page.keyboard.press('Escape');
            await clerk.closed();
            dialogs++;
          }
        }
        assert.ok(dialogs >= 8);
      },
      { width, locale },
    );
  }
});
