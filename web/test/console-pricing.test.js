import assert from 'node:assert/strict';

import { describePage } from './support/browser-suite.js';
import { Clerk } from './support/clerk.js';
import { flowerShop } from './support/demo.js';

describePage('tax rates, vouchers and shipping methods in the console', Clerk, (it) => {
  it('keeps tax rates, and gives one to a product', async (clerk, demo) => {
    const owner = demo.createShop('taxed');
    await clerk.logIn(owner);
    await clerk.follow('Settings', 'Tax rates');
    await clerk.send('New tax rate', {
      Name: 'PPN',
      Percentage: '11',
      'Use it for products with no rate of their own': true,
    });
    await clerk.send('New tax rate', { Name: 'Final', Percentage: '1,1' });
    await clerk.send('Edit', { Percentage: '12' }, clerk.row('PPN'));
    await clerk.sees(/PPN12%DefaultEditFinal1.1%ActiveEditArchive/);
    await clerk.follow('Audit log');
    await clerk.sees('Percentage: 11% → 12%', clerk.row('Tax rate updated'));

    await clerk.follow('Products');
    await clerk.send('New product', {
      Name: 'Tea',
      SKU: 'TEA',
      'Price (IDR)': '1000',
      'Tax rate': { option: 'Final (1.1%)' },
    });
    await clerk.sees('Tax rateFinal (1.1%)', clerk.card('Details'));
    await clerk.follow('Settings', 'Tax rates');
    await clerk.button('Archive').click();
    await clerk.button('Restore').waitFor();

    // An archived rate stays with its product through an edit, and cannot be chosen again once it is given up.
    await clerk.follow('Products', 'Tea');
    await clerk.send('Edit', { 'Price (IDR)': '2000' });
    await clerk.sees(/Rp\s2,000.*Tax rateFinal/, clerk.card('Details'));
    await clerk.send('Edit', { 'Tax rate': { option: 'The default rate' } });
    await clerk.sees('Tax ratePPN (12%)', clerk.card('Details'));
    await clerk.fillIn('Edit');
    await clerk.sees(/^The default ratePPN \(12%\)$/, clerk.dialog.getByLabel('Tax rate'));
  });

  it("keeps a voucher's limits, with its days in the shop's zone", async (clerk, demo) => {
    const terms = () =>
      demo.call(
        flowerShop,
        'voucher(code: "hujan") { amount basisPoints maxDiscount freeShipping minSubtotal startsAt endsAt maxUses maxUsesPerCustomer }',
      );
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Settings', 'Vouchers');
    await clerk.send('New voucher', {
      Code: 'HUJAN',
      Percentage: '12.5',
      'Largest discount (IDR)': '20,000',
      'Least subtotal (IDR)': '100,000',
      'First day': '2090-03-01',
      'Last day': '2090-02-28',
      'Most uses': '1',
      'Most uses by one customer': '1',
    });
    await clerk.refusedAt('Last day', 'The end must be after the start.');
    await clerk.fill({ 'Last day': '2090-03-01' });
    await clerk.submit();
    await clerk.sees(
      /12.5% up to Rp\s20,000.*0 of 1.*Not started from 1 Mar 2090, 00:00\suntil 1 Mar 2090, 23:59/s,
      clerk.row('HUJAN'),
    );
    const made = await terms();
    assert.deepEqual(
      [made.startsAt, made.endsAt].map((time = '') => new Date(time).toISOString()),
      ['2090-02-28T17:00:00.000Z', '2090-03-01T17:00:00.000Z'],
    );

    const changes = {
      'It gives': { option: 'amount' },
      'Amount (IDR)': '5000',
      'Free shipping too': true,
      'First day': '',
      'Most uses by one customer': '',
    };
    await clerk.send('Edit', changes, clerk.row('HUJAN'));
    await clerk.closed();
    assert.deepEqual(await terms(), {
      ...made,
      amount: 500000,
      basisPoints: null,
      maxDiscount: null,
      freeShipping: true,
      startsAt: null,
      maxUsesPerCustomer: null,
    });

    await demo.make(
      flowerShop,
      'orderCreate(input: { voucherCode: "hujan", items: [{ sku: "KB-100", quantity: 1 }] })',
    );
    await clerk.sees(/1 of 1\s*Used up/, clerk.row('HUJAN'));
    await clerk.button('Archive', clerk.row('HUJAN')).click();
    await clerk.row('HUJAN').waitFor({ state: 'detached' });
    await clerk.page.getByLabel('Archived').click();
    await clerk.sees('Archived', clerk.row('HUJAN'));
  });

  it("leaves a voucher's time of day alone when something else is changed", async (clerk, demo) => {
    await demo.make(
      flowerShop,
      'voucherCreate(input: { code: "KILAT", freeShipping: true, endsAt: "2090-01-01T05:30:00Z" })',
    );
    const before = await demo.call(flowerShop, 'voucher(code: "KILAT") { endsAt freeShipping maxUses }');
    await clerk.logIn(demo.user('budi'));
    await clerk.follow('Settings', 'Vouchers');
    await clerk.send('Edit', { 'Most uses': '50' }, clerk.row('KILAT'));
    await clerk.closed();
    assert.deepEqual(await demo.call(flowerShop, 'voucher(code: "KILAT") { endsAt freeShipping maxUses }'), {
      ...before,
      maxUses: 50,
    });
  });

  it('keeps shipping methods with their charges and places', async (clerk, demo) => {
    const methods = () =>
      demo.call('courier', 'shippingMethods { price pricePerKg freeFrom countries provinces cashOnDelivery archived }');
    await clerk.logIn(demo.createShop('courier'));
    await clerk.follow('Settings', 'Shipping methods');
    await clerk.fillIn('New shipping method', {
      Name: 'Kurir',
      'Price (IDR)': '10,000',
      'Price per kilogram (IDR)': '2,500',
      'Free from (IDR)': '300,000',
      Country: { option: 'Indonesia' },
      Provinces: 'Bali\n Jawa Barat \n',
      'It takes cash on delivery': true,
    });
    await clerk.button('Add another country').click();
    await clerk.fill({ Country: { option: 'Singapore' } });
    await clerk.submit();
    await clerk.sees(/plus Rp\s2,500 per kg.*Indonesia, Singapore Bali, Jawa Barat/s, clerk.row('Kurir'));
    const method = { price: 1000000, pricePerKg: 250000, provinces: ['Bali', 'Jawa Barat'], cashOnDelivery: true };
    assert.deepEqual(await methods(), [{ ...method, freeFrom: 30000000, countries: ['ID', 'SG'], archived: false }]);

    await clerk.fillIn('Edit', { 'Free from (IDR)': '' });
    await clerk.button('Remove Singapore').click();
    await clerk.submit();
    await clerk.button('Archive').click();
    await clerk.button('Restore').waitFor();
    assert.deepEqual(await methods(), [{ ...method, freeFrom: null, countries: ['ID'], archived: true }]);
  });

  it('shows a member the rates and methods, and offers no change', async (clerk, demo) => {
    await demo.make(flowerShop, 'taxRateCreate(input: { name: "Seen by all", basisPoints: 500 })');
    await demo.make(flowerShop, 'shippingMethodCreate(input: { name: "Seen by all", price: 0 })');
    await clerk.logIn(demo.user('dewi'), flowerShop);
    for (const tab of ['Tax rates', 'Shipping methods']) {
      await clerk.follow('Settings', tab);
      await clerk.sees('Seen by all', clerk.card(tab));
      assert.equal(await clerk.card(tab).getByRole('button').count(), 0);
    }
  });
});
