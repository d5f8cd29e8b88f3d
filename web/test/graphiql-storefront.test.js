import assert from 'node:assert/strict';

import { describePage } from './support/browser-suite.js';
import { photoStudio } from './support/demo.js';
import { Explorer } from './support/explorer.js';

const turnOn = 'tenantUpdate(input: { storefront: true })';

describePage("GraphiQL on a shop's storefront", Explorer, (it) => {
  it('needs no login, has its schema, and runs every tab as it is', async (explorer, demo) => {
    const { page } = explorer;
    await demo.make(photoStudio, turnOn);
    await page.goto(`${demo.url}/graphiql?shop=${photoStudio}`);
    await explorer.ready();
    await explorer.openTab('Checkout');
    assert.match(String((await explorer.run()).errors?.[0]?.message), /^Run Quote first/);

    let last;
    for (const title of await explorer.tabTitles()) last = await explorer.dataOf(title);
    assert.match(JSON.stringify(last), /^{"order":{"status":"PAID"/);
    await page.getByRole('button', { name: 'Show Documentation Explorer' }).click();
    await page.getByRole('link', { name: 'CheckoutInput' }).waitFor();
  });

  it("keeps its tabs and history apart from the staff's", async (explorer, demo) => {
    const { page } = explorer;
    /** @param {string} name */
    const switchTo = async (name) => {
      await explorer.tabsSaved();
      await page.getByRole('link', { name }).click();
      await page.getByRole('link', { name }).waitFor({ state: 'detached' });
      await explorer.ready();
      return (await explorer.tabTitles())[0];
    };
    await demo.make(photoStudio, turnOn);
    await explorer.logIn(demo.user('siti'));
    await explorer.dataOf('WhoAmI');
    assert.equal(await switchTo('Storefront API'), 'Catalog');
    await explorer.type('Query Editor', 'query Mine { shop { name } }');
    await explorer.run();
    assert.equal(await switchTo('Staff API'), 'WhoAmI');
    const { history, session } = await explorer.stored();
    assert.deepEqual(
      [history.includes('WhoAmI'), history.includes('Mine'), session.includes('Mine')],
      [true, false, true],
    );

    await page.getByRole('button', { name: 'Sign out' }).click();
    assert.doesNotMatch((await explorer.stored()).session, /Mine/);
  });

  it('says when there is none', async (explorer, demo) => {
    await explorer.page.goto(`${demo.url}/graphiql?shop=nobody`);
    assert.match(await explorer.signInMessage(), /No shop “nobody” has its storefront on/);
  });
});
