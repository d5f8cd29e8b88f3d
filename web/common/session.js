// One login for the console and GraphiQL, in all of a browser's tabs. It lives in sessionStorage
// and is passed from tab to tab, so that closing the last tab forgets its secret.

/**
 * @typedef {{ token: string, key: string, secret: string }} Session
 * @typedef {{ session: Session | null, why?: 'ended' | 'signing out' | 'still valid' }} Login
 * @typedef {{ kind: 'ask' } | { kind: 'offer' | 'change', session: Session | null }} Message
 */

const sessionKey = 'niaga:session';
/** Under this prefix GraphiQL keeps what was typed into it. */
export const editorPrefix = 'graphiql:';
const offerPatience = 150;
const signOutPatience = 10_000;

const otherTabs = new BroadcastChannel(sessionKey);
const changes = new EventTarget();

/** @type {unknown} */
const stored = JSON.parse(sessionStorage.getItem(sessionKey) ?? 'null');
/** @type {Login} */
let login = { session: /** @type {Session | null} */ (stored) };
/** @type {Session | null} */
let sessionToEnd = null;

/** @param {MessageEvent<Message>} event */
otherTabs.onmessage = ({ data }) => {
  if (data.kind === 'ask') {
    if (login.session) tell({ kind: 'offer', session: login.session });
  } else if (data.kind === 'change' || !login.session) {
    adopt({ session: data.session });
  }
};

export function currentLogin() {
  return login;
}

/** @param {() => void} listener */
export function onLoginChange(listener) {
  changes.addEventListener('change', listener);
  return () => changes.removeEventListener('change', listener);
}

/** Gives the other tabs a moment to offer their session. An offer that comes later still counts. */
export async function askOtherTabs() {
  if (login.session) return;
  tell({ kind: 'ask' });
  await new Promise((resolve) => {
    setTimeout(resolve, offerPatience);
    changes.addEventListener('change', resolve, { once: true });
  });
}

/** @param {Session} session */
export function signIn({ token, key, secret }) {
  const session = { token, key, secret };
  tell({ kind: 'change', session });
  adopt({ session });
}

/**
 * Forgets a session that the server no longer knows.
 *
 * @param {Session} session
 */
export function noteEnded(session) {
  if (session.key === login.session?.key) adopt({ session: null, why: 'ended' });
}

/** Forgets the session in every tab, and asks the server to end it. After a failure it can be called again. */
export async function signOut() {
  sessionToEnd = login.session ?? sessionToEnd;
  tell({ kind: 'change', session: null });
  adopt({ session: null, why: 'signing out' });
  if (sessionToEnd && (await endOnServer(sessionToEnd))) sessionToEnd = null;
  if (!login.session) adopt({ session: null, why: sessionToEnd ? 'still valid' : undefined });
}

export function forgetTypedQueries() {
  for (const key of Object.keys(sessionStorage)) if (key.startsWith(editorPrefix)) sessionStorage.removeItem(key);
}

/** @param {Session} session */
async function endOnServer({ token }) {
  const headers = { Authorization: `Bearer ${token}` };
  const request = fetch('/auth/logout', { method: 'POST', headers, signal: AbortSignal.timeout(signOutPatience) });
  // With 401 it had ended already.
  return request.then(({ ok, status }) => ok || status === 401).catch(() => false);
}

/** @param {Message} message */
function tell(message) {
  otherTabs.postMessage(message);
}

/** @param {Login} next */
function adopt(next) {
  login = next;
  sessionStorage.setItem(sessionKey, JSON.stringify(next.session));
  changes.dispatchEvent(new Event('change'));
  if (!next.session && next.why !== 'ended') forgetTypedQueries();
}
