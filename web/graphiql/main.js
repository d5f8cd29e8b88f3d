// Moves the page between its two views, signed out and signed in.
import { canSign } from '../client/signature.js';
import { describeError, logOut } from './api.js';
import { identify, isRejection } from './caller.js';
import { librariesLoaded } from './editor.js';
import { forgetSession, savedSession, saveSession } from './saved-session.js';
import { hideSignIn, refuseSignIn, setUpSignIn, showSignIn } from './sign-in.js';
import { hideWorkspace, showWorkspace } from './workspace.js';

/** @import { Credentials } from './api.js' */

const messages = {
  noWebCrypto:
    'This page signs requests with WebCrypto, which browsers offer only over HTTPS or on localhost. ' +
    'Open it at such an address.',
  noLibraries:
    'GraphiQL could not be loaded. A server built without Node takes it from a CDN: ' +
    'go online, or build the server with "make build" to have it embedded.',
  sessionEnded: 'Your session has ended. Sign in again to carry on.',
  keyRejected: 'The server no longer accepts this key.',
  logoutFailed: 'This page has forgotten your session, but the server could not end it.',
};

/** @type {Credentials | undefined} */
let signedInWith;

if (!canSign()) refuseSignIn(messages.noWebCrypto);
else if (!librariesLoaded()) refuseSignIn(messages.noLibraries);
else await start();

async function start() {
  setUpSignIn(enter);
  const session = savedSession();
  if (!session) {
    showSignIn();
    return;
  }
  try {
    await enter(session);
  } catch (error) {
    if (isRejection(error)) leave(messages.sessionEnded);
    else showSignIn(describeError(error));
  }
}

/** @param {Credentials} credentials */
async function enter(credentials) {
  const caller = await identify(credentials);
  signedInWith = credentials;
  if ('token' in credentials) saveSession(credentials);
  else forgetSession();

  hideSignIn();
  showWorkspace(caller, {
    onSignOut: () => void signOut(credentials),
    onUnauthorized: () => void leaveIfRejected(credentials),
  });
}

/** @param {string} [reason] */
function leave(reason) {
  signedInWith = undefined;
  forgetSession();
  hideWorkspace();
  showSignIn(reason);
}

/** @param {Credentials} credentials */
async function signOut(credentials) {
  leave();
  try {
    if ('token' in credentials) await logOut(credentials);
  } catch {
    if (!signedInWith) showSignIn(messages.logoutFailed);
  }
}

/**
 * A 401 can also come from a typed header or a lost membership, so this asks
 * again with neither before it gives the credentials up.
 *
 * @param {Credentials} credentials
 */
async function leaveIfRejected(credentials) {
  try {
    await identify(credentials);
  } catch (error) {
    if (isRejection(error) && signedInWith === credentials) {
      leave('token' in credentials ? messages.sessionEnded : messages.keyRejected);
    }
  }
}
