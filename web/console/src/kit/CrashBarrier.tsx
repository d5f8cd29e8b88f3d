import { Component, type ReactNode } from 'react';

import { t } from '../language';
import { mistake } from './failure';
import { Problem } from './states';

/** Keeps the menu on screen when a page fails, as when its script is gone after an upgrade. */
export class CrashBarrier extends Component<{ children: ReactNode }, { crashed: boolean }> {
  override state = { crashed: false };

  static getDerivedStateFromError() {
    return { crashed: true };
  }

  override render() {
    if (!this.state.crashed) return this.props.children;
    return <Problem failure={mistake(t('This page could not be shown.'))} retry={() => location.reload()} />;
  }
}
