import { useRef } from 'react';
import { useSearchParams } from 'react-router';
import type { AnyVariables, TypedDocumentNode } from 'urql';

import { graphql } from '../gql';
import type { EndsFragment } from '../gql/graphql';
import { t } from '../language';
import { pagePrefix } from './address';
import { useData, usePolling } from './data';
import { Await } from './states';
import { Table, type TableProps } from './Table';
import { turningPage } from './visit';

graphql(`
  fragment Ends on PageInfo {
    hasPreviousPage
    hasNextPage
    startCursor
    endCursor
  }
`);

const pageSize = 25;

interface PagedTableProps<Data, Variables, Row> extends Omit<TableProps<Row>, 'rows'> {
  /** It takes the variables first, after, last and before. */
  query: TypedDocumentNode<Data, Variables>;
  variables: NoInfer<Omit<Variables, 'first' | 'after' | 'last' | 'before'>>;
  list: (data: Data) => { nodes: Row[]; pageInfo: EndsFragment } | undefined;
  /** Shows a list that the API gives oldest first from its newest end. */
  reversed?: boolean;
  /** Tells this list's parameter in the address from that of another on the same screen. */
  name?: string;
  /** For rows that change with no audit entry, and so with no live message. */
  pollFor?: (row: Row) => boolean;
}

/** A list whose page is in the address, as "next.CURSOR" or "previous.CURSOR". */
export function PagedTable<Data, Variables extends AnyVariables, Row>(props: PagedTableProps<Data, Variables, Row>) {
  const { query, variables, list, reversed = false, name = '', pollFor, ...table } = props;
  const [parameters, setParameters] = useSearchParams();
  const parameter = pagePrefix + name;
  const [, way = 'next', cursor] = /^(next|previous)\.(.+)$/.exec(parameters.get(parameter) ?? '') ?? [];
  const page = (way === 'next') === reversed ? { last: pageSize, before: cursor } : { first: pageSize, after: cursor };
  const loaded = useData(query, { ...variables, ...page } as unknown as Variables);
  const { nodes = [], pageInfo } = (loaded.data && list(loaded.data)) ?? {};

  usePolling(loaded, pollFor !== undefined && nodes.some(pollFor));

  const top = useRef<HTMLDivElement>(null);
  const turnTo = (place?: string) => {
    const next = new URLSearchParams(parameters);
    if (place) next.set(parameter, place);
    else next.delete(parameter);
    setParameters(next, { state: turningPage });
    top.current?.focus({ preventScroll: true });
    top.current?.scrollIntoView();
  };
  const ends = [pageInfo?.hasPreviousPage && pageInfo.startCursor, pageInfo?.hasNextPage && pageInfo.endCursor];
  const [previous, next] = reversed ? ends.toReversed() : ends;
  return (
    <div ref={top} className="stack paged" tabIndex={-1}>
      <Await query={loaded}>{() => <Table rows={reversed ? nodes.toReversed() : nodes} {...table} />}</Await>
      {(cursor ?? next) && (
        <div className="actions end">
          <button disabled={!cursor} onClick={() => turnTo()}>
            {t('First')}
          </button>
          <button disabled={!previous} onClick={() => turnTo(`previous.${String(previous)}`)}>
            {t('Previous')}
          </button>
          <button disabled={!next} onClick={() => turnTo(`next.${String(next)}`)}>
            {t('Next')}
          </button>
        </div>
      )}
    </div>
  );
}
