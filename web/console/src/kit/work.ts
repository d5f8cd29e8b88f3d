import { type MouseEvent, useEffect, useRef, useState } from 'react';

import { Failure } from './failure';

export interface Work {
  busy: boolean;
  failure: Failure | undefined;
  /** Ignores a call while another is running, so that a double click acts once. */
  run: (work: () => Promise<unknown>) => void;
}

export function useWork(): Work {
  const running = useRef(false);
  const [state, setState] = useState<{ busy: boolean; failure?: Failure }>({ busy: false });
  // Released only once the outcome is on screen, by when a form that has done its work is gone.
  useEffect(() => {
    running.current = state.busy;
  }, [state]);
  const run: Work['run'] = (work) => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    void work().then(
      () => setState({ busy: false }),
      (error: unknown) => setState({ busy: false, failure: Failure.from(error) }),
    );
  };
  return { busy: state.busy, failure: state.failure, run };
}

/** The first click's work can be over before the second click lands. */
export function isRepeatClick(event: MouseEvent): boolean {
  return event.detail > 1;
}
