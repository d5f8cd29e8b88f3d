import assert from 'node:assert/strict';

import { describePage } from './support/browser-suite.js';
import { flowerShop, photoStudio } from './support/demo.js';
import { Explorer } from './support/explorer.js';

/**
 * @typedef {{ id: string, status: string, total: number }} Order
 * @typedef {{ revenue: number, orderCount: number }} Sales
 */

describePage('the example tabs', Explorer, (it) => {
  it('take an order to the list, the report and the audit log, again and again', async (explorer, demo) => {
    await explorer.logIn(demo.user('budi'));
    assert.deepEqual(await explorer.tabTitles(), [
      'WhoAmI',
      'Products',
      'AddProduct',
      'AddListing',
      'Quote',
      'PlaceOrder',
      'MarkPaid',
      'RecentOrders',
      'Reports',
      'AuditLog',
      'WatchOrders',
    ]);
    assert.match(JSON.stringify(await explorer.dataOf('WhoAmI')), /budi@example\.com/);
    assert.match(JSON.stringify(await explorer.dataOf('Products')), /KB-100/);

    await sellAndFollow(explorer);
    await sellAndFollow(explorer);
  });

  it('run in the tenant that is picked, which a reload keeps', async (explorer, demo) => {
    await explorer.logIn(demo.user('dewi'));

    await explorer.pickTenant(photoStudio);
    assert.equal(await role(explorer), 'ADMIN');
    await explorer.pickTenant(flowerShop);
    assert.equal(await role(explorer), 'MEMBER');

    for (const slug of [photoStudio, flowerShop]) {
      await explorer.pickTenant(slug);
      await explorer.page.reload();
      await explorer.ready();
      assert.equal(await explorer.page.getByLabel('Tenant').inputValue(), slug);
    }
  });

  it('run with a pasted key', async (explorer, demo) => {
    const { key, secret } = demo.keyOf(flowerShop);
    await explorer.submitKey({ key: ` ${key} `, secret: `${secret} ` });
    await explorer.ready();

    await explorer.page.getByText('key of Toko Bunga Melati').waitFor();
    assert.equal(await role(explorer), 'OWNER');
    await sellAndFollow(explorer);
  });

  it('replay an order under an idempotency key typed in the headers', async (explorer, demo) => {
    await explorer.logIn(demo.user('budi'));
    await explorer.openTab('PlaceOrder');
    await explorer.type('Headers', '{"Idempotency-Key": "my-first-order"}');

    const first = await explorer.run();
    assert.equal(first.errors, undefined);
    assert.deepEqual(await explorer.run(), first);
    await explorer.page.getByText('replayed: nothing ran again').waitFor();
  });

  it('work in an empty shop', async (explorer, demo) => {
    await explorer.logIn(demo.createShop('empty'));
    await explorer.openTab('PlaceOrder');
    assert.match((await explorer.run()).errors?.[0]?.message ?? '', /Run AddProduct first/);
    await explorer.dataOf('AddProduct');
    await sellAndFollow(explorer);
  });

  it('make a listing, and quote an order of its last variant', async (explorer, demo) => {
    await explorer.logIn(demo.createShop('shirts'));
    assert.match(JSON.stringify(await explorer.dataOf('AddListing')), /"sample-shirt".*\["M"\].*\["L"\]/);
    assert.match(JSON.stringify(await explorer.dataOf('Quote')), /"total":19000000/);
  });

  it('follow a subscription, which can be stopped and started any number of times', async (explorer, demo) => {
    const { page } = explorer;
    const pane = page.locator('.result-window');
    await explorer.logIn(demo.user('budi'));
    await explorer.openTab('WatchOrders');
    for (let runs = 0; runs < 8; runs++) {
      await explorer.pressRun();
      await pane.getByText('listening').waitFor();
      await demo.make(flowerShop, 'orderCreate(input: { items: [{ sku: "MS-200", quantity: 1 }] })');
      await pane.getByText('PENDING').waitFor();
      await page.getByRole('button', { name: /^Stop/ }).click();
    }
    await explorer.type('Query Editor', 'subscription { nothing }');
    assert.match((await explorer.run()).errors?.[0]?.message ?? '', /Cannot query field "nothing"/);
    await explorer.dataOf('Products');
  });

  it(
    'leave room for the result on a phone',
    async (explorer, demo) => {
      await explorer.logIn(demo.user('budi'));
      await explorer.run();
      const { width = 0, height = 0 } = (await explorer.page.locator('.result-window').boundingBox()) ?? {};
      assert.ok(width > 300 && height > 150, `${width} by ${height}`);
    },
    { width: 360 },
  );

  it('say to place an order before paying one', async (explorer, demo) => {
    await explorer.logIn(demo.user('budi'));
    await explorer.openTab('MarkPaid');

    assert.match((await explorer.run()).errors?.[0]?.message ?? '', /Run PlaceOrder first/);
  });
});

/** @param {Explorer} explorer */
async function sellAndFollow(explorer) {
  const before = await sales(explorer);

  const { orderCreate: order } = /** @type {{ orderCreate: Order }} */ (await explorer.dataOf('PlaceOrder'));
  assert.ok(order.total > 0);
  await explorer.dataOf('MarkPaid');

  const { orders } = /** @type {{ orders: { nodes: Order[] } }} */ (await explorer.dataOf('RecentOrders'));
  assert.equal(orders.nodes.find(({ id }) => id === order.id)?.status, 'PAID');

  assert.deepEqual(await sales(explorer), { revenue: before.revenue + order.total, orderCount: before.orderCount + 1 });

  const { auditLog } = /** @type {{ auditLog: { nodes: { entityId: string, action: string }[] } }} */ (
    await explorer.dataOf('AuditLog')
  );
  const actions = auditLog.nodes.filter(({ entityId }) => entityId === order.id).map(({ action }) => action);
  assert.deepEqual(actions, ['order.created', 'order.status_changed']);
}

/** @param {Explorer} explorer */
async function sales(explorer) {
  const { reports } = /** @type {{ reports: { salesSummary: Sales } }} */ (await explorer.dataOf('Reports'));
  const { revenue, orderCount } = reports.salesSummary;
  return { revenue, orderCount };
}

/** @param {Explorer} explorer */
async function role(explorer) {
  return /** @type {{ viewer: { role: string } }} */ (await explorer.dataOf('WhoAmI')).viewer.role;
}
