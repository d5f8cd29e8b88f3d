import { useEffect } from 'react';

/** When the control that has the focus goes away, gives the focus to the nearest thing around it that is left. */
export function useKeptFocus(): void {
  useEffect(() => {
    let around: HTMLElement[] = [];
    const note = (event: FocusEvent) => {
      around = event.composedPath().filter((target) => target instanceof HTMLElement);
    };
    const removals = new MutationObserver(() => {
      if (document.activeElement !== document.body || around[0]?.isConnected !== false) return;
      const left = around.find((element) => element.isConnected && element.closest('main, dialog'));
      const heir = left ?? document.querySelector('main');
      heir?.setAttribute('tabindex', '-1');
      heir?.focus({ preventScroll: true });
    });
    addEventListener('focusin', note);
    removals.observe(document.body, { childList: true, subtree: true });
    return () => {
      removeEventListener('focusin', note);
      removals.disconnect();
    };
  }, []);
}
