import assert from 'node:assert/strict';

import { describePage } from './support/browser-suite.js';
import { Clerk } from './support/clerk.js';
import { openMailbox } from './support/mailbox.js';

const mailbox = await openMailbox();

describePage(
  'with a mail server',
  Clerk,
  (it) => {
    it('a forgotten password is reset through a link that works once', async (clerk, demo) => {
      const { email } = demo.user('dewi');
      const password = 'a password to remember';
      const setPassword = async () => {
        await clerk.fill({ 'New password': password, 'Repeat it': password });
        await clerk.button('Set the password').click();
      };
      await clerk.follow('Forgot password?');
      await clerk.button('Send me a link').waitFor();
      await clerk.fill({ 'E-mail': email });
      await clerk.button('Send me a link').click();
      await clerk.sees(`If ${email} has an account`);

      await clerk.page.goto(await mailbox.nextLink());
      await setPassword();
      await clerk.sees('Your password is set');
      await clerk.page.reload();
      await setPassword();
      await clerk.sees('This link was used');

      await clerk.visit('');
      await clerk.submitLogin({ email, password });
      await clerk.button('Sign out').waitFor();
    });

    it('an invitation says that its link was also mailed', async (clerk, demo) => {
      await clerk.logIn(demo.user('budi'));
      await clerk.follow('Settings', 'Members');
      await clerk.send('Invite', { 'E-mail': 'sari@example.com' });
      await clerk.sees('also on its way to them by e-mail', clerk.dialog);
      assert.deepEqual(await clerk.takeShown('Invitation link'), [await mailbox.nextLink()]);
    });
  },
  mailbox.flags,
);
