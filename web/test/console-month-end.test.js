import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { after } from 'node:test';

import { describePage } from './support/browser-suite.js';
import { Clerk } from './support/clerk.js';
import { photoStudio } from './support/demo.js';
import { faultsOf } from './support/faults.js';

/** @import { Demo } from './support/demo.js' */
/** @import { ServerResponse } from 'node:http' */

/** Stands in for Xendit, and leaves each answer to the test. */
const asked = new EventEmitter();
const xendit = createServer((_, response) => asked.emit('list', response)).listen(0, '127.0.0.1');
await once(xendit, 'listening');
after(() => xendit.close());
const { port } = /** @type {import('node:net').AddressInfo} */ (xendit.address());

const lastMonth = (() => {
  const firstDay = new Date().toLocaleDateString('sv', { timeZone: 'Asia/Jakarta' }).replace(/\d\d$/, '01');
  return new Date(Date.parse(firstDay) - 1).toISOString().slice(0, 7);
})();

/** @type {(clerk: Clerk, demo: Demo, ...flags: string[]) => Promise<string>} Signs in as a new shop's owner. */
async function openShop(clerk, demo, ...flags) {
  const slug = `shop-${crypto.randomUUID().slice(0, 8)}`;
  const owner = demo.createShop(slug, ...flags);
  await demo.make(slug, 'productCreate(input: { sku: "PIN", name: "Pin", price: 5000000, stock: null })');
  await clerk.logIn(owner);
  return slug;
}

/** @type {(demo: Demo, slug: string, quantity: number, reference?: string) => Promise<string>} A reference pays it. */
async function sellLastMonth(demo, slug, quantity, reference) {
  const at = `"${lastMonth}-10T05:00:00Z"`;
  const id = await demo.make(
    slug,
    `orderCreate(input: { placedAt: ${at}, items: [{ sku: "PIN", quantity: ${quantity} }] })`,
  );
  if (reference) await demo.make(slug, `orderMarkPaid(id: "${id}", reference: "${reference}", receivedAt: ${at})`);
  return id;
}

/** @type {(clerk: Clerk, lines: string[]) => Promise<void>} */
async function load(clerk, lines) {
  await clerk.visit('month-end/statements/new');
  const file = { name: 'bank.csv', mimeType: 'text/csv', buffer: Buffer.from(lines.join('\n')) };
  await clerk.page.getByLabel('CSV file').setInputFiles(file);
  await clerk.button('Load and compare').click();
}

