import { useEffect, useState } from 'react';
import { useSearchParams } from 'react-router';
import type { AnyVariables, TypedDocumentNode } from 'urql';

import { useShop } from '../session/shop';
import { isDay } from './calendar';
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

export interface Paging {
  after: string | null;
  back: (() => void) | undefined;
  forward: (cursor: string) => void;
}

/** Goes back to the first page when the filter changes. */
export function usePaging(filter: unknown = null): Paging {
  const list = JSON.stringify(filter);
  const [state, setState] = useState<{ list: string; cursors: string[] }>({ list, cursors: [] });
  const cursors = state.list === list ? state.cursors : [];
  return {
    after: cursors.at(-1) ?? null,
    back:
      cursors.length > 0
        ? () => {
            setState({ list, cursors: cursors.slice(0, -1) });
          }
        : undefined,
    forward: (cursor) => {
      if (cursor !== cursors.at(-1)) setState({ list, cursors: [...cursors, cursor] });
    },
  };
}

/** A filter that lives in the URL, so that it survives a reload and can be shared. */
export function useFilter(name: string): [string, (value: string) => void] {
  const [parameters, setParameters] = useSearchParams();
  const set = (value: string) => {
    const next = new URLSearchParams(location.search);
    if (value) next.set(name, value);
    else next.delete(name);
    setParameters(next, { replace: true });
  };
  return [parameters.get(name) ?? '', set];
}

/** The filters `from` and `to`, which are days in the shop's zone. */
export function useDays() {
  const { startOf, endOf } = useShop();
  const [first, setFrom] = useFilter('from');
  const [last, setTo] = useFilter('to');
  const days = { from: isDay(first) ? first : '', to: isDay(last) ? last : '' };
  const instants = { from: days.from ? startOf(days.from) : null, to: days.to ? endOf(days.to) : null };
  return { days, instants, setFrom, setTo };
}
