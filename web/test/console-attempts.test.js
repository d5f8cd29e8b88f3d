import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';

import { describePage } from './support/browser-suite.js';
import { Clerk } from './support/clerk.js';
import { flowerShop } from './support/demo.js';

/** @import { Demo } from './support/demo.js' */

/** @param {Demo} demo */
const countOrders = async (demo) => Number((await demo.call(flowerShop, 'orders { totalCount }')).totalCount);

/** @param {Demo} demo */
const placeMouse = (demo) => demo.make(flowerShop, 'orderCreate(input: { items: [{ sku: "MS-200", quantity: 1 }] })');

/**
 * Leaves the next such mutation without an answer. The result is its request, once that has been made.
 *
 * @param {Clerk} clerk
 * @param {string} mutation
 * @returns {Promise<() => Promise<import('playwright-core').Route>>}
 */
async function hold(clerk, mutation) {
  /** @type {import('playwright-core').Route | undefined} */
  let held;
  await clerk.page.route('**/graphql*', async (route) => {
    if (held || !route.request().postData()?.includes(mutation)) await route.continue();
    else held = route;
  });
  return async () => {
    for (let waits = 0; !held && waits < 300; waits++) await clerk.page.waitForTimeout(50);
    return held ?? assert.fail(`${mutation} was never sent.`);
  };
}

// Stands in for a gateway that is down.
const gateway = createServer((_, response) => response.writeHead(502).end());
await once(gateway.listen(0, '127.0.0.1').unref(), 'listening');
const { port } = /** @type {import('node:net').AddressInfo} */ (gateway.address());

