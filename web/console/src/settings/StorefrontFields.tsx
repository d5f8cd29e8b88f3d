import { graphql } from '../gql';
import type { StorefrontSettingsFragment as Settings } from '../gql/graphql';
import { Check, Field, TextArea } from '../kit/fields';
import { NumberField } from '../kit/NumberField';
import { linesIn, type Values } from '../kit/values';
import { t } from '../language';

graphql(`
  fragment StorefrontSettings on Tenant {
    about
    brandColor
    paymentNote
    checkoutMinutes
    storefrontOrigins
    mailAllOrders
  }
`);

export function StorefrontFields({ start }: { start: Settings }) {
  return (
    <>
      <TextArea
        label={t('About the shop')}
        name="about"
        rows={2}
        defaultValue={start.about ?? ''}
        hint={t('A few words for its page, and for previews of its link.')}
      />
      <Field
        label={t('Colour')}
        name="brandColor"
        defaultValue={start.brandColor ?? ''}
        hint={t('Such as #0f766e. If it is empty, the usual colour is used.')}
      />
      <TextArea
        label={t('Payment note')}
        name="paymentNote"
        rows={3}
        defaultValue={start.paymentNote ?? ''}
        hint={t('Shown on every order that is not paid yet: your bank account, for example.')}
      />
      <NumberField
        label={t('Minutes to pay')}
        name="checkoutMinutes"
        unit="count"
        least={5}
        most={1440}
        value={start.checkoutMinutes}
        hint={t('After that, an unpaid checkout is cancelled and its stock goes back on the shelf.')}
      />
      <TextArea
        label={t('Other sites')}
        name="storefrontOrigins"
        rows={2}
        defaultValue={start.storefrontOrigins.join('\n')}
        hint={t(
          'Sites of your own that may call the storefront API, one on each line, as in https://shop.example.com.',
        )}
      />
      <Check
        label={t('Mail buyers about orders that staff place')}
        name="mailAllOrders"
        defaultChecked={start.mailAllOrders}
      />
      <small>{t('Mail is sent only if the operator has set a mail server.')}</small>
    </>
  );
}

export function storefrontOf(form: Values): Settings {
  return {
    about: form.optional('about'),
    brandColor: form.optional('brandColor'),
    paymentNote: form.optional('paymentNote'),
    checkoutMinutes: form.number('checkoutMinutes'),
    storefrontOrigins: linesIn(form.raw('storefrontOrigins')),
    mailAllOrders: form.checked('mailAllOrders'),
  };
}
