import { useCallback, useEffect, useState } from 'react';
import { type AnyVariables, type TypedDocumentNode, useQuery } from 'urql';

import { Failure } from './failure';

export interface Loaded<Data> {
  data: Data | undefined;
  failure: Failure | undefined;
  reload: () => void;
}

/**
 * urql's query, made fit for frequent reloads. One that fails keeps the last data, so that no open form is lost.
 * One that is asked for during another waits for it, so that a slow query ever ends.
 */
export function useSteadyQuery<Data, Variables extends AnyVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
): Loaded<Data> {
  const [{ data, error, fetching, operation }, ask] = useQuery<Data>({
    query: query as TypedDocumentNode<Data>,
    variables,
  });
  const [last, setLast] = useState<{ key: number; data: Data }>();
  if (operation && data && data !== last?.data) setLast({ key: operation.key, data });

  const [wanted, setWanted] = useState(false);
  useEffect(() => {
    if (!wanted || fetching) return;
    setWanted(false);
    ask();
  }, [wanted, fetching, ask]);
  return {
    data: data ?? (last?.key === operation?.key ? last?.data : undefined),
    failure: error && Failure.from(error),
    reload: useCallback(() => setWanted(true), []),
  };
}

/** Loads something when its component appears, and again only when asked to. */
export function useOnce<Data>(load: () => Promise<Data>): Loaded<Data> {
  const [firstLoad] = useState(() => load);
  const [state, setState] = useState<{ data?: Data; failure?: Failure }>({});
  const reload = useCallback(() => {
    firstLoad().then(
      (data) => setState({ data }),
      (error: unknown) => setState({ failure: Failure.from(error) }),
    );
  }, [firstLoad]);
  useEffect(reload, [reload]);
  return { data: state.data, failure: state.failure, reload };
}
