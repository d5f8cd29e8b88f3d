import assert from 'node:assert/strict';

import { describePage } from './support/browser-suite.js';
import { insecureHost } from './support/chromium.js';
import { flowerShop } from './support/demo.js';
import { Explorer } from './support/explorer.js';

/**
 * @import { Session } from '../common/session.js'
 * @import { Demo } from './support/demo.js'
 */

describePage('signing in', Explorer, (it) => {
  it('is asked for first, and a wrong password can be put right', async (explorer, demo) => {
    await explorer.page.getByText('Sign in to browse the schema').waitFor();

    await explorer.submitLogin({ ...demo.user('budi'), password: 'not the password' });
    assert.match(await explorer.signInMessage(), /password/i);
    await explorer.logIn(demo.user('budi'));
  });

  it('refuses a wrong secret, and a secret in place of the key', async (explorer, demo) => {
    const { key, secret } = demo.keyOf(flowerShop);

    await explorer.submitKey({ key, secret: 'sk_wrong' });
    assert.match(await explorer.signInMessage(), /signature/i);
    await explorer.submitKey({ key: secret, secret: key });
    assert.match(await explorer.signInMessage(), /starts with pk_/);
  });

  it('tells a user without a tenant what to do', async (explorer, demo) => {
    await explorer.logIn(demo.user('rudi'));

    await explorer.page.getByText('You belong to no tenant yet').waitFor();
    assert.equal(await explorer.page.getByLabel('Tenant').isVisible(), false);
  });

  it('comes back when the session has ended, and the tabs are kept', async (explorer, demo) => {
    const session = await logInForSession(explorer, demo);
    await explorer.type('Query Editor', 'query Unfinished { tenant { slug } }');
    await explorer.tabsSaved();
    assert.equal(await post(demo, '/auth/logout', session), 200);

    await explorer.pressRun();
    assert.match(await explorer.signInMessage(), /session has ended/);
    await explorer.logIn(demo.user('budi'));
    assert.deepEqual(await explorer.dataOf('Unfinished'), { tenant: { slug: flowerShop } });
  });

  it('comes back on a reload after the session has ended', async (explorer, demo) => {
    await post(demo, '/auth/logout', await logInForSession(explorer, demo));
    await explorer.page.reload();

    assert.match(await explorer.signInMessage(), /session has ended/);
  });

  it('is undone on the server too by signing out', async (explorer, demo) => {
    const session = await logInForSession(explorer, demo);
    assert.equal(await post(demo, '/graphql', session), 200);

    const loggedOut = explorer.page.waitForResponse('**/auth/logout');
    await explorer.page.getByRole('button', { name: 'Sign out' }).click();
    await loggedOut;

    assert.equal(await post(demo, '/graphql', session), 401);
    assert.equal(await explorer.page.getByLabel('Password').inputValue(), '');
    assert.ok(!(await explorer.stored()).session.includes(session.secret));
  });

  it('leaves no session secret or typed header in localStorage or the history', async (explorer, demo) => {
    const { token, secret } = await logInForSession(explorer, demo);
    await explorer.type('Headers', '{"X-Note": "typed-secret"}');
    await explorer.run();
    await explorer.tabsSaved();

    const { local, session, history } = await explorer.stored();
    assert.deepEqual(local, []);
    assert.match(history, /WhoAmI/);
    for (const text of [token, secret]) assert.ok(!history.includes(text));
    for (const text of ['typed-secret', demo.user('budi').password]) assert.ok(!session.includes(text));
  });

  it("stores an API key's secret nowhere", async (explorer, demo) => {
    const signingKey = demo.keyOf(flowerShop);
    await explorer.submitKey(signingKey);
    await explorer.ready();
    await explorer.dataOf('WhoAmI');
    await explorer.tabsSaved();

    assert.ok(!JSON.stringify(await explorer.stored()).includes(signingKey.secret));
  });

  it(
    'is refused with the reason where the browser has no WebCrypto',
    async (explorer) => {
      assert.match(await explorer.signInMessage(), /only over HTTPS or on localhost/);
      assert.ok(await explorer.page.getByLabel('Password').isDisabled());
    },
    { host: insecureHost },
  );

  it('is refused with the reason when GraphiQL cannot be loaded', async (explorer) => {
    await explorer.page.route('**/graphiql.min.js', (route) => route.abort());
    await explorer.page.reload();

    assert.match(await explorer.signInMessage(), /make build/);
  });
});

/**
 * Logs in on the page, and returns the session that the server gave it.
 *
 * @param {Explorer} explorer
 * @param {Demo} demo
 */
async function logInForSession(explorer, demo) {
  const response = explorer.page.waitForResponse('**/auth/login');
  await explorer.logIn(demo.user('budi'));
  /** @type {unknown} */
  const answer = await (await response).json();
  return /** @type {{ data: Session }} */ (answer).data;
}

/**
 * Uses the session from outside the page, and returns the HTTP status.
 *
 * @param {Demo} demo
 * @param {'/graphql' | '/auth/logout'} path
 * @param {Session} session
 */
async function post(demo, path, { token }) {
  const headers = { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' };
  const body = path === '/graphql' ? '{"query":"{__typename}"}' : undefined;
  return (await fetch(demo.url + path, { method: 'POST', headers, body })).status;
}
