export interface Session {
  token: string;
  key: string;
  secret: string;
  /** The slug of the shop last chosen. */
  tenant?: string;
}

// sessionStorage, so that closing the tab forgets the secret.
const name = 'niaga:console';

export function loadSession(): Session | null {
  return JSON.parse(sessionStorage.getItem(name) ?? 'null') as Session | null;
}

export function saveSession(session: Session | null): void {
  sessionStorage.setItem(name, JSON.stringify(session));
}
