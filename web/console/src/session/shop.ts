import { createContext, useContext } from 'react';

import type { Role, ViewerQuery } from '../gql/graphql';
import type { Formats } from '../kit/formats';
import type { Connection } from './api';
import type { Session } from './storage';

export type Membership = ViewerQuery['viewer']['memberships'][number];

/** The signed-in person in the shop that they have chosen. */
export interface Shop extends Formats, Connection {
  session: Session;
  user: { id: string; email: string };
  tenant: Membership['tenant'];
  memberships: Membership[];
  can: (role: Role) => boolean;
  switchTo: (slug: string) => void;
  signOut: () => Promise<void>;
  /** Tells the queries on screen to ask again. `changes` sends "change" for it. */
  refresh: () => void;
  changes: EventTarget;
  notify: (news: string) => void;
  /** The idempotency keys of mutations that are not known to have succeeded. */
  unsettledKeys: Map<string, string>;
}

export const ShopContext = createContext<Shop | null>(null);

export function useShop(): Shop {
  const shop = useContext(ShopContext);
  if (!shop) throw new Error('useShop needs a signed-in page.');
  return shop;
}

/** From the lowest. */
export const roles: Role[] = ['MEMBER', 'ADMIN', 'OWNER'];
