import { Client, fetchExchange } from 'urql';

import { createSigningFetch } from '../../../client/signing-fetch.js';
import { Failure, readEnvelope } from '../kit/failure';
import type { Session } from './storage';

/** Calls a route under /auth/. */
export async function postAuth<T>(route: string, body: Record<string, string>, session?: Session): Promise<T> {
  const headers = new Headers({ 'Content-Type': 'application/json' });
  if (session) headers.set('Authorization', `Bearer ${session.token}`);
  return readEnvelope<T>(await fetch(`/auth/${route}`, { method: 'POST', headers, body: JSON.stringify(body) }));
}

export interface Connection {
  client: Client;
  fetch: typeof fetch;
  /** Adds the tenant, and any other parameters, to a path. */
  url: (path: string, parameters?: Record<string, string>) => string;
}

/** There is no cache: a page asks again when something may have changed. */
export function connect(session: Session, tenant: string | undefined, onRefused: (code: string) => void): Connection {
  const signingFetch = createSigningFetch(session);
  const watchedFetch: typeof fetch = async (input, init) => {
    const response = await signingFetch(input, init);
    if (response.status === 401) onRefused((await Failure.of(response.clone())).code);
    return response;
  };
  const url: Connection['url'] = (path, parameters) => {
    const query = new URLSearchParams({ ...parameters, ...(tenant && { tenant }) }).toString();
    return location.origin + path + (query && `?${query}`);
  };
  const client = new Client({
    url: url('/graphql'),
    exchanges: [fetchExchange],
    fetch: watchedFetch,
    preferGetMethod: false,
  });
  return { client, fetch: watchedFetch, url };
}
