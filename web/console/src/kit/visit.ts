import { useLayoutEffect, useState } from 'react';
import { NavigationType, useLocation, useNavigationType } from 'react-router';

/** The state of a navigation that only turns a list's page. */
export const turningPage = 'turning a page';

/** How long a page may take to grow to its old height. */
const restoreWithin = 5000;

/**
 * Returns a key that changes when a page must start afresh, and not when a filter or a list's page changes.
 * A link leads to the top of its page. Back and reload lead to where the person was.
 */
export function useVisit(): string {
  const place = useLocation();
  const type = useNavigationType();
  const [visit, setVisit] = useState({ key: place.key, path: place.pathname, returning: true });
  const returning = type === NavigationType.Pop;
  const stays =
    !returning && place.pathname === visit.path && (type === NavigationType.Replace || place.state === turningPage);
  const [seen, setSeen] = useState(place);
  if (place !== seen) {
    setSeen(place);
    if (!stays) setVisit({ key: crypto.randomUUID(), path: place.pathname, returning });
  }

  useLayoutEffect(() => {
    const remember = () => sessionStorage.setItem(scrollKey(), String(scrollY));
    addEventListener('scroll', remember);
    const stopRestoring = restore(visit.returning ? Number(sessionStorage.getItem(scrollKey())) : 0);
    if (!visit.returning) {
      remember();
      document.querySelector('main')?.focus({ preventScroll: true });
    }
    return () => {
      removeEventListener('scroll', remember);
      stopRestoring();
    };
  }, [visit]);
  return visit.key;
}

const scrollKey = () => `niaga:scroll:${location.pathname}${location.search}`;

/** The browser's own restoring comes too early, when the page has not yet loaded its data. */
function restore(top: number): () => void {
  history.scrollRestoration = 'manual';
  const growth = new ResizeObserver(() => {
    scrollTo(0, top);
    if (Math.abs(scrollY - top) < 1) growth.disconnect();
  });
  growth.observe(document.body);
  setTimeout(() => growth.disconnect(), restoreWithin);
  return () => growth.disconnect();
}
