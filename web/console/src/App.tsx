import { useCallback, useState } from 'react';
import { Route, Routes, useNavigate } from 'react-router';

import { Accept, SignIn } from './session/SignIn';
import { SignedIn } from './session/SignedIn';
import { loadSession, saveSession, type Session } from './session/storage';
import { Shell } from './Shell';

export function App() {
  const navigate = useNavigate();
  const [session, setSession] = useState(loadSession);
  const change = useCallback((next: Session | null) => {
    saveSession(next);
    setSession(next);
  }, []);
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
          session ? (
            <SignedIn key={session.key} session={session} onSession={change}>
              <Shell />
            </SignedIn>
          ) : (
            <SignIn onSession={change} />
          )
        }
      />
    </Routes>
  );
}
