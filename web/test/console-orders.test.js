import assert from 'node:assert/strict';

import { describePage } from './support/browser-suite.js';
import { Clerk } from './support/clerk.js';
import { flowerShop, photoStudio } from './support/demo.js';

/** @import { Demo } from './support/demo.js' */

/** @param {Demo} demo */
const countOrders = async (demo) => Number((await demo.call(flowerShop, 'orders { totalCount }')).totalCount);

/** @param {Demo} demo */
async function placeTwoMice(demo) {
  const { id } = await demo.call(
    flowerShop,
    'orderCreate(input: { items: [{ sku: "MS-200", quantity: 2 }] }) { id }',
    'mutation',
  );
  return String(id);
}

describePage('orders in the console', Clerk, (it) => {
  it("shows a period's figures against the period before, and follows a sale live", async (clerk, demo) => {
    /** @param {string} name */
    const figure = (name) => clerk.page.getByRole('group', { name, exact: true });
    await clerk.logIn(demo.user('budi'));
    await clerk.page.getByLabel('Period').selectOption('custom');
    await clerk.page.getByLabel('From').fill('2026-02-01');
    await clerk.page.getByLabel('To', { exact: true }).fill('2026-03-03');

    await clerk.sees(/Rp\s925,000-74% from Rp\s3,499,000/, figure('Revenue'));
    await clerk.sees(/Mouse Wireless Ergonomis2Rp\s500,000/, clerk.card('Top products'));
    await clerk.sees(/Rudi1Rp\s925,000/, clerk.card('Top customers'));
    await clerk.card('Revenue by day').locator('.recharts-bar-rectangle path').first().hover();
    await clerk.sees(/2 FebRevenue: Rp\s925,000/, clerk.card('Revenue by day'));

    await clerk.page.getByLabel('Period').selectOption('7');
    await clerk.sees(/RevenueRp\s0/, figure('Revenue'));
    const id = await placeTwoMice(demo);
    await demo.call(flowerShop, `orderMarkPaid(id: "${id}") { id }`, 'mutation');
    await clerk.sees(/RevenueRp\s500,000/, figure('Revenue'));
    await demo.call(flowerShop, `orderCancel(id: "${id}") { id }`, 'mutation');
    await clerk.sees(/Rp\s500,000 to refund/, clerk.card('Needs attention'));
  });

  it('takes an order from its form through a QR payment and a refund to completion', async (clerk, demo) => {
    const { page } = clerk;
    await clerk.logIn(demo.user('budi'));
    await clerk.startOrder();
    await page.getByLabel('Quantity of Webcam').fill('2');
    await clerk.send('New customer', { Name: 'Ayu Lestari' });
    await clerk.closed();
    await page.getByLabel('Shipping').fill('20.000');
    await clerk.button('Place order').click();
    await clerk.sees('For thousands, type 20000.', page.getByRole('alert'));
    await page.getByLabel('Shipping').fill('20000');
    await clerk.button('Place order').click();
    await clerk.sees(/TotalRp\s870,000/, clerk.card('Balance'));
    await clerk.sees('Ayu Lestari', clerk.card('Details'));
    assert.deepEqual(await clerk.offered(), ['Cancel order', 'Edit', 'Mark paid', 'Request payment']);

    await clerk.send('Request payment', { Channel: { option: 'sandbox_va' }, 'Deposit (IDR)': '300000' });
    await clerk.sees(/AmountRp\s300,000/, clerk.card('Payment requests'));
    await clerk.sees(/Account number\d{8}/, clerk.card('Payment requests'));
    await clerk.button('Cancel request').click();
    await clerk.sees('Cancelled', clerk.card('Payment requests'));
    await clerk.send('Request payment', { Channel: { option: 'sandbox_qris' } });
    await page.getByRole('img', { name: 'QR code to pay' }).waitFor();
    await clerk.button('Simulate payment').click();
    await clerk.sees(/PaidRp\s870,000/, clerk.card('Balance'));
    assert.deepEqual(await clerk.offered(), ['Cancel order', 'Edit', 'Refund', 'Ship']);

    await clerk.send('Ship', { 'Tracking number': 'JNE-1' });
    await clerk.fillIn('Refund', { 'Refund by': { option: 'items' }, Webcam: '1', 'Put them back into stock': true });
    await clerk.sees(/To give backRp/, clerk.dialog);
    await clerk.submit();
    await clerk.sees(/RefundedRp\s425,000/, clerk.card('Balance'));
    await clerk.button('Complete').click();
    await clerk.sees(/Shipped → Completed.*Paid → Shipped.*Order created/, clerk.card('History'));
    await clerk.follow('Webcam');
    await clerk.sees(/Return #\d+ \+1.*Order #\d+ -2/, clerk.card('Stock history'));
  });

  it('refunds cash by hand, and never more than was paid', async (clerk, demo) => {
    await clerk.logIn(demo.user('budi'));
    await clerk.visit(`orders/${await placeTwoMice(demo)}`);
    await clerk.send('Mark paid');
    await clerk.send('Refund', { 'Amount (IDR)': '500001', 'Transfer reference': 'TRF-1' });
    await clerk.sees(/at most Rp\s500,000/, clerk.dialog.getByRole('alert'));
    await clerk.dialog.getByLabel('Amount').fill('1000,50');
    await clerk.page.keyboard.press('Enter');

    await clerk.sees(/TRF-1Succeeded Rp\s1,000.50/, clerk.card('Refunds'));
  });

  it('makes one order of a double click', async (clerk, demo) => {
    const before = await countOrders(demo);
    await clerk.logIn(demo.user('budi'));
    await clerk.startOrder();
    await clerk.button('Place order').dblclick();
    await clerk.card('Balance').waitFor();

    assert.equal(await countOrders(demo), before + 1);
  });

  it('shows a price that changed before it places the order, which Enter in a field does not', async (clerk, demo) => {
    const { id } = await demo.call(flowerShop, 'product(sku: "HB-500") { id }');
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Orders', 'New order');
    await clerk.page.getByRole('button', { name: /USB-C Hub/ }).click();
    await clerk.page.getByLabel('Discount').press('Enter');
    await demo.call(flowerShop, `productUpdate(id: "${String(id)}", input: { price: 33000000 }) { id }`, 'mutation');
    await clerk.button('Place order').click();
    await clerk.sees('A price has just changed');
    await clerk.sees(/TotalRp\s330,000/);
  });

  it("filters by the shop's days, and exports what it shows", async (clerk, demo) => {
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Orders');
    await clerk.page.getByLabel('Search').pressSequentially('andi', { delay: 300 });
    await clerk.sees(/Total#312 Jan 2026, 18:00AndiShipped Rp\s999,000$/, clerk.page.getByRole('table'));
    assert.equal((await clerk.download('Export CSV')).trim().split('\n').length, 2);

    await clerk.follow('Orders');
    await clerk.page.getByLabel('From').fill('2026-01-15');
    await clerk.page.getByLabel('To', { exact: true }).fill('2026-01-15');
    await clerk.sees(/Total#415 Jan 2026, 23:45DewiPending Rp\s1,850,000$/, clerk.page.getByRole('table'));
    assert.equal(await clerk.page.getByLabel('Search').inputValue(), '');
    await clerk.page.getByLabel('Status').selectOption('PAID');
    await clerk.sees('No order matches.');
  });

  it("pages through orders, and knows nothing of another shop's", async (clerk, demo) => {
    const newest = Number((await demo.call(photoStudio, 'orders { totalCount }')).totalCount);
    await clerk.logIn(demo.user('siti'));
    await clerk.follow('Orders');
    await clerk.button('Next').click();
    await clerk.sees(`#${newest - 25}`, clerk.row('#').first());
    await clerk.button('Previous').click();
    await clerk.sees(`#${newest}`, clerk.row('#').first());

    await clerk.visit(`orders/${await placeTwoMice(demo)}`);
    await clerk.sees('This shop has no such order.');
  });

  it('says when the server is away, and recovers', async (clerk, demo) => {
    await clerk.logIn(demo.user('budi'));
    await clerk.page.route('**/graphql?*', (route) => route.abort());
    await clerk.follow('Products');
    await clerk.sees('Loading…');
    await clerk.sees('The server could not be reached.');
    await clerk.page.unroute('**/graphql?*');
    await clerk.button('Try again').click();

    await clerk.sees('Webcam');
  });

  it('takes an order by keyboard alone', async (clerk, demo) => {
    const { keyboard } = clerk.page;
    /** @param {string} label */
    const press = async (label) => {
      const target = clerk.page.locator('a, button', { hasText: label }).first();
      await target.waitFor();
      for (let tabs = 0; !(await target.evaluate((element) => element === document.activeElement)); tabs++) {
        assert.ok(tabs < 60, `Tab never reaches ${label}.`);
        await keyboard.press('Tab');
      }
      await keyboard.press('Enter');
    };
    await clerk.logIn(demo.user('budi'));
    for (const label of ['Orders', 'New order', 'Monitor', 'Place order', 'Mark paid']) await press(label);
    await keyboard.press('Escape');
    await clerk.closed();
    await keyboard.press('Enter');
    await keyboard.type('Receipt 7\n');

    await clerk.sees(/By hand Receipt 7Rp\s1,850,000/, clerk.card('Payments'));
  });

  it('follows payment requests that are made, cancelled and expire elsewhere', async (clerk, demo) => {
    const id = await placeTwoMice(demo);
    /** @param {string} more */
    const request = (more = '') =>
      demo.make(flowerShop, `paymentRequestCreate(input: { orderId: "${id}", channel: "sandbox_va" ${more} })`);
    await clerk.logIn(demo.user('budi'));
    await clerk.visit(`orders/${id}`);
    await clerk.loaded();
    const first = await request();
    await clerk.sees('Pending', clerk.card('Payment requests'));
    await demo.make(flowerShop, `paymentRequestCancel(id: "${first}")`);
    await clerk.sees('Cancelled', clerk.card('Payment requests'));
    await request(`expiresAt: "${new Date(Date.now() + 3000).toISOString()}"`);
    await clerk.sees('Expired', clerk.card('Payment requests'));
  });

  it('shows what a refund of items comes to before it is sent', async (clerk, demo) => {
    const id = await demo.make(
      flowerShop,
      'orderCreate(input: { items: [{ sku: "MS-200", quantity: 2 }], discount: 10000000 })',
    );
    await demo.make(flowerShop, `orderMarkPaid(id: "${id}")`);
    await clerk.logIn(demo.user('budi'));
    await clerk.visit(`orders/${id}`);
    await clerk.fillIn('Refund', {
      'Refund by': { option: 'items' },
      'Mouse Wireless Ergonomis': '1',
      'Transfer reference': 'Cash',
    });
    await clerk.sees(/To give backRp\s200,000/, clerk.dialog);
    await clerk.submit();
    await clerk.sees(/RefundedRp\s200,000/, clerk.card('Balance'));
  });

  it('books no order to someone else who has the same address or phone', async (clerk, demo) => {
    await demo.make(
      flowerShop,
      'customerCreate(input: { name: "Wati", email: "wati@example.com", phone: "0812-777" })',
    );
    await clerk.logIn(demo.user('budi'));
    await clerk.startOrder();
    await clerk.send('New customer', { Name: '  ' });
    await clerk.sees('Fill this in.', clerk.dialog.getByRole('alert'));
    await clerk.dialog.getByLabel('Name').fill('Joko');
    await clerk.dialog.getByLabel('E-mail').fill('WATI@example.com');
    await clerk.submit();
    await clerk.sees('Wati has this e-mail address already.', clerk.dialog);
    await clerk.dialog.getByLabel('E-mail').clear();
    await clerk.dialog.getByLabel('Phone', { exact: true }).fill('0812 777');
    await clerk.submit();
    await clerk.sees('Wati has this phone number already.', clerk.dialog);
    await clerk.dialog.getByLabel('Phone', { exact: true }).press('Enter');
    await clerk.closed();
    await clerk.button('Place order').click();
    await clerk.sees('CustomerJoko', clerk.card('Details'));
  });

  it('offers every one of many projects, and says how to be paid when no channel is on', async (clerk, demo) => {
    const owner = demo.createShop('bazaar');
    await demo.make('bazaar', 'productCreate(input: { sku: "T", name: "Tea", price: 100, stock: 5 })');
    for (let i = 1; i <= 105; i++) await demo.make('bazaar', `projectCreate(name: "Stall ${i}")`);
    await clerk.logIn(owner);
    await clerk.follow('Settings', 'Projects');
    await clerk.send('New project', { Name: 'Newest' });
    await clerk.sees('Newest', clerk.row('').first());
    await clerk.startOrder(/Tea/);
    for (const label of ['Newest', 'Stall 1']) await clerk.page.getByLabel('Project').selectOption({ label });
    await clerk.button('Place order').click();
    await clerk.sees(/No payment channel is on.*ProjectStall 1/);
  });
});
