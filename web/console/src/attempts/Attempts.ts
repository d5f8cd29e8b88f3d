import { discardDraft, type DraftMark } from '../kit/draft';
import type { Connection } from '../session/api';
import { findOut, type Outcome, pause, send, type Sending } from './outcome';

/** One filled-in form on its way to the server, under an idempotency key of its own. */
export interface Attempt extends Sending {
  /** The mutation's name. */
  kind: string;
  /** What the person pressed, and typed. */
  about: string;
  /** The page that it was sent from or, once it is done, the page of what it made. */
  path: string;
  draft?: DraftMark;
  /** Set once a person should know of it: its answer is lost, or its form is gone. */
  shown?: boolean;
  outcome?: Outcome;
  /** Its answer held something that is shown only once. */
  madeSecret?: boolean;
}

const askEvery = 2000;
/** localStorage holds about 5 MB in all. Without its body an attempt can still be settled, but not replayed. */
const longestStoredBody = 100_000;
const pagesByPrefix: Record<string, string> = {
  ord: '/orders',
  prd: '/products',
  cus: '/customers',
  lst: '/listings',
  stm: '/month-end/statements',
};

/**
 * One person's attempts in one shop. Each is stored before it is sent, and stays until its outcome has been seen.
 * The tab that holds an attempt's lock works on it, so another takes over after a reload or when that tab closes.
 */
export class Attempts extends EventTarget {
  list: Attempt[] = [];
  /** The secrets in answers that no form was left to show. They are never stored. */
  readonly secrets = new Map<string, string>();
  private readonly followed = new Set<string>();
  private closed = false;

  constructor(
    private readonly prefix: string,
    private readonly connection: Connection,
  ) {
    super();
  }

  /** Takes up what earlier pages and other tabs have left, until the returned function is called. */
  open(): () => void {
    const load = () => this.load();
    addEventListener('storage', load);
    load();
    return () => {
      this.closed = true;
      removeEventListener('storage', load);
    };
  }

  /** Ends only when the outcome is known. If the form is gone by then, the outcome stays in the list. */
  async run(attempt: Attempt, formGone: AbortSignal, keepBody: boolean): Promise<Outcome> {
    this.followed.add(attempt.key);
    const fits = (attempt.body?.length ?? 0) <= longestStoredBody;
    const stored = { ...attempt, body: keepBody && fits ? attempt.body : undefined };
    const show = () => this.save({ ...stored, shown: true });
    return navigator.locks.request(attempt.key, async () => {
      this.save(stored);
      formGone.addEventListener('abort', show);
      try {
        let outcome = await send(this.connection, attempt);
        if (!outcome) show();
        outcome ??= await this.keepAsking(attempt);
        if (outcome.end === 'done' && attempt.draft) discardDraft(attempt.draft);
        if (formGone.aborted || outcome.end === 'at gateway') this.conclude(attempt, outcome);
        else this.dismiss(attempt.key);
        return outcome;
      } finally {
        formGone.removeEventListener('abort', show);
      }
    });
  }

  dismiss(key: string): void {
    localStorage.removeItem(this.prefix + key);
    this.secrets.delete(key);
    this.load();
  }

  private async takeOver(key: string): Promise<void> {
    await navigator.locks.request(key, async () => {
      const attempt = this.read(this.prefix + key);
      if (!attempt || attempt.outcome || this.closed) return;
      this.save({ ...attempt, shown: true });
      this.conclude(attempt, await this.keepAsking(attempt));
    });
  }

  private async keepAsking(attempt: Attempt): Promise<Outcome> {
    for (; !this.closed; await pause(askEvery)) {
      const outcome = await findOut(this.connection, attempt);
      if (outcome) return outcome;
    }
    throw new DOMException('The shop was closed, and its next page goes on asking.', 'AbortError');
  }

  private conclude(attempt: Attempt, outcome: Outcome): void {
    const data = outcome.end === 'done' ? outcome.data : undefined;
    const { id = '', secret, token } = (Object.values(data ?? {})[0] ?? {}) as Partial<Record<string, string>>;
    const page = pagesByPrefix[id.split('_')[0] ?? ''];
    if (secret) this.secrets.set(attempt.key, secret);
    this.save({
      ...attempt,
      body: undefined,
      path: page ? `${page}/${id}` : attempt.path,
      shown: true,
      madeSecret: Boolean(secret ?? token),
      outcome: data ? { end: 'done' } : outcome,
    });
  }

  private save(attempt: Attempt): void {
    localStorage.setItem(this.prefix + attempt.key, JSON.stringify(attempt));
    this.load();
  }

  private read(name: string): Attempt | null {
    return JSON.parse(localStorage.getItem(name) ?? 'null') as Attempt | null;
  }

  private load(): void {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(this.prefix));
    this.list = names.flatMap((name) => this.read(name) ?? []).sort((a, b) => a.at - b.at);
    for (const { key, outcome, draft } of this.list) {
      if (outcome?.end === 'done' && draft) discardDraft(draft);
      if (outcome || this.followed.has(key)) continue;
      this.followed.add(key);
      this.takeOver(key).catch(() => undefined); // only when the shop was closed
    }
    this.dispatchEvent(new Event('change'));
  }
}
