import { type ReactNode, useCallback, useEffect, useMemo, useState } from 'react';
import { BrowserRouter } from 'react-router';
import { Provider } from 'urql';

import { Attempts } from '../attempts/Attempts';
import { formatsOf } from '../kit/formats';
import { connect } from './api';
import { useLiveChanges } from './live';
import { homeOf, type Membership, type Person, roles, type Shop, ShopContext } from './shop';

interface OpenShopProps {
  person: Person;
  membership: Membership;
  reloadViewer: () => void;
  children: ReactNode;
}

/** Its router puts the shop into every link. */
export function OpenShop({ person, membership: { tenant, role }, reloadViewer, children }: OpenShopProps) {
  // After a 401, asking who we are tells an ended session from a lost membership.
  const [connection] = useState(() => connect(person.session, tenant.slug, () => reloadViewer()));
  const [attempts] = useState(() => new Attempts(`niaga:attempt:${person.user.id}:${tenant.slug}:`, connection));
  useEffect(() => attempts.open(), [attempts]);
  const [changes] = useState(() => new EventTarget());
  const refresh = useCallback(() => {
    changes.dispatchEvent(new Event('change'));
    reloadViewer();
  }, [changes, reloadViewer]);
  useLiveChanges(connection, refresh);
  const formats = useMemo(() => formatsOf(tenant.currency, tenant.timeZone), [tenant.currency, tenant.timeZone]);

  const can: Shop['can'] = (least) => roles.indexOf(role) >= roles.indexOf(least);
  return (
    <ShopContext.Provider value={{ ...person, ...connection, ...formats, tenant, can, refresh, changes, attempts }}>
      <Provider value={connection.client}>
        <BrowserRouter basename={homeOf(tenant.slug)}>{children}</BrowserRouter>
      </Provider>
    </ShopContext.Provider>
  );
}
