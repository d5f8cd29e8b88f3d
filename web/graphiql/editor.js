// Mounts GraphiQL itself.
import { element } from './dom.js';
import { storageUntil } from './editor-storage.js';

/** @import { GraphiQLProps } from 'graphiql' */

const container = element('#editor', HTMLElement);

/** @type {import('react-dom/client').Root | undefined} */
let root;
let life = new AbortController();

// GraphiQL's dialogs add a <style>, and take its nonce from this variable.
window.__webpack_nonce__ = element('meta[name=style-nonce]', HTMLMetaElement).content;

letTabLeaveAfterEscape();

export function librariesLoaded() {
  return ['React', 'ReactDOM', 'GraphiQL', 'graphqlSse'].every((name) => name in window);
}

/**
 * Starts GraphiQL afresh: the tabs stay, but no response outlives its caller or tenant.
 *
 * @param {(closed: AbortSignal) => GraphiQLProps['fetcher']} fetcherUntil
 * @param {GraphiQLProps['defaultTabs']} defaultTabs
 * @param {string} [folder] Keeps a storefront's tabs and history apart. It ends with a slash.
 */
export function openEditor(fetcherUntil, defaultTabs, folder = '') {
  closeEditor();
  life = new AbortController();
  root = window.ReactDOM.createRoot(container);
  root.render(
    window.React.createElement(window.GraphiQL, {
      fetcher: fetcherUntil(life.signal),
      storage: storageUntil(life.signal, folder),
      shouldPersistHeaders: false,
      defaultTabs,
      defaultQuery: '# Ctrl+Space completes, and the book on the left opens the schema.\n',
    }),
  );
}

export function closeEditor() {
  life.abort();
  root?.unmount();
  root = undefined;
}

/** The editors use Tab to indent, which would trap anyone who has only a keyboard. */
function letTabLeaveAfterEscape() {
  let escaped = false;
  container.addEventListener(
    'keydown',
    (event) => {
      if (event.key === 'Tab' && escaped) event.stopPropagation();
      if (event.key !== 'Shift') escaped = event.key === 'Escape';
    },
    { capture: true },
  );
}
