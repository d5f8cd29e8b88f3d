// Sends a mutation once, and finds out what became of one whose answer was lost.
import { readAnswer, type Refusal } from '../kit/failure';
import type { Connection } from '../session/api';

export type Outcome =
  | { end: 'done'; data?: unknown }
  | { end: 'refused'; refusal: Refusal }
  | { end: 'not done' }
  /** Niaga has stored it, and goes on asking the gateway by itself. */
  | { end: 'at gateway' }
  | { end: 'too old' };

export interface Sending {
  key: string;
  /** When it was first sent. */
  at: number;
  /** It is not kept across a reload if it holds a password, or is as long as a picture. */
  body?: string;
}

/** Longer than the server's own time limit. */
const patience = 20_000;
/** The server keeps a key for a day. */
const longestMemory = 23 * 3_600_000;
const triesWhenLimited = 5;

export const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function post({ fetchOnce, url }: Connection, key: string, body?: string) {
  const headers = { 'Content-Type': 'application/json', 'Idempotency-Key': key };
  try {
    const response = await fetchOnce(url('/graphql'), {
      method: 'POST',
      headers,
      body,
      signal: AbortSignal.timeout(patience),
    });
    return { status: response.status, ...(await readAnswer(response)) };
  } catch {
    return { status: 0, refusal: { code: 'NETWORK' } };
  }
}

/** Returns undefined if the outcome is not known. */
export async function send(connection: Connection, { key, body }: Sending): Promise<Outcome | undefined> {
  for (let tries = 1; ; tries++) {
    const { status, data, refusal }: { status: number; data?: unknown; refusal?: Refusal } = await post(
      connection,
      key,
      body,
    );
    if (!refusal) return { end: 'done', data };
    if (refusal.reason === 'AT_GATEWAY') return { end: 'at gateway' };
    if (status >= 500 || status === 409 || refusal.code === 'NETWORK') return undefined;
    if (status !== 429 || tries === triesWhenLimited) return { end: 'refused', refusal };
    await pause((refusal.retryAfter ?? 1) * 1000);
  }
}

/**
 * Sends an empty mutation under the same key. If the key is free, that takes it, so the first request
 * can never run, however late it arrives. If the key is taken, the first request has run.
 */
export async function findOut(connection: Connection, sending: Sending): Promise<Outcome | undefined> {
  if (Date.now() - sending.at > longestMemory) return { end: 'too old' };
  const { refusal } = await post(connection, sending.key, '{"query":"mutation { __typename }"}');
  if (!refusal) return { end: 'not done' };
  if (refusal.code !== 'IDEMPOTENCY_KEY_CONFLICT') return undefined;
  if (!sending.body) return { end: 'done' };

  const replayed = await send(connection, sending);
  // Any other refusal is only of the replay, as after a change of role.
  return replayed?.end === 'refused' && replayed.refusal.code !== 'GATEWAY_REFUSED' ? { end: 'done' } : replayed;
}
