import { useLayoutEffect, useState } from 'react';
import { NavigationType, useLocation, useNavigationType } from 'react-router';

/** The state of a navigation that only turns a list's page. */
export const turningPage = 'turning a page';

/**
 * Returns a key that changes when a page must start afresh, and not when a filter or a list's page changes.
 * A link leads to the top of its page. Back and reload lead to where the person was.
 */
export function useVisit(): string {
  const place = useLocation();
  const type = useNavigationType();
  // This is the page that is shown. The browser's address changes a moment earlier.
  const scrollKey = `niaga:scroll:${place.pathname}${place.search}`;
  const [visit, setVisit] = useState({ key: place.key, path: place.pathname, scrollKey, returning: true });
  const returning = type === NavigationType.Pop;
  const stays =
    !returning && place.pathname === visit.path && (type === NavigationType.Replace || place.state === turningPage);
  const [seen, setSeen] = useState(place);
  if (place !== seen) {
    setSeen(place);
    if (!stays) setVisit({ key: crypto.randomUUID(), path: place.pathname, scrollKey, returning });
  }

  useLayoutEffect(() => {
    if (!visit.returning) document.querySelector('main')?.focus({ preventScroll: true });
    return restore(visit.returning ? Number(sessionStorage.getItem(visit.scrollKey)) : 0);
  }, [visit]);
  useLayoutEffect(() => rememberScrolling(scrollKey), [scrollKey]);
  return visit.key;
}

/** Calls the listener on any of the window's events, until the returned function is called. */
function listen(events: string[], listener: () => void): () => void {
  const listening = new AbortController();
  for (const event of events) addEventListener(event, listener, { capture: true, signal: listening.signal });
  return () => listening.abort();
}

/** A scroll event waits for the next frame, so a quick click or Back can leave the page before it comes. */
function rememberScrolling(key: string): () => void {
  return listen(['scroll', 'click', 'popstate'], () => sessionStorage.setItem(key, String(scrollY)));
}

/** The browser's own restoring comes too early, when the page has not yet loaded its data. */
function restore(top: number): () => void {
  history.scrollRestoration = 'manual';
  const growth = new ResizeObserver(() => {
    scrollTo(0, top);
    if (Math.abs(scrollY - top) < 1) stop();
  });
  // A page that stays shorter than it was must not pull against the person.
  const stopListening = listen(['wheel', 'pointerdown', 'keydown'], stop);
  function stop() {
    growth.disconnect();
    stopListening();
  }
  growth.observe(document.body);
  return stop;
}
