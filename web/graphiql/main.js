// Moves the page between its views: signed out, signed in, or a shop's storefront.
import { canSign } from '../client/signature.js';
import { askOtherTabs, currentLogin, noteEnded, onLoginChange, signIn, signOut } from '../common/session.js';
import { describeError } from './api.js';
import { identify, isRejection } from './caller.js';
import { librariesLoaded } from './editor.js';
import { hideSignIn, refuseSignIn, setUpSignIn, showSignIn } from './sign-in.js';
import { showStorefront } from './storefront.js';
import { hideWorkspace, showWorkspace } from './workspace.js';

/** @import { Credentials } from './api.js' */

const messages = {
  noWebCrypto:
    'This page signs requests with WebCrypto, which browsers offer only over HTTPS or on localhost. ' +
    'Open it at such an address.',
  noLibraries:
    'GraphiQL could not be loaded. A server built without Node takes it from a CDN: ' +
    'go online, or build the server with "make build" to have it embedded.',
  ended: 'Your session has ended. Sign in again to carry on.',
  keyRejected: 'The server no longer accepts this key.',
  'signing out': 'Signing out…',
  'still valid': 'This browser has forgotten your session, but the server could not be told to end it.',
};

/** @type {Credentials | undefined} */
let signedInWith;

const shop = new URLSearchParams(location.search).get('shop')?.trim().toLowerCase();

if (!canSign()) refuseSignIn(messages.noWebCrypto);
else if (!librariesLoaded()) refuseSignIn(messages.noLibraries);
else if (shop) await showStorefront(shop);
else await start();

async function start() {
  setUpSignIn(async (credentials) => {
    if ('token' in credentials) signIn(credentials);
    else enter(await identify(credentials));
  });
  await askOtherTabs();
  onLoginChange(() => void followLogin());
  await followLogin();
}

/** The login is shared with the console and with other tabs, any of which can change it. */
async function followLogin() {
  const login = currentLogin();
  if (!login.session) {
    leave(login.why && messages[login.why]);
    return;
  }
  hideWorkspace();
  try {
    const caller = await identify(login.session);
    if (login === currentLogin()) enter(caller);
  } catch (error) {
    if (isRejection(error)) noteEnded(login.session);
    else leave(describeError(error));
  }
}

/** @param {import('./caller.js').Caller} caller */
function enter(caller) {
  const { credentials } = caller;
  signedInWith = credentials;
  hideSignIn();
  showWorkspace(caller, { onSignOut: () => void signOut(), onUnauthorized: () => void leaveIfRejected(credentials) });
}

/** @param {string} [reason] */
function leave(reason) {
  signedInWith = undefined;
  hideWorkspace();
  showSignIn(reason);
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
    if (!isRejection(error) || signedInWith !== credentials) return;
    if ('token' in credentials) noteEnded(credentials);
    else leave(messages.keyRejected);
  }
}
