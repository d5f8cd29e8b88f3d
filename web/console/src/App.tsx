import { useCallback, useState } from 'react';
import { Route, Routes, useNavigate } from 'react-router';

import { Accept, SignIn } from './session/SignIn';
import { SignedIn } from './session/SignedIn';
import { loadSession, saveSession, type Session } from './session/storage';
import { Shell } from './Shell';

export function App() {
  const navigate = useNavigate();
  const [session, setSession] = useState(loadSession);
  const [ended, setEnded] = useState(false);
  const change = (next: Session | null) => {
    saveSession(next);
    setSession(next);
    setEnded(false);
  };
  const end = useCallback(() => setEnded(true), []);
  const accepted = (next: Session) => {
    change(next);
    void navigate('/', { replace: true });
  };

  return (
    <Routes>
      <Route path="accept" element={<Accept onSession={accepted} />} />
      <Route
        path="*"
        element={
          session && !ended ? (
            <SignedIn key={session.key} session={session} onSession={change} onEnded={end}>
              <Shell />
            </SignedIn>
          ) : (
            // The page's address belongs to the shop that was open.
            <SignIn ended={ended} onSession={(next) => change({ ...next, tenant: session?.tenant })} />
          )
        }
      />
    </Routes>
  );
}
