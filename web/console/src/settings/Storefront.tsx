import { Link } from 'react-router';

import { EditButton } from '../attempts/EditButton';
import { FormButton } from '../attempts/senders';
import { graphql } from '../gql';
import type { StorefrontQuery, StorefrontSettingsFragment } from '../gql/graphql';
import { useData } from '../kit/data';
import { CopyButton } from '../kit/Dialog';
import { count } from '../kit/formats';
import { Badge, Card, Facts, OutsideLink } from '../kit/parts';
import { Await } from '../kit/states';
import { t } from '../language';
import { useShop } from '../session/shop';
import { Logo } from './Logo';
import { updateTenant } from './ShopDetails';
import { StorefrontFields, storefrontOf } from './StorefrontFields';

const storefrontQuery = graphql(`
  query Storefront {
    tenant {
      slug
      storefront
      storefrontUrl
      logoUrl
      address {
        phone
      }
      ...StorefrontSettings
    }
    listings(first: 1, published: true) {
      nodes {
        id
      }
    }
    shippingMethods {
      archived
    }
    paymentChannels {
      active
    }
  }
`);

export function Storefront() {
  return (
    <Await query={useData(storefrontQuery, {})}>
      {(data) => (
        <>
          <Opening {...data} />
          <Choices {...data} />
          <Logo url={data.tenant.logoUrl} />
        </>
      )}
    </Await>
  );
}

function Opening({ tenant, listings, shippingMethods, paymentChannels }: StorefrontQuery) {
  const { slug, storefront: on, storefrontUrl: url } = tenant;
  return (
    <Card
      title={t('Storefront')}
      actions={
        // Each has a dialog of its own, so that one which is open does not turn into the other when a colleague is first.
        [true, false].map((storefront) => (
          <FormButton
            key={String(storefront)}
            label={storefront ? t('Turn on') : t('Turn off')}
            look={storefront ? 'primary' : 'danger'}
            offered={storefront !== on}
            mutation={updateTenant}
            onSubmit={(_, send) => send({ input: { storefront } })}
          >
            <p>
              {storefront
                ? t('Anyone can then see the published listings and place an order.')
                : t('Buyers can then no longer see the shop or check out. The links of orders keep working.')}
            </p>
          </FormButton>
        ))
      }
    >
      <Facts facts={{ [t('Status')]: <Badge status={on ? 'ACTIVE' : 'OFF'} />, [t('Address')]: <code>{url}</code> }} />
      {on && (
        <div className="actions">
          <CopyButton label={t('Copy link')} text={url} />
          <OutsideLink label={t('Open')} href={url} />
          <OutsideLink label={t('Try its API in GraphiQL')} href={`/graphiql?shop=${slug}`} />
        </div>
      )}
      {listings.nodes.length === 0 && (
        <p className="notice warning">
          {t('Nobody can buy yet: no listing is published.')} <Link to="/listings">{t('Listings')}</Link>
        </p>
      )}
      {shippingMethods.every(({ archived }) => archived) && (
        <p className="notice">
          {t('There is no shipping method, so buyers in any country pay nothing for shipping.')}{' '}
          <Link to="/settings/shipping">{t('Shipping methods')}</Link>
        </p>
      )}
      {!tenant.paymentNote && !paymentChannels.some(({ active }) => active) && (
        <p className="notice warning">
          {t('Buyers are not told how to pay. Write a payment note below, or turn a channel on.')}{' '}
          <Link to="/settings/channels">{t('Payment channels')}</Link>
        </p>
      )}
      {!tenant.address?.phone && (
        <p className="notice">
          {t("Buyers cannot reach you: the shop's address has no phone number.")}{' '}
          <Link to="/settings">{t('Shop')}</Link>
        </p>
      )}
    </Card>
  );
}

function Choices({ tenant }: StorefrontQuery) {
  const { ask } = useShop();
  const lines = (text?: string | null) => (text ? <span className="lines">{text}</span> : '–');
  return (
    <Card
      title={t('Details')}
      actions={
        <EditButton
          title={t('Edit the storefront')}
          load={async (): Promise<StorefrontSettingsFragment> => (await ask(storefrontQuery, {})).tenant}
          read={storefrontOf}
          mutation={updateTenant}
          variables={(input) => ({ input })}
        >
          {(start) => <StorefrontFields start={start} />}
        </EditButton>
      }
    >
      <Facts
        facts={{
          [t('About the shop')]: lines(tenant.about),
          [t('Colour')]: tenant.brandColor ? <Swatch colour={tenant.brandColor} /> : '–',
          [t('Payment note')]: lines(tenant.paymentNote),
          [t('Minutes to pay')]: count(tenant.checkoutMinutes),
          [t('Other sites')]: lines(tenant.storefrontOrigins.join('\n')),
          [t('Mail about orders by staff')]: tenant.mailAllOrders ? t('Yes') : t('No'),
        }}
      />
    </Card>
  );
}

function Swatch({ colour }: { colour: string }) {
  return (
    <>
      <svg className="swatch" width="16" height="16" aria-hidden>
        <rect width="16" height="16" rx="4" fill={colour} />
      </svg>
      <code>{colour}</code>
    </>
  );
}
