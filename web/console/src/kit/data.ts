import { useEffect } from 'react';
import type { AnyVariables, TypedDocumentNode } from 'urql';

import { useShop } from '../session/shop';
import { type Loaded, useSteadyQuery } from './query';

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