describePage(
  'month end',
  Clerk,
  (it) => {
    it("downloads last month's journal under the shop's own codes", async (clerk, demo) => {
      await sellLastMonth(demo, await openShop(clerk, demo), 2, 'TRF-1');
      await clerk.follow('Month end', 'Account codes');
      await clerk.send('Edit', { Code: '4-100' }, clerk.row('Goods sold'));
      await clerk.sees('4-100', clerk.row('Goods sold'));
      await clerk.follow('Books');
      await clerk.sees(/By handRp\s100,000/, clerk.card('Money in and out'));
      const byDay = await clerk.download('Download the journal');
      assert.match(byDay, new RegExp(`"${lastMonth}-10",.*,"4-100",`));
      assert.doesNotMatch(byDay, /TRF-1/);
      await clerk.fill({ Detail: { option: 'Every transaction' } });
      assert.match(await clerk.download('Download the journal'), /TRF-1/);
    });

    it('closes the books once that is confirmed, and then shows what follows from it', async (clerk, demo) => {
      const slug = await openShop(clerk, demo);
      const [paid, unpaid] = [await sellLastMonth(demo, slug, 2, 'TRF-1'), await sellLastMonth(demo, slug, 1)];
      await clerk.follow('Month end');
      await clerk.send('Close the books');
      await clerk.sees(/cannot be undone.*Asia\/Jakarta for good.*Tick this to go on/, clerk.dialog);
      await clerk.fill({
        'I understand that closed days cannot be opened again': true,
        'Last day to close': '2099-01-01',
      });
      await clerk.submit();
      await clerk.refusedAt('Last day to close', 'Choose a day that ended');
      await clerk.fill({ 'Last day to close': `${lastMonth}-20` });
      await clerk.submit();
      await clerk.sees(/The books are closed through 20 \w+ \d{4}\./, clerk.card('Closing'));

      await clerk.follow('Settings');
      await clerk.fillIn('Edit', { Name: 'Renamed' });
      assert.ok(await clerk.dialog.getByLabel('Time zone').isDisabled());
      await clerk.sees('The time zone cannot change', clerk.dialog);
      await clerk.submit();
      await clerk.sees(/Renamed.*Asia\/Jakarta/, clerk.card('Shop'));

      await clerk.visit(`orders/${unpaid}`);
      await clerk.send('Mark paid', { 'Received on': `${lastMonth}-20` });
      await clerk.refusedAt('Received on', /The books are closed through 20 \w+ \d{4}\./);

      await demo.make(slug, `orderCancel(id: "${paid}")`);
      await clerk.visit('?period=7');
      await clerk.sees(/Revenue-Rp\s100,000.*Orders sold-1.*Average order–.*A figure can be below zero/);
      await clerk.sees(/Pin-2-Rp\s100,000/, clerk.card('Top products'));
      await clerk.page.locator('.recharts-bar-rectangle path').waitFor();
    });

    it('lets an admin read, but not close the books or change a code', async (clerk, demo) => {
      await clerk.logIn(demo.user('dewi'), photoStudio);
      await clerk.follow('Month end');
      await clerk.sees('Only an owner can close the books.');
      assert.equal(await clerk.button('Close the books').count(), 0);
      await clerk.follow('Account codes');
      await clerk.row('Goods sold').waitFor();
      assert.equal(await clerk.button('Edit').count(), 0);
    });

    it('takes back a statement that was loaded by mistake', async (clerk, demo) => {
      await openShop(clerk, demo);
      await load(clerk, ['date,amount,fee', `${lastMonth}-10,0,2500`]);
      await clerk.sees(/Fees bookedRp\s2,500/);
      await clerk.send('Take back');
      await clerk.sees(/This statement was taken back.*Fees bookedRp\s0/);
    });

    it("lists a statement's differences first, and follows them until they are gone", async (clerk, demo) => {
      const slug = await openShop(clerk, demo);
      await sellLastMonth(demo, slug, 1, 'TRF-1');
      await sellLastMonth(demo, slug, 2, 'TRF-2');
      await sellLastMonth(demo, slug, 3, 'TRF-3');
      await sellLastMonth(demo, slug, 4);
      const file = [
        'date,reference,description,amount,fee',
        `${lastMonth}-10,TRF-1,Ayu,50000,2500`,
        `${lastMonth}-10,TRF-2,Budi,99000,0`,
        `${lastMonth}-11,,<img src=x> {Citra},200000,0`,
      ];
      await load(clerk, file);
      await clerk.sees('Differences to look at: 3.');
      assert.deepEqual((await clerk.page.getByRole('heading', { level: 2 }).allInnerTexts()).slice(2), [
        'Another amount',
        'Only in the statement',
        'Not in the statement',
        'Matched',
      ]);
      await clerk.sees(/#2 Rp\s99,000Rp\s100,000/, clerk.card('Another amount'));
      await clerk.sees('<img src=x> {Citra}', clerk.card('Only in the statement'));
      await clerk.sees(/Fees bookedRp\s2,500/);
      assert.equal(await clerk.page.getByText('loaded before').count(), 0);
      const outcomes = (await clerk.download('Export the differences')).match(/(?<=^")[A-Z_]+/gm);
      assert.deepEqual(outcomes, ['DIFFERS', 'ONLY_IN_STATEMENT', 'ONLY_IN_LEDGER']);

      await load(clerk, file);
      await clerk.sees('This statement was loaded before');
      await clerk.follow('Month end');
      await clerk.sees(/Rp\s2,500/, clerk.card('Money in and out'));
      await clerk.fillIn('Close the books');
      await clerk.dialog.getByRole('link', { name: 'Discrepancies to resolve: 1' }).click();
      await clerk.sees('A statement of a bank or a gateway does not agree');
      assert.match(await clerk.download('Export CSV'), /STATEMENT_DIFFERS/);

      await clerk.follow('Orders', '#4');
      await clerk.send('Mark paid', { 'Received on': `${lastMonth}-11` });
      await clerk.closed();
      await clerk.visit('discrepancies');
      await clerk.follow('Statement');
      await clerk.button('Match again').click();
      await clerk.sees('Differences to look at: 2.');
      await clerk.sees(/Citra.*#4/, clerk.card('Matched'));
    });

    it('asks for a decimal mark, a date order and a year only when a file leaves them open', async (clerk, demo) => {
      await openShop(clerk, demo, '--currency=USD');
      await load(clerk, ['date;amount', '03/04/2025;1.850']);
      await clerk.sees(/2date“03\/04\/2025” could have the day or the month first/, clerk.card('Problems'));
      assert.equal(await clerk.page.getByLabel('Year').count(), 0);
      assert.deepEqual(await faultsOf(clerk, 'problems'), []);
      await clerk.fill({ 'Date order': { option: 'MONTH_FIRST' } });
      await clerk.button('Load and compare').click();
      await clerk.sees('could be thousands or a fraction', clerk.card('Problems'));
      await clerk.fill({ 'Decimal mark': { option: 'COMMA' } });
      await clerk.button('Load and compare').click();
      await clerk.sees(/4 Mar 2025.*\$1,850/, clerk.card('Only in the statement'));

      await load(clerk, ['date,amount,currency', '31/01,5,SGD']);
      await clerk.fill({ Year: '2024' });
      assert.equal(await clerk.page.getByLabel(/Date order|Decimal mark/).count(), 0);
      await clerk.button('Load and compare').click();
      await clerk.sees(/31 Jan 2024.*SGD 5.00/);
    });

    it('sends a long file in whole characters, and each piece once though answers are lost', async (clerk, demo) => {
      await openShop(clerk, demo);
      /** @type {{ key?: string, text: string }[]} */
      const pieces = [];
      let loads = 0;
      await clerk.page.route('**/graphql*', async (route) => {
        const request = route.request();
        /** @type {unknown} */
        const body = request.postDataJSON();
        const { text, input } = /** @type {{ variables?: { text?: string, input?: object } }} */ (body).variables ?? {};
        // The first load is refused for its missing year, and the second goes through.
        const lost = text
          ? pieces.push({ key: request.headers()['idempotency-key'], text }) === 1
          : input && ++loads === 2;
        if (!lost) return route.continue();
        await route.fetch();
        await route.abort();
      });
      // The 250,000th byte falls inside a flower.
      const rows = Array.from({ length: 30 }, (_, row) => `31/01,${row + 1}000,${'🌸'.repeat(5000)}`);
      await load(clerk, ['date,amount,padding', ...rows]);
      await clerk.fill({ Year: '2024' });
      await clerk.button('Load and compare').click();
      await clerk.sees('Differences to look at: 30.');
      assert.equal(await clerk.page.getByText('loaded before').count(), 0);

      const [first, repeat, second] = pieces;
      assert.equal(pieces.length, 3);
      assert.ok(first?.key && first.key === repeat?.key && first.key !== second?.key);
      assert.ok(Buffer.byteLength(first.text) < 250_000);
      for (const { text } of pieces) assert.equal(Buffer.from(text).toString(), text);
    });

    it('follows a fetch, says why it failed, and fetches again', async (clerk, demo) => {
      const slug = await openShop(clerk, demo, '--test-mode');
      const credentials =
        '[{ name: "secretKey", value: "xnd_development_1" }, { name: "callbackToken", value: "token" }]';
      await demo.call(
        slug,
        `paymentChannelConfigure(input: { code: "xendit_qris", credentials: ${credentials} }) { code }`,
        'mutation',
      );
      /** @type {(opener: string, status: number, answer: object) => Promise<void>} */
      const fetchWith = async (opener, status, answer) => {
        const list = /** @type {Promise<[ServerResponse]>} */ (once(asked, 'list'));
        await clerk.send(opener);
        await clerk.page.getByRole('progressbar').waitFor();
        const [response] = await list;
        response
          .writeHead(status, { 'Content-Type': 'application/json', Connection: 'close' })
          .end(JSON.stringify(answer));
      };
      await clerk.follow('Month end', 'Statements');
      await fetchWith('Fetch from a gateway', 403, { error_code: 'REQUEST_FORBIDDEN_ERROR', message: 'No permission' });
      await clerk.sees(/is not whole.*The payment gateway refused.*No permission/);
      const payout = { id: 'txn_1', type: 'WITHDRAWAL', status: 'SUCCESS', cashflow: 'MONEY_OUT', currency: 'IDR' };
      await fetchWith('Fetch again', 200, {
        data: [{ ...payout, amount: 75000, created: `${lastMonth}-10T05:00:00Z` }],
      });
      await clerk.sees(/-Rp\s75,000/, clerk.card('Own transfers'));
      await clerk.sees('The statement agrees');
    });
  },
  [`--xendit-url=http://127.0.0.1:${port}`],
);
