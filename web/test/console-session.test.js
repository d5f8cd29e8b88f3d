import assert from 'node:assert/strict';

import { describePage } from './support/browser-suite.js';
import { Clerk } from './support/clerk.js';
import { flowerShop, photoStudio } from './support/demo.js';
import { Explorer } from './support/explorer.js';

/** @import { Demo } from './support/demo.js' */

/** @param {Clerk} clerk */
const tokenOf = async (clerk) =>
  String(/st_\w+/.exec(await clerk.page.evaluate(() => JSON.stringify(sessionStorage)))?.[0]);

/** @type {(demo: Demo, path: string, token: string, method?: string) => Promise<number>} */
const statusOf = async (demo, path, token, method) =>
  (await fetch(demo.url + path, { method, headers: { Authorization: `Bearer ${token}` } })).status;
const whoAmI = '/graphql?query={viewer{role}}';

/** @type {(demo: Demo, slug: string, email: string) => Promise<string>} */
async function userID(demo, slug, email) {
  const members = JSON.stringify(await demo.call(slug, 'members { nodes { user { email id } } }'));
  return String(RegExp(`"${email}","id":("[^"]+")`).exec(members)?.[1]);
}

describePage('the session', Clerk, (it) => {
  it('is shared with GraphiQL, and signing out ends it in every tab with what was typed', async (clerk, demo) => {
    await clerk.logIn(demo.user('dewi'), photoStudio);
    const token = await tokenOf(clerk);
    const explorer = await clerk.inNewTab(
      Explorer,
      String(await clerk.page.getByRole('link', { name: 'GraphiQL' }).getAttribute('href')),
    );
    await explorer.ready();
    assert.equal(await explorer.page.getByLabel('Tenant').inputValue(), photoStudio);
    await explorer.type('Query Editor', 'query Private { tenant { id } }');
    await explorer.tabsSaved();
    await clerk.button('Sign out').click();
    await clerk.button('Sign in').waitFor();
    assert.equal(await statusOf(demo, whoAmI, token), 401);

    await explorer.logIn(demo.user('dewi'));
    assert.ok(!(await explorer.stored()).session.includes('Private'));
    await clerk.loaded();
    await explorer.page.getByRole('button', { name: 'Sign out' }).click();
    await clerk.button('Sign in').waitFor();
  });

  it('says when signing out did not reach the server, and can try again', async (clerk, demo) => {
    await clerk.logIn(demo.user('budi'));
    const token = await tokenOf(clerk);
    await clerk.page.route('**/auth/logout', (route) => route.abort(), { times: 1 });
    await clerk.button('Sign out').click();
    await clerk.sees('the server could not be told to end it');
    assert.equal(await statusOf(demo, whoAmI, token), 200);
    await clerk.button('Try again').click();
    await clerk.page.locator('main:not(:has([role=alert]))', { hasText: 'Sign in' }).waitFor();
    assert.equal(await statusOf(demo, whoAmI, token), 401);
  });

  it('says when it has ended, and comes back to the same draft', async (clerk, demo) => {
    await clerk.logIn(demo.user('dewi'), flowerShop);
    await clerk.startOrder();
    await statusOf(demo, '/auth/logout', await tokenOf(clerk), 'POST');
    await clerk.sees('Your session has ended.');
    await clerk.logIn(demo.user('dewi'));
    await clerk.page.getByLabel('Quantity of Webcam').waitFor();
  });

  it('follows a change of role, and opens no other shop after a removal', async (clerk, demo) => {
    const dewi = await userID(demo, photoStudio, 'dewi@example.com');
    await clerk.logIn(demo.user('dewi'), photoStudio);
    await clerk.card('Low stock').waitFor();
    await demo.call(photoStudio, `memberSetRole(userId: ${dewi}, role: MEMBER) { role }`, 'mutation');
    await clerk.page.getByRole('link', { name: 'Audit log' }).waitFor({ state: 'detached' });
    await demo.call(photoStudio, `memberRemove(userId: ${dewi})`, 'mutation');
    await clerk.sees(`You have no access to the shop ${photoStudio}.`);
  });

  it('begins with an invitation that says what it is, and works once', async (clerk, demo) => {
    const { page } = clerk;
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Settings', 'Members');
    await clerk.send('Invite', { 'E-mail': 'dewi@example.com', Role: { option: 'ADMIN' } });
    await clerk.sees('dewi@example.com is here already, as Member.', clerk.dialog);
    await clerk.dialog.getByLabel('E-mail').fill('ayu@example.com');
    await clerk.submit();
    const [link = ''] = await clerk.takeShown('Invitation link');
    await page.goto(link);
    await clerk.sees('ShopToko Bunga Melati Test shopRoleAdminE-mailayu@example.com');
    await page.getByLabel('New password').fill('a long password');
    await page.getByLabel('Repeat it').fill('a long pasword');
    await clerk.button('Join the shop').click();
    await clerk.sees('The two passwords differ.');
    await page.getByLabel('Repeat it').fill('a long password');
    await clerk.button('Join the shop').click();
    await clerk.follow('Audit log');
    await clerk.sees('Invitation accepted');

    await page.goto(link);
    await clerk.sees('This invitation was used already.');
    assert.equal(await page.locator('form').count(), 0);
  });

  it('asks an invited person who has an account for its password', async (clerk, demo) => {
    const { page } = clerk;
    demo.createShop('branch');
    const { token } = await demo.call(
      'branch',
      'invitationCreate(email: "siti@example.com", role: MEMBER) { token }',
      'mutation',
    );
    await clerk.visit(`accept#${String(token)}`);
    for (const label of ['New password', 'Repeat it']) await page.getByLabel(label).fill('a long password');
    await clerk.button('Join the shop').click();
    await clerk.sees('This address has an account already.');
    await page.getByLabel('Password', { exact: true }).fill(demo.user('siti').password);
    await clerk.button('Join the shop').click();
    await page.waitForURL(/shops\/branch/);
  });

  it('words a wrong password, a long one and a lockout for a person', async (clerk, demo) => {
    const owner = demo.createShop('locked');
    await clerk.logIn(owner);
    const long = 'x'.repeat(80);
    await clerk.send('Password', { 'Current password': 'wrong', 'New password': long, 'Repeat it': long });
    await clerk.sees('That is not the password of this account.', clerk.dialog);
    await clerk.dialog.getByLabel('Current password').fill(owner.password);
    await clerk.submit();
    await clerk.sees('Use at most 72 plain letters', clerk.dialog);
    await clerk.button('Close').click();
    await clerk.button('Sign out').click();
    await clerk.button('Sign in').waitFor();
    const guess = { email: 'nobody@example.com', password: 'wrong' };
    for (let tries = 0; tries < 10; tries++) await clerk.page.request.post(`${demo.url}/auth/login`, { data: guess });
    await clerk.submitLogin(guess);
    await clerk.sees(/too many wrong passwords. Try again in (\d seconds|a second)/);
  });
});
