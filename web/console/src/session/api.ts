import { type AnyVariables, Client, fetchExchange, type TypedDocumentNode } from 'urql';

import { createSigningFetch } from '../../../client/signing-fetch.js';
import type { Session } from '../../../common/session.js';
import { Failure, readAnswer } from '../kit/failure';

/** So that nothing waits for ever on a connection that has died. */
const patience = 45_000;

/** Calls a route under /auth/. */
export async function postAuth<T>(route: string, fields: Record<string, string>, session?: Session): Promise<T> {
  const headers = new Headers({ 'Content-Type': 'application/json' });
  if (session) headers.set('Authorization', `Bearer ${session.token}`);
  const request = { method: 'POST', headers, body: JSON.stringify(fields), signal: AbortSignal.timeout(patience) };
  const { data, refusal } = await readAnswer(await fetch(`/auth/${route}`, request));
  if (refusal) throw new Failure(refusal);
  return data as T;
}

/** Puts a wrong password at its field, in a form that has no address to blame. */
export function blamePassword(field: string) {
  return (error: unknown): never => {
    const wrong = error instanceof Failure && error.refusal.reason === 'WRONG_PASSWORD';
    throw wrong ? new Failure({ field, reason: 'NOT_YOUR_PASSWORD' }) : error;
  };
}

export interface Connection {
  /** It has no cache: a page asks again when something may have changed. */
  client: Client;
  /** Runs one query, and throws a Failure if it had any error. */
  ask: <Data, Variables extends AnyVariables>(
    query: TypedDocumentNode<Data, Variables>,
    variables: NoInfer<Variables>,
  ) => Promise<Data>;
  /** Runs a mutation that only prepares another, so that its loss needs no notice. It is retried under one key. */
  prepare: Connection['ask'];
  fetch: typeof fetch;
  /** Never retries. */
  fetchOnce: typeof fetch;
  /** Adds the tenant, and any other parameters, to a path. */
  url: (path: string, parameters?: Record<string, string>) => string;
}

function dataOf<Data>({ data, error }: { data?: Data; error?: unknown }): Data {
  if (error || !data) throw Failure.from(error);
  return data;
}

export function connect(session: Session, tenant: string | undefined, onRefused: (code?: string) => void): Connection {
  const watched = async (request: Request) => {
    const response = await fetch(request);
    if (response.status === 401) onRefused((await readAnswer(response.clone())).refusal?.code);
    return response;
  };
  const signingFetch = createSigningFetch(session, { fetch: watched });
  const url: Connection['url'] = (path, parameters) => {
    const query = new URLSearchParams({ ...parameters, ...(tenant && { tenant }) }).toString();
    return location.origin + path + (query && `?${query}`);
  };
  const client = new Client({
    url: url('/graphql'),
    exchanges: [fetchExchange],
    fetch: (input, init) => {
      const signals = [AbortSignal.timeout(patience), ...(init?.signal ? [init.signal] : [])];
      return signingFetch(input, { ...init, signal: AbortSignal.any(signals) });
    },
    preferGetMethod: false,
  });
  const ask: Connection['ask'] = async (query, variables) => dataOf(await client.query(query, variables));
  const prepare: Connection['ask'] = async (mutation, variables) => dataOf(await client.mutation(mutation, variables));
  const fetchOnce = createSigningFetch(session, { fetch: watched, maxAttempts: 1 });
  return { client, ask, prepare, fetch: signingFetch, fetchOnce, url };
}
