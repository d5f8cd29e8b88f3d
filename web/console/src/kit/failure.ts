import { CombinedError } from 'urql';

import type { ImportProblem } from '../gql/graphql';
import { hasTerm, t, term } from '../language';
import { type Formats, showValue } from './formats';

/** An error as the server describes it, or one of the console's own. */
export interface Refusal {
  code?: string;
  reason?: string | null;
  details?: unknown;
  /** The path of the input at fault, such as "input.items.1.quantity". */
  field?: string;
  /** The server's own words, in English. */
  message?: string;
  requestId?: string;
  /** What is wrong in a file, by line. */
  problems?: ImportProblem[];
  /** In seconds. */
  retryAfter?: number;
  /** The console's words, already translated. */
  text?: string;
  /** What a colleague has meanwhile put in the field. */
  theirs?: { value: unknown };
}

/** Anything that went wrong. */
export class Failure extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.text ?? refusal.message);
  }

  static from(error: unknown): Failure {
    if (error instanceof Failure) return error;
    if (error instanceof CombinedError) {
      const [first] = error.graphQLErrors;
      if (!first) return new Failure({ code: 'NETWORK' });
      const retryAfter = retryAfterOf(error.response as Response | undefined);
      return new Failure({ ...first.extensions, message: first.message, retryAfter });
    }
    // The Fetch standard reports every network failure as a TypeError.
    const lost = error instanceof TypeError || (error instanceof DOMException && error.name === 'TimeoutError');
    return new Failure({ code: lost ? 'NETWORK' : 'BROWSER' });
  }
}

/** Something wrong with what was typed. */
export function mistake(text: string, field?: string): Failure {
  return new Failure({ text, field });
}

function retryAfterOf(response: Response | undefined): number {
  return Number(response?.headers.get('Retry-After') ?? 1);
}

/** Reads an answer from any route. */
export async function readAnswer(response: Response): Promise<{ data?: unknown; refusal?: Refusal }> {
  const { data, error, errors } = (await response.json().catch(() => ({}))) as {
    data?: unknown;
    error?: Refusal;
    errors?: { message: string; extensions: Refusal }[];
  };
  const refusal = error ?? (errors?.[0] && { ...errors[0].extensions, message: errors[0].message });
  if (refusal) return { refusal: { ...refusal, retryAfter: retryAfterOf(response) } };
  // Anything else is a proxy's page, or an answer that was cut off.
  return response.ok && data ? { data } : { refusal: { code: 'NETWORK' } };
}

/** Passes on what a look-up found. */
export function found<Thing>(thing: Thing | null | undefined): Thing {
  if (thing === null || thing === undefined) throw new Failure({ code: 'NOT_FOUND' });
  return thing;
}

/** Puts a refusal in the reader's words: by its reason, or else by its code. */
export function explain(refusal: Refusal, formats?: Formats): string {
  const { text, reason, code = 'INVALID_INPUT', message = '', requestId = '–', retryAfter: seconds = 1 } = refusal;
  if (text) return text;
  const details = Object.entries(refusal.details ?? {}).map(([name, value]): [string, string] => [
    name,
    showValue(name, value, formats),
  ]);
  if (reason && hasTerm('reason', reason)) return term('reason', reason, { ...Object.fromEntries(details), seconds });
  if (hasTerm('code', code)) return term('code', code, { message, requestId, seconds });
  return t('The server refused this. It said: {message}', { message });
}
