import { type ReactNode, useContext } from 'react';

import { t } from '../language';
import { ShopContext } from '../session/shop';
import { explain, type Failure, type Refusal } from './failure';
import type { Loaded } from './query';

export function Loading() {
  return (
    <p role="status" className="empty">
      {t('Loading…')}
    </p>
  );
}

export function Empty({ children }: { children: ReactNode }) {
  return <p className="empty">{children}</p>;
}

export function Why({ refusal }: { refusal: Refusal }) {
  return explain(refusal, useContext(ShopContext) ?? undefined);
}

export function Problem({ failure, retry }: { failure: Failure; retry: () => void }) {
  return (
    <p role="alert" className="notice danger">
      <Why refusal={failure.refusal} />{' '}
      {failure.refusal.code !== 'INVALID_INPUT' && (
        <button type="button" onClick={() => retry()}>
          {t('Try again')}
        </button>
      )}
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
  return <Empty>{t('There is no such page for you in this shop.')}</Empty>;
}
