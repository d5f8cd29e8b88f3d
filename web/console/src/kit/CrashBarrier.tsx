import { Component, type ReactNode } from 'react';

import { Failure } from './failure';
import { Problem } from './states';

/** Keeps the menu on screen when a page fails, as when its script is gone after an upgrade. */
export class CrashBarrier extends Component<{ children: ReactNode }, { crashed: boolean }> {
  override state = { crashed: false };

  static getDerivedStateFromError() {
    return { crashed: true };
  }

  override render() {
    if (!this.state.crashed) return this.props.children;
    return (
      <Problem failure={new Failure({ message: 'This page could not be shown.' })} retry={() => location.reload()} />
    );
  }
}
