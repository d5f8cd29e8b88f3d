import { type ReactNode, useLayoutEffect, useState } from 'react';
import { Provider } from 'urql';

import { noteEnded, type Session, signOut } from '../../../common/session.js';
import { graphql } from '../gql';
import { useSteadyQuery } from '../kit/query';
import { Loading, Problem } from '../kit/states';
import { t } from '../language';
import { connect } from './api';
import { Doorway } from './Doorway';
import { OpenShop } from './OpenShop';
import { homeOf, readAddress } from './shop';
import { ShopList } from './ShopList';

const viewerQuery = graphql(`
  query Viewer {
    viewer {
      user {
        id
        email
      }
      memberships {
        role
        tenant {
          slug
          currency
          testMode
          active
          booksClosedThrough
          storefront
          storefrontUrl
          ...ShopSettings
        }
      }
    }
  }
`);

interface Props {
  session: Session;
  children: ReactNode;
}

/** Finds out who the session is, and opens the shop that the address names. */
export function SignedIn(props: Props) {
  const [{ client }] = useState(() =>
    connect(props.session, undefined, (code) => {
      if (code === 'UNAUTHORIZED') noteEnded(props.session);
    }),
  );
  return (
    <Provider value={client}>
      <ChooseShop {...props} />
    </Provider>
  );
}

function ChooseShop({ session, children }: Props) {
  const { data, failure, reload } = useSteadyQuery(viewerQuery, {});
  const memberships = data?.viewer.memberships.filter(({ tenant }) => tenant.active) ?? [];
  const [{ slug, rest }, setAddress] = useState(readAddress);
  const onlyShop = !slug && memberships.length === 1 ? memberships[0]?.tenant.slug : undefined;
  useLayoutEffect(() => {
    if (!onlyShop) return;
    history.replaceState(null, '', homeOf(onlyShop) + rest);
    setAddress(readAddress());
  }, [onlyShop, rest]);
  if (onlyShop || (!data && !failure)) return <Loading />;

  const membership = memberships.find(({ tenant }) => tenant.slug === slug);
  if (membership && data?.viewer.user) {
    return (
      <OpenShop person={{ session, user: data.viewer.user, memberships }} membership={membership} reloadViewer={reload}>
        {children}
      </OpenShop>
    );
  }
  return (
    <Doorway title={t('Choose a shop')}>
      {failure && <Problem failure={failure} retry={reload} />}
      {data && slug && <p className="notice warning">{t('You have no access to the shop {slug}.', { slug })}</p>}
      {data && memberships.length === 0 && (
        <p>{t('Your account belongs to no active shop. Ask an owner for an invitation.')}</p>
      )}
      <ShopList memberships={memberships} page={slug ? '' : rest} />
      <div className="heading">
        <small>{data?.viewer.user?.email}</small>
        <button onClick={() => void signOut()}>{t('Sign out')}</button>
      </div>
    </Doorway>
  );
}
