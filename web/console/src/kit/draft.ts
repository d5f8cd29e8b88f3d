import { useMemo, useSyncExternalStore } from 'react';

import { useShop } from '../session/shop';

/** One state of a draft, as it is stored. */
export interface DraftMark {
  key: string;
  text: string | null;
}

const changes = new EventTarget();

function onChange(listener: () => void) {
  changes.addEventListener('change', listener);
  return () => changes.removeEventListener('change', listener);
}

/** A form's content that outlives its page and its session, for as long as the tab lives. Null discards it. */
export function useDraft<Draft>(name: string, empty: Draft) {
  const { user, tenant } = useShop();
  const key = `niaga:draft:${user.id}:${tenant.slug}:${name}`;
  const text = useSyncExternalStore(onChange, () => sessionStorage.getItem(key));
  const draft = useMemo(() => ({ ...empty, ...(JSON.parse(text ?? '{}') as Partial<Draft>) }), [empty, text]);
  const change = (edits: Partial<Draft> | null) => {
    // The revision keeps the next buyer's identical order from being taken for the one that was sent.
    if (edits) sessionStorage.setItem(key, JSON.stringify({ ...draft, ...edits, revision: crypto.randomUUID() }));
    else sessionStorage.removeItem(key);
    changes.dispatchEvent(new Event('change'));
  };
  return { draft, change, mark: { key, text } satisfies DraftMark };
}

/** Discards a draft that has done its work, unless it was changed after it was sent. */
export function discardDraft({ key, text }: DraftMark): void {
  if (sessionStorage.getItem(key) !== text) return;
  sessionStorage.removeItem(key);
  changes.dispatchEvent(new Event('change'));
}
