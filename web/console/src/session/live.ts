import { createClient } from 'graphql-sse';
import { useEffect, useSyncExternalStore } from 'react';

import type { Connection } from './api';

/** A busy shop changes many times a second, and each refresh costs queries. */
const refreshAtMostEvery = 2000;
const reconnectAfter = 5000;

function onVisibilityChange(listener: () => void) {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}

/** Calls refresh when anything in the shop changes, over one stream for the whole console. */
export function useLiveChanges(connection: Connection, refresh: () => void): void {
  // A hidden tab holds no stream, because over HTTP/1.1 a browser has only six connections for all its tabs.
  const hidden = useSyncExternalStore(onVisibilityChange, () => document.hidden);
  useEffect(() => {
    if (hidden) return;
    let timer: number | undefined;
    let lastRefresh = 0;
    const refreshSoon = () => {
      timer ??= window.setTimeout(
        () => {
          [timer, lastRefresh] = [undefined, Date.now()];
          refresh();
        },
        Math.max(0, lastRefresh + refreshAtMostEvery - Date.now()),
      );
    };
    const stream = createClient({
      url: connection.url('/graphql'),
      fetchFn: connection.fetch,
      retryAttempts: Infinity,
      retry: () => new Promise((resolve) => setTimeout(resolve, reconnectAfter)),
      // Changes may have been missed while there was no stream.
      on: { connected: refreshSoon },
    });
    const sink = { next: refreshSoon, error: refreshSoon, complete: () => undefined };
    stream.subscribe({ query: 'subscription { tenantChanged }' }, sink);
    return () => {
      stream.dispose();
      clearTimeout(timer);
    };
  }, [connection, refresh, hidden]);
}
