import assert from 'node:assert/strict';

import { describePage } from './support/browser-suite.js';
import { Explorer } from './support/explorer.js';

describePage('the editor', Explorer, (it) => {
  it('has the schema for its documentation and completion', async (explorer, demo) => {
    const { page } = explorer;
    await explorer.logIn(demo.user('budi'));

    await page.getByRole('button', { name: 'Show Documentation Explorer' }).click();
    await page.getByRole('link', { name: 'Mutation', exact: true }).click();
    await page.getByRole('link', { name: 'orderCreate', exact: true }).waitFor();

    await explorer.type('Query Editor', '{ prod');
    await page.keyboard.press('Control+Space');
    await page.getByRole('option', { name: 'products', exact: true }).waitFor();
  });

  it('opens its dialogs within the content security policy', async (explorer, demo) => {
    await explorer.logIn(demo.user('budi'));
    await explorer.page.getByRole('button', { name: 'Open settings dialog' }).click();

    await explorer.page.getByRole('dialog').getByText('Clear storage').waitFor();
    assert.equal(await explorer.page.evaluate(() => getComputedStyle(document.body).overflow), 'hidden');
  });

  it('has the same tabs after a reload', async (explorer, demo) => {
    await explorer.logIn(demo.user('budi'));
    const titles = await explorer.tabTitles();
    await explorer.tabsSaved();
    await explorer.page.reload();
    await explorer.ready();

    assert.deepEqual(await explorer.tabTitles(), titles);
  });

  it('can be reached, run and left with the keyboard alone', async (explorer, demo) => {
    const { page } = explorer;
    const { email, password } = demo.user('budi');
    const inQueryEditor = async () => (await page.locator('.graphiql-query-editor textarea:focus').count()) > 0;

    await page.locator('#email:focus').waitFor();
    await page.keyboard.type(email);
    await page.keyboard.press('Tab');
    await page.keyboard.type(password);
    await page.keyboard.press('Enter');
    await explorer.ready();

    for (let presses = 0; !(await inQueryEditor()); presses++) {
      assert.ok(presses < 40, 'Tab never reaches the editor');
      await page.keyboard.press('Tab');
    }
    await page.keyboard.press('Control+Enter');
    assert.match(JSON.stringify(await explorer.result()), /budi@example\.com/);

    await page.keyboard.press('Escape');
    await page.keyboard.press('Tab');
    assert.equal(await inQueryEditor(), false);
  });

  it("shows users' text as text", async (explorer, demo) => {
    const markup = '<b id="markup">Ayu</b>';
    await explorer.page.route('**/graphql', async (route) => {
      const response = await route.fetch();
      const body = (await response.text()).replaceAll(/Toko Bunga Melati|budi@example\.com/g, () =>
        JSON.stringify(markup).slice(1, -1),
      );
      await route.fulfill({ response, body });
    });
    await explorer.logIn(demo.user('budi'));

    assert.equal(await explorer.page.locator('#caller').innerText(), markup);
    assert.equal(await explorer.page.locator('#tenant option').innerText(), `${markup} (test shop, OWNER)`);
    assert.equal(await explorer.page.locator('#markup').count(), 0);
  });

  it('says so when the server cannot be reached', async (explorer, demo) => {
    await explorer.logIn(demo.user('budi'));
    await explorer.page.route('**/graphql?*', (route) => route.abort());

    assert.deepEqual(await explorer.run(), { errors: [{ message: 'The server could not be reached.' }] });
  });
});
