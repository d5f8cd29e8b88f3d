import { useSyncExternalStore } from 'react';

function onHashChange(listener: () => void) {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

/** A link's token is in the URL's fragment, which never reaches a server's log. */
export function useLinkToken(): string {
  return useSyncExternalStore(onHashChange, () => location.hash.slice(1));
}
