import { useSyncExternalStore } from 'react';

import { useShop } from '../session/shop';

/** One state of a draft. The revision keeps the next buyer's identical order from being taken for one that was sent. */
export interface DraftMark {
  key: string;
  revision?: string;
}

const changes = new EventTarget();

function onChange(listener: () => void) {
  changes.addEventListener('change', listener);
  return () => changes.removeEventListener('change', listener);
}

const revisionOf = (text: string | null) => (JSON.parse(text ?? '{}') as Pick<DraftMark, 'revision'>).revision;
const sentKey = (revision = '') => `niaga:sent:${revision}`;

function read(key: string): string | null {
  const text = sessionStorage.getItem(key);
  return localStorage.getItem(sentKey(revisionOf(text))) ? null : text;
}

/** A form's content that outlives its page and its session, for as long as the tab lives. Null discards it. */
export function useDraft<Draft>(name: string, empty: Draft) {
  const { user, tenant } = useShop();
  const key = `niaga:draft:${user.id}:${tenant.slug}:${name}`;
  const parse = (text: string | null): Draft => ({ ...empty, ...(JSON.parse(text ?? '{}') as Partial<Draft>) });
  const text = useSyncExternalStore(onChange, () => read(key));
  /** A function gets the draft as it is now, which may be newer than what a slow look-up began with. */
  const change = (edits: Partial<Draft> | ((draft: Draft) => Partial<Draft>) | null) => {
    const current = parse(read(key));
    const next = { ...current, ...(typeof edits === 'function' ? edits(current) : edits) };
    if (edits) sessionStorage.setItem(key, JSON.stringify({ ...next, revision: crypto.randomUUID() }));
    else sessionStorage.removeItem(key);
    changes.dispatchEvent(new Event('change'));
  };
  return { draft: parse(text), change, mark: { key, revision: revisionOf(text) } satisfies DraftMark };
}

/** Discards a draft that has done its work, unless it was changed after it was sent. */
export function discardDraft({ key, revision }: DraftMark): void {
  if (!revision) return;
  if (revisionOf(sessionStorage.getItem(key)) === revision) sessionStorage.removeItem(key);
  // It may be in another tab that is showing some other site, and will see this when it comes back.
  else localStorage.setItem(sentKey(revision), 'yes');
  changes.dispatchEvent(new Event('change'));
}
