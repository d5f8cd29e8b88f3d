import type { ReactNode } from 'react';

import type { Failure } from './failure';
import type { Loaded } from './query';

export function Loading() {
  return (
    <p role="status" className="empty">
      Loading…
    </p>
  );
}

export function Empty({ children }: { children: ReactNode }) {
  return <p className="empty">{children}</p>;
}

export function Problem({ failure, retry }: { failure: Failure; retry: () => void }) {
  return (
    <p role="alert" className="notice danger">
      {failure.message}{' '}
      <button
        onClick={() => {
          retry();
        }}
      >
        Try again
      </button>
    </p>
  );
}

/** Keeps showing what it has when a later refresh fails. */
export function Await<Data>({ query, children }: { query: Loaded<Data>; children: (data: Data) => ReactNode }) {
  return (
    <>
      {query.failure && <Problem failure={query.failure} retry={query.reload} />}
      {query.data ? children(query.data) : !query.failure && <Loading />}
    </>
  );
}

export function NoSuchPage() {
  return <Empty>There is no such page for you in this shop.</Empty>;
}
