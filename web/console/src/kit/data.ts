import { useEffect } from 'react';
import type { AnyVariables, TypedDocumentNode } from 'urql';

import { useShop } from '../session/shop';
import { type Loaded, useSteadyQuery } from './query';

const pollEvery = 2000;

/** A query that asks again whenever something in the shop may have changed. */
export function useData<Data, Variables extends AnyVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
): Loaded<Data> {
  const { changes } = useShop();
  const loaded = useSteadyQuery(query, variables);
  useEffect(() => {
    changes.addEventListener('change', loaded.reload);
    return () => changes.removeEventListener('change', loaded.reload);
  }, [changes, loaded.reload]);
  return loaded;
}

/** For data that changes with no audit entry, and so with no live message. */
export function usePolling({ reload }: Loaded<unknown>, polling: boolean): void {
  useEffect(() => {
    if (!polling) return;
    const timer = setInterval(reload, pollEvery);
    return () => clearInterval(timer);
  }, [polling, reload]);
}
