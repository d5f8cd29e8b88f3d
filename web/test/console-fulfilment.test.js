import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';

import { sellingShop } from './support/selling-shop.js';
import { describePage } from './support/browser-suite.js';
import { Clerk } from './support/clerk.js';

/**
 * Presses a button, and returns the text and font of the page that it printed.
 *
 * @type {(clerk: Clerk, label: string, card: string) => Promise<{ text: string, font: string }>}
 */
async function printed(clerk, label, card) {
  await clerk.page.evaluate(() => {
    document.querySelector('iframe')?.remove();
    const notePrinting = (/** @type {Event} */ { target }) => {
      if (target instanceof HTMLIFrameElement && target.contentWindow)
        target.contentWindow.print = () => target.toggleAttribute('data-printed', true);
    };
    document.addEventListener('load', notePrinting, { capture: true, once: true });
  });
  await clerk.button(label, clerk.card(card)).first().click();
  const body = clerk.page.frameLocator('[data-printed]').locator('body');
  return {
    text: String(await body.textContent()),
    font: await body.evaluate((element) => getComputedStyle(element).fontFamily),
  };
}

describePage('a placed order', Clerk, (it) => {
  it('waits after a scanned tracking number, and warns of what a colleague shipped or refunded', async (clerk, demo) => {
    const shop = await sellingShop(demo);
    const order = await shop.place();
    await shop.make(`orderMarkPaid(id: "${order}")`);
    const shirt = /itm_\w+/.exec(JSON.stringify(await demo.call(shop.slug, `order(id: "${order}") { items { id } }`)));
    const oneShirt = `orderId: "${order}", lines: [{ itemId: "${String(shirt)}", quantity: 1 }]`;
    await clerk.logIn(shop.owner);
    await clerk.visit(`orders/${order}`);
    await clerk.fillIn('Ship', { 'Tracking number': 'JNE-1' });
    await clerk.dialog.getByLabel('Tracking number').press('Enter');
    await shop.make(`shipmentCreate(input: { ${oneShirt} })`);
    await clerk.sees('A colleague has just recorded a shipment.', clerk.dialog);

    await shop.make(`returnCreate(input: { ${oneShirt} })`);
    await shop.make(`refundCreate(input: { orderId: "${order}", amount: 100000, manualReference: "Cash" })`);
    await clerk.visit(`orders/${order}`);
    await clerk.fillIn('Refund', {});
    await clerk.sees(/Rp\s1,000 of this order has been refunded already.*To give backRp\s99,850/, clerk.dialog);
  });

  it('is closed by giving up what has not left, which leaves its refund due', async (clerk, demo) => {
    const shop = await sellingShop(demo);
    await clerk.logIn(shop.owner);
    await clerk.visit(`orders/${await shop.place()}`);
    await clerk.send('Mark paid');
    await clerk.send('Ship', { Book: '0' });
    await clerk.send('Do not send the rest');
    await clerk.sees(/2 × BookNever sentYesRp\s81,000/, clerk.card('Returns'));
    await clerk.sees(/To refundRp\s81,000/, clerk.card('Balance'));
    assert.ok((await clerk.offered()).includes('Complete'));
  });

  it('takes a deposit, goes out in two parcels, partly comes back and is refunded with its tax', async (clerk, demo) => {
    const shop = await sellingShop(demo);
    await clerk.logIn(shop.owner);
    await clerk.visit(`orders/${await shop.place()}`);
    await clerk.send('Mark paid', { 'Amount (IDR)': '100000' });
    await clerk.sees(/PaidRp\s100,000DueRp\s322,392/, clerk.card('Balance'));
    assert.ok(!(await clerk.offered()).includes('Ship'));
    await clerk.send('Mark paid');

    await clerk.fillIn('Ship', { Carrier: 'JNE', 'Tracking number': 'WRONG' });
    await clerk.button('Choose none').click();
    await clerk.submit();
    await clerk.sees('Give the quantity of at least one item.', clerk.dialog);
    await clerk.dialog.getByLabel('Shirt').fill('2');
    await clerk.submit();
    await clerk.send('Correct', { 'Tracking number': 'JNE-1' });
    await clerk.sees('2 × Shirt (M / Red)JNE-1 JNE', clerk.card('Shipments'));
    assert.deepEqual(await clerk.offered(), ['Edit', 'Record a return', 'Do not send the rest', 'Refund', 'Ship']);
    await clerk.send('Ship');
    await clerk.sees('1 × Shirt (M / Red)1 × Pin2 × Book', clerk.card('Shipments'));

    await clerk.send('Record a return', { 'Shirt (M / Red)': '2' });
    await clerk.closed();
    await clerk.send('Record a return', { 'Shirt (M / Red)': '1', 'Put them back into stock': false, Reason: 'Torn' });
    await clerk.sees('1 × Shirt (M / Red)TornNo', clerk.card('Returns'));
    await clerk.fillIn('Refund what came back', { 'Transfer reference': 'Cash' });
    await clerk.sees(/To give backRp\s299,551Of which taxRp\s29,686/, clerk.dialog);
    await clerk.submit();
    await clerk.sees('3 shipped3 returned3 refunded', clerk.card('Items'));
    assert.equal(await clerk.button('Refund what came back').count(), 0);
    assert.equal(await shop.stockOf('SHIRT'), 19);

    await clerk.follow('Overview');
    await clerk.sees(/11%Rp\s307,560Rp\s33,832Rp\s29,686Rp\s4,146/, clerk.card('Tax summary'));
    await clerk.sees(/Book2Rp\s81,000Pin1Rp\s16,695/, clerk.card('Top products'));
    await clerk.sees(/Ayu1Rp\s97,695/, clerk.card('Top customers'));
    const download = clerk.page.waitForEvent('download');
    await clerk.button('Export CSV', clerk.card('Tax summary')).click();
    assert.match(await text(await (await download).createReadStream()), /33832/);
  });

  it('is in the lists of work while it has goods to send or cash to collect', async (clerk, demo) => {
    const shop = await sellingShop(demo);
    const refunded = await shop.place();
    await shop.make(`orderMarkPaid(id: "${refunded}")`);
    await shop.make(`refundCreate(input: { orderId: "${refunded}", manualReference: "Cash" })`);
    await shop.place('cashOnDelivery: true');
    await clerk.logIn(shop.owner);
    await clerk.sees(/Amount#2AyuRp\s422,392 due$/, clerk.card('Ready to ship'));
    await clerk.card('Cash to collect').getByRole('link', { name: 'See all' }).click();
    await clerk.page.getByRole('checkbox', { name: 'Ready to ship' }).click();
    await clerk.sees(/Total#2[^#]+Cash on delivery[^#]+$/, clerk.page.getByRole('table'));
    assert.equal((await clerk.download('Export CSV')).trim().split('\n').length, 2);

    await clerk.follow('#2');
    await clerk.send('Ship');
    await clerk.fillIn('Record a return');
    await clerk.button('Choose all').click();
    await clerk.submit();
    await clerk.sees(/Returned or not sentRp\s422,392$/, clerk.card('Balance'));
    await clerk.follow('Overview');
    await clerk.sees('Nothing is waiting to be shipped.');
    await clerk.loaded();
    assert.equal(await clerk.card('Cash to collect').count(), 0);
  });

  it('is completed without a shipment when it has nothing to send', async (clerk, demo) => {
    const shop = await sellingShop(demo);
    await clerk.logIn(shop.owner);
    await clerk.visit(`orders/${await shop.make('orderCreate(input: { items: [{ sku: "CLASS", quantity: 1 }] })')}`);
    await clerk.send('Mark paid');
    await clerk.button('Complete').waitFor();
    assert.deepEqual(await clerk.offered(), ['Cancel order', 'Edit', 'Refund', 'Complete']);
    await clerk.button('Complete').click();
    await clerk.sees('Paid → Completed', clerk.card('History'));
  });

  it("prints its invoice and a parcel's packing slip, in their own style", async (clerk, demo) => {
    const shop = await sellingShop(demo);
    const id = await shop.place('cashOnDelivery: true');
    await clerk.logIn(shop.owner);
    await clerk.visit(`orders/${id}`);
    await clerk.send('Ship', { Book: '' });
    const invoice = await printed(clerk, 'Print invoice', 'Items');
    assert.match(invoice.text, /422[.,]392/);
    assert.match(invoice.font, /sans-serif/);
    assert.match((await printed(clerk, 'Print packing slip', 'Items')).text, /Book/);
    assert.match((await printed(clerk, 'Print packing slip', 'Shipments')).text, /^(?!.*Book).*Shirt/s);
  });
});
