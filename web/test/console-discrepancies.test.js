import assert from 'node:assert/strict';

import { describePage } from './support/browser-suite.js';
import { Clerk } from './support/clerk.js';
import { faultsOf } from './support/faults.js';
import { sellingShop } from './support/selling-shop.js';

describePage('a discrepancy', Clerk, (it) => {
  it('is announced on the overview, explained, and resolved from its order', async (clerk, demo) => {
    const shop = await sellingShop(demo, '--test-mode');
    const order = await shop.place();
    await demo.call(shop.slug, 'paymentChannelConfigure(input: { code: "sandbox_va" }) { code }', 'mutation');
    const charge = () => shop.make(`paymentRequestCreate(input: { orderId: "${order}", channel: "sandbox_va" })`);
    await charge();
    await shop.make(`sandboxPay(paymentRequestId: "${await charge()}")`);
    await clerk.logIn(shop.owner);
    await clerk.visit(`orders/${order}`);
    await clerk.sees('Nothing is due, but a payment request is still open.');

    const payment = /pay_\w+/.exec(JSON.stringify(await demo.call(shop.slug, 'payments { nodes { id } }')));
    await shop.make(`sandboxChargeback(paymentId: "${String(payment)}", amount: 5000000)`);
    await clerk.visit('');
    await clerk.page.getByRole('link', { name: 'Discrepancies to resolve: 1' }).click();
    await clerk.sees(/The buyer disputed the payment.*Rp\s50,000/);
    assert.deepEqual(await faultsOf(clerk, 'the list'), []);
    await clerk.page.getByRole('link', { name: '#1' }).click();
    await clerk.sees(/Charged backRp\s50,000/, clerk.card('Balance'));
    await clerk.send('Resolve', { 'What was done': 'Asked the buyer to pay' });
    await clerk.sees('Resolved Asked the buyer to pay', clerk.card('Discrepancies'));
    await clerk.sees(/needs attention: Rp\s50,000 is still due/);
  });
});
