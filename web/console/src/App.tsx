import { useSyncExternalStore } from 'react';

import { currentLogin, onLoginChange } from '../../common/session.js';
import { Accept } from './session/Accept';
import { Forgot, Reset } from './session/Reset';
import { SignedIn } from './session/SignedIn';
import { SignIn } from './session/SignIn';
import { Shell } from './Shell';

export function App() {
  const { session, why } = useSyncExternalStore(onLoginChange, currentLogin);
  if (location.pathname === '/console/accept') return <Accept />;
  if (location.pathname === '/console/forgot') return <Forgot />;
  if (location.pathname === '/console/reset') return <Reset />;
  if (!session) return <SignIn why={why} />;
  return (
    <SignedIn key={session.key} session={session}>
      <Shell />
    </SignedIn>
  );
}
