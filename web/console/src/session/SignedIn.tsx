import { type ReactNode, useCallback, useMemo, useState } from 'react';
import { useNavigate } from 'react-router';
import { Provider } from 'urql';

import { graphql } from '../gql';
import { formatsOf } from '../kit/formats';
import { useSteadyQuery } from '../kit/query';
import { Loading, Problem } from '../kit/states';
import { connect, postAuth } from './api';
import { useLiveOrders } from './live';
import { type Membership, roles, type Shop, ShopContext } from './shop';
import { Doorway } from './SignIn';
import type { Session } from './storage';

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
          name
          currency
          timeZone
          testMode
          active
        }
      }
    }
  }
`);

interface Props {
  session: Session;
  onSession: (session: Session | null) => void;
  /** The server no longer knows the session. */
  onEnded: () => void;
  children: ReactNode;
}

/** Finds out who the session is, and opens one of their shops. */
export function SignedIn(props: Props) {
  const { key, secret, token } = props.session;
  const { onEnded } = props;
  const { client } = useMemo(
    () =>
      connect({ key, secret, token }, undefined, (code) => {
        if (code === 'UNAUTHORIZED') onEnded();
      }),
    [key, secret, token, onEnded],
  );
  return (
    <Provider value={client}>
      <ChooseShop {...props} />
    </Provider>
  );
}

function ChooseShop({ session, onSession, children }: Props) {
  const navigate = useNavigate();
  const { data, failure, reload } = useSteadyQuery(viewerQuery, {});
  const signOut = async () => {
    // The session is forgotten here even if the server cannot be told.
    await postAuth('logout', {}, session).catch(() => undefined);
    onSession(null);
  };
  if (!data && !failure) return <Loading />;

  const memberships = data?.viewer.memberships.filter(({ tenant }) => tenant.active) ?? [];
  const membership = memberships.find(({ tenant }) => tenant.slug === session.tenant) ?? memberships.at(-1);
  if (!membership || !data?.viewer.user) {
    return (
      <Doorway title="No shop to open">
        {failure ? (
          <Problem failure={failure} retry={reload} />
        ) : (
          <p>Your account belongs to no active shop. Ask an owner for an invitation.</p>
        )}
        <button onClick={() => void signOut()}>Sign out</button>
      </Doorway>
    );
  }
  const switchTo = (tenant: string) => {
    onSession({ ...session, tenant });
    void navigate('/');
  };
  const person = { session, user: data.viewer.user, memberships, switchTo, signOut };
  return (
    <OpenShop key={membership.tenant.slug} person={person} membership={membership} reloadViewer={reload}>
      {children}
    </OpenShop>
  );
}

interface OpenShopProps {
  person: Pick<Shop, 'session' | 'user' | 'memberships' | 'switchTo' | 'signOut'>;
  membership: Membership;
  reloadViewer: () => void;
  children: ReactNode;
}

function OpenShop({ person, membership: { tenant, role }, reloadViewer, children }: OpenShopProps) {
  // After a 401, asking who we are tells an ended session from a lost membership.
  const [connection] = useState(() =>
    connect(person.session, tenant.slug, () => {
      reloadViewer();
    }),
  );
  const [changes] = useState(() => new EventTarget());
  const [unsettledKeys] = useState(() => new Map<string, string>());
  const [news, notify] = useState('');
  const refresh = useCallback(() => {
    changes.dispatchEvent(new Event('change'));
    reloadViewer();
  }, [changes, reloadViewer]);
  useLiveOrders(connection, refresh);
  const formats = useMemo(() => formatsOf(tenant.currency, tenant.timeZone), [tenant.currency, tenant.timeZone]);

  const can: Shop['can'] = (least) => roles.indexOf(role) >= roles.indexOf(least);
  return (
    <ShopContext.Provider
      value={{ ...person, ...connection, ...formats, tenant, can, refresh, changes, notify, unsettledKeys }}
    >
      <Provider value={connection.client}>{children}</Provider>
      {news && (
        <p role="status" className="notice news">
          {news} <button onClick={() => notify('')}>Dismiss</button>
        </p>
      )}
    </ShopContext.Provider>
  );
}