describePage(
  'an attempt whose answer is lost',
  Clerk,
  (it) => {
    it('is settled when the network returns, and the same sale to the next buyer is a second sale', async (clerk, demo) => {
      const before = await countOrders(demo);
      await clerk.logIn(demo.user('budi'));
      await clerk.startOrder();
      const restore = await clerk.loseNetworkAfter('orderCreate');
      await clerk.button('Place order').click();
      await clerk.sees('it is not known whether this went through', clerk.page.locator('form'));
      await restore();
      await clerk.card('Balance').waitFor();
      await clerk.startOrder();
      await clerk.button('Place order').click();
      await clerk.card('Balance').waitFor();
      assert.equal(await countOrders(demo), before + 2);
    });

    it('is shown after a reload, and no order is offered until it has been seen', async (clerk, demo) => {
      const before = await countOrders(demo);
      await clerk.logIn(demo.user('budi'));
      await clerk.startOrder();
      const held = await hold(clerk, 'orderCreate');
      await clerk.button('Place order').click();
      await (await held()).fetch();
      await clerk.page.reload();
      await clerk.sees(/This went through.*Quantity of Webcam: 1.*Pick the products/, clerk.page.locator('form'));
      await clerk.page.getByRole('button', { name: /Webcam/ }).click();
      await clerk.button('Place order').click({ force: true });
      await clerk.follow('Open');
      await clerk.sees(`Order #${before + 1}`);
      assert.equal(await countOrders(demo), before + 1);
    });

    it('can no longer arrive once it is said not to have gone through, and its draft is kept', async (clerk, demo) => {
      const before = await countOrders(demo);
      await clerk.logIn(demo.user('budi'));
      await clerk.startOrder();
      const held = await hold(clerk, 'orderCreate');
      await clerk.button('Place order').click();
      const late = (await held()).request();
      const copy = { method: 'POST', headers: late.headers(), body: late.postData() };
      await clerk.page.reload();
      await clerk.sees('This did not go through, and nothing was changed.');
      assert.equal((await fetch(late.url(), copy)).status, 409);
      await clerk.button('Understood').click();
      await clerk.button('Place order').click();
      await clerk.card('Balance').waitFor();
      assert.equal(await countOrders(demo), before + 1);
    });

    it('is taken over by another tab when its own is closed', async (clerk, demo) => {
      const id = await placeMouse(demo);
      await demo.make(flowerShop, `orderMarkPaid(id: "${id}")`);
      await clerk.logIn(demo.user('budi'));
      await clerk.visit(`orders/${id}`);
      const other = await clerk.inNewTab(Clerk, clerk.page.url());
      await other.loaded();
      await clerk.loseNetworkAfter('refundCreate', (route) =>
        route.fulfill({ status: 429, json: { errors: [{ message: '', extensions: { code: 'RATE_LIMITED' } }] } }),
      );
      await clerk.send('Refund', { 'Amount (IDR)': '1000', 'Transfer reference': 'TRF-2' });
      await other.sees('it is not known whether this went through');
      await clerk.page.close();
      await other.sees(/This went through.*Transfer reference: TRF-2/);
      await other.fillIn('Refund', { 'Amount (IDR)': '1000', 'Transfer reference': 'TRF-2' });
      await other.button('Understood', other.dialog).click();
      await other.submit();
      await other.sees(/RefundedRp\s2,000/, other.card('Balance'));
    });

    it('leaves no draft to send again in a tab that was away while another settled it', async (clerk, demo) => {
      await clerk.logIn(demo.user('budi'));
      await clerk.startOrder();
      const address = clerk.page.url();
      const other = await clerk.inNewTab(Clerk, address);
      await other.loaded();
      const held = await hold(clerk, 'orderCreate');
      await clerk.button('Place order').click();
      await (await held()).fetch();
      await clerk.page.goto(`${demo.url}/healthz`);
      await other.sees('This went through');
      await other.button('Understood').first().click();
      await clerk.page.goto(address);
      await clerk.sees('Pick the products of this order.');
    });

    it('does not swallow the opposite action that follows it', async (clerk, demo) => {
      const id = await demo.make(flowerShop, 'productCreate(input: { sku: "PITA", name: "Pita", price: 100 })');
      await clerk.logIn(demo.user('budi'));
      await clerk.visit(`products/${id}`);
      const restore = await clerk.loseNetworkAfter('productUpdate');
      await clerk.button('Archive').click();
      await clerk.sees('it is not known whether this went through');
      await restore();
      await clerk.page.locator('.attempt').waitFor({ state: 'detached' });
      await clerk.page.locator('button[aria-disabled=false]', { hasText: 'Restore' }).click();
      await clerk.button('Archive').waitFor();
      assert.deepEqual(await demo.call(flowerShop, `product(id: "${id}") { archived }`), { archived: false });
    });

    it('lets a hanging dialog be closed, and still shows the secret that it made', async (clerk, demo) => {
      await clerk.logIn(demo.user('budi'));
      await clerk.follow('Settings', 'API keys');
      const held = await hold(clerk, 'apiKeyCreate');
      await clerk.send('New key', { Name: 'Slow' });
      await clerk.dialog.getByText('Waiting for the server…').waitFor();
      await clerk.page.keyboard.press('Escape');
      await clerk.sees(/not known whether.*Name: Slow/);
      await (await held()).continue();
      const secret = await clerk.page.getByLabel('Secret').inputValue();
      assert.match(secret, /^sk_/);
      assert.ok(!(await clerk.page.evaluate(() => JSON.stringify(localStorage))).includes(secret));
      await clerk.page.reload();
      await clerk.sees('its secret or link can no longer be shown');
    });

    it("stores no gateway's credential, and says in plain words when the gateway is down", async (clerk, demo) => {
      await clerk.logIn(demo.user('budi'));
      await clerk.follow('Settings', 'Payment channels');
      const held = await hold(clerk, 'paymentChannelConfigure');
      await clerk.send(
        'Configure',
        { 'Take payments through it': true, 'Server key': 'SB-Mid-server-abc' },
        clerk.row('midtrans_qris'),
      );
      const route = await held();
      assert.match(
        await clerk.page.evaluate(() => JSON.stringify(localStorage)),
        /^(?!.*server-abc).*PaymentChannelConfigure/,
      );
      await route.continue();
      await clerk.closed();

      await clerk.visit(`orders/${await placeMouse(demo)}`);
      await clerk.send('Request payment', { Channel: { option: 'midtrans_qris' } });
      await clerk.closed();
      await clerk.sees('The payment gateway has not answered yet. Niaga keeps asking it');
      await clerk.sees('The gateway has not answered yet.', clerk.card('Payment requests'));
    });
  },
  [`--midtrans-sandbox-url=http://127.0.0.1:${port}`],
);
