import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';

import { createSigningFetch } from '../client/index.js';
import { describePage } from './support/browser-suite.js';
import { insecureHost } from './support/chromium.js';
import { Clerk } from './support/clerk.js';
import { flowerShop, photoStudio } from './support/demo.js';

describePage('people and settings in the console', Clerk, (it) => {
  it('signs in and out, and keeps a deep link meanwhile', async (clerk, demo) => {
    await clerk.visit('products');
    await clerk.submitLogin({ ...demo.user('budi'), password: 'not the one' });
    await clerk.sees(/password/, clerk.page.getByRole('alert'));
    await clerk.submitLogin(demo.user('budi'));
    await clerk.sees('Webcam');
    await clerk.button('Sign out').click();
    await clerk.button('Sign in').waitFor();
    await clerk.submitLogin(demo.user('rudi'));

    await clerk.sees('Your account belongs to no active shop.');
  });

  it('says why it cannot work over plain HTTP', (clerk) => clerk.sees('only over HTTPS or on localhost'), {
    host: insecureHost,
  });

  it('offers what the role in the chosen shop allows', async (clerk, demo) => {
    const { page } = clerk;
    /** @param {string} name */
    const links = (name) => page.getByRole('navigation', { name }).getByRole('link').allInnerTexts();
    await clerk.logIn(demo.user('dewi'), flowerShop);
    await clerk.card('Ready to ship').waitFor();
    assert.deepEqual(await links('Main'), [
      'Overview',
      'Orders',
      'Products',
      'Listings',
      'Customers',
      'Settings',
      'GraphiQL',
    ]);
    await clerk.follow('#1');
    await clerk.card('Balance').waitFor();
    assert.deepEqual(await page.locator('main').getByRole('button').allInnerTexts(), [
      'Edit',
      'Ship',
      'Print invoice',
      'Print packing slip',
      'Copy link',
      'Replace link',
    ]);
    await clerk.sees(/Paid.*Pending/, clerk.card('History'));
    await clerk.follow('Products');
    await clerk.sees('Webcam');
    assert.deepEqual(await clerk.offered(), ['Export CSV']);
    await clerk.visit('settings/keys');
    await clerk.sees('There is no such page for you');
    assert.deepEqual(await links('Settings'), ['Shop', 'Members', 'Tax rates', 'Shipping methods']);

    await clerk.button('Switch shop').click();
    await page.getByRole('link', { name: photoStudio }).click();
    await clerk.sees('Bingkai Kayu Jati', clerk.card('Low stock'));
    await clerk.follow('Settings', 'Members');
    await clerk.row('siti@').waitFor();
    assert.equal(await clerk.row('siti@').getByRole('button').count(), 0);
    await clerk.button('Invite').click();
    assert.deepEqual(await clerk.dialog.getByRole('option').allInnerTexts(), ['Member', 'Admin']);
  });

  it('creates, rotates and revokes a key, and shows each secret once', async (clerk, demo) => {
    /** @type {(key: string, secret: string) => Promise<number>} */
    const statusWith = async (key, secret) =>
      (await createSigningFetch({ key, secret })(`${demo.url}/graphql?query={tenant{id}}`)).status;
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Settings', 'API keys');
    await clerk.send('New key', { Name: 'Web shop' });
    await clerk.dialog.getByLabel('Secret').waitFor();
    for (const key of ['Enter', 'Escape', 'Escape']) await clerk.page.keyboard.press(key); // none may dismiss the secret
    const [key = '', first = ''] = await clerk.takeShown('Key', 'Secret');
    assert.equal(await statusWith(key, first), 200);
    assert.ok(!(await clerk.page.content()).includes(first));

    for (const option of ['86400', '3600']) {
      await clerk.send('Rotate', { 'The current secret stops': { option } }, clerk.row('Web shop'));
      await clerk.takeShown('Secret');
    }
    await clerk.sees('An earlier secret works until', clerk.row('Web shop'));
    assert.equal(await statusWith(key, first), 200);

    await clerk.send('Rotate', { 'The current secret stops': { option: '0' } }, clerk.row('Web shop'));
    const [second = ''] = await clerk.takeShown('Secret');
    assert.deepEqual([await statusWith(key, first), await statusWith(key, second)], [401, 200]);

    await clerk.send('Revoke', {}, clerk.row('Web shop'));
    await clerk.sees('Revoked', clerk.row('Web shop'));
    assert.equal(await statusWith(key, second), 401);
  });

  it("sets a channel's fee, the shop's zone and a project", async (clerk, demo) => {
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Settings', 'Payment channels');
    await clerk.send('Configure', { 'Flat fee (IDR)': '4000', 'Fee in percent': '0.7' }, clerk.row('sandbox_va'));
    await clerk.sees(/ActiveRp\s4,000 \+ 0.7%/, clerk.row('sandbox_va'));
    await clerk.send('Configure', { 'Take payments through it': true }, clerk.row('xendit_qris'));
    await clerk.sees('fill in: Secret key, Callback token.', clerk.dialog);
    await clerk.button('Close').click();
    await clerk.send(
      'Configure',
      { 'Take payments through it': true, 'Server key': 'SB-Mid-server-abc' },
      clerk.row('midtrans_qris'),
    );
    await clerk.sees('Active', clerk.row('midtrans_qris'));

    await clerk.follow('Shop');
    await clerk.fillIn('Edit', { 'Time zone': { option: 'Asia/Kolkata' } });
    await clerk.button('Close').click();
    await clerk.send('Edit', { 'Time zone': { option: 'Asia/Jayapura' } });
    await clerk.sees('Asia/Jayapura', clerk.card('Shop').locator('dl'));
    await clerk.follow('Projects');
    await clerk.send('New project', { Name: 'Lebaran' });
    await clerk.follow('Lebaran');
    await clerk.sees('No order matches.');
    await clerk.follow('Orders');
    await clerk.sees('16 Jan 2026, 01:45', clerk.row('#4'));
  });

  it("shows an endpoint's failed delivery, and replays it", async (clerk, demo) => {
    const statuses = [410, 200];
    const receiver = createServer(({ url }, response) =>
      url === '/rude' ? response.destroy() : response.writeHead(statuses.shift() ?? 500).end(),
    );
    await once(receiver.listen(0, '127.0.0.1').unref(), 'listening');
    const { port } = /** @type {import('node:net').AddressInfo} */ (receiver.address());
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Settings', 'Webhooks');
    await clerk.send('New endpoint', {
      URL: `http://127.0.0.1:${port}/hook`,
      'Every event': false,
      'order.paid': true,
    });
    assert.match(String(await clerk.takeShown('Signing secret')), /^whsec_/);
    await clerk.button('Send test').click();
    await clerk.sees(/Failed HTTP 410/, clerk.row('webhook.test'));

    await clerk.send('Edit', { 'Send events to it': true });
    await clerk.closed();
    await clerk.button('Replay').click();
    await clerk.sees(/Succeeded HTTP 200/, clerk.row('webhook.test'));
    await clerk.sees('order.paid', clerk.card('Endpoints'));

    await clerk.send('New endpoint', { URL: `http://127.0.0.1:${port}/rude` });
    await clerk.takeShown('Signing secret');
    await clerk.button('Send test', clerk.row('/rude')).click();
    await clerk.sees(/Failed, retrying.*hung up without an answer/, clerk.row('webhook.test'));
    await clerk.page.getByLabel('Status').selectOption('FAILED');
    await clerk.page.reload();
    await clerk.sees('Failed, retrying', clerk.row('webhook.test'));
    receiver.close();
  });

  it('sends an endpoint the events of the catalog only once that is ticked', async (clerk, demo) => {
    const also = 'Also those of products, listings, stock and customers';
    const typesOfEndpoint = async () =>
      Object.values(await demo.call('catalog-hooks', 'webhookEndpoints { eventTypes }'));
    await clerk.logIn(demo.createShop('catalog-hooks'));
    await clerk.follow('Settings', 'Webhooks');
    await clerk.send('New endpoint', { URL: 'http://127.0.0.1:1/hook' });
    await clerk.takeShown('Signing secret');
    await clerk.sees('Every event but those of', clerk.row('/hook'));

    await clerk.send('Edit', { [also]: true });
    await clerk.closed();
    const all = Object.values(await demo.call('catalog-hooks', 'eventTypes')).map(String);
    assert.deepEqual(await typesOfEndpoint(), [{ eventTypes: all.toSorted() }]);

    await clerk.send('Edit', { [also]: false });
    await clerk.closed();
    assert.deepEqual(await typesOfEndpoint(), [{ eventTypes: [] }]);
  });
});
