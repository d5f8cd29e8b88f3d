import { createContext, useContext } from 'react';

import type { Session } from '../../../common/session.js';
import type { Attempts } from '../attempts/Attempts';
import type { Role, ViewerQuery } from '../gql/graphql';
import type { Formats } from '../kit/formats';
import type { Connection } from './api';

export type Membership = ViewerQuery['viewer']['memberships'][number];

export interface Person {
  session: Session;
  user: { id: string; email: string };
  memberships: Membership[];
}

/** The signed-in person in the shop that the address names. */
export interface Shop extends Person, Formats, Omit<Connection, 'client' | 'fetchOnce'> {
  tenant: Membership['tenant'];
  can: (role: Role) => boolean;
  /** Tells the queries on screen to ask again. `changes` sends "change" for it. */
  refresh: () => void;
  changes: EventTarget;
  attempts: Attempts;
}

export const ShopContext = createContext<Shop | null>(null);

export function useShop(): Shop {
  const shop = useContext(ShopContext);
  if (!shop) throw new Error('useShop needs a signed-in page.');
  return shop;
}

/** From the lowest. */
export const roles: Role[] = ['MEMBER', 'ADMIN', 'OWNER'];

/** Every page of a shop is below this path. */
export function homeOf(slug: string): string {
  return `/console/shops/${slug}`;
}

/** Splits the address into its shop, if it names one, and the rest. */
export function readAddress(): { slug: string | undefined; rest: string } {
  const [, slug, path = ''] = /^\/console(?:\/shops\/([^/]+))?(.*)$/.exec(location.pathname) ?? [];
  return { slug, rest: path + location.search };
}
