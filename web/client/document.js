/** The storefront's root fields that are marked `@cached`. */
export const catalogFields = ['shop', 'listings', 'listing'];

const stringsAndComments = /"""(?:\\"""|[^])*?"""|"(?:\\.|[^"\\])*"|#.*/g;

/**
 * Tells how a document of the storefront API must travel. It reads no more than it needs, and errs on the safe side:
 * one mutation among several operations is enough to sign, and a fragment at the root is not taken for the catalog.
 *
 * @param {string} document
 * @returns {'mutation' | 'catalog' | 'private'}
 */
export function kindOf(document) {
  // Arguments, variables, directives and aliases say nothing about which fields are asked for.
  const bare = document.replace(stringsAndComments, ' ').replace(/\([^()]*\)|@\w+|\b\w+\s*:/g, ' ');
  /** @type {string[]} */
  const rootFields = [];
  let [depth, definition] = [0, ''];
  for (const [token] of bare.matchAll(/[{}]|\.\.\.|\w+/g)) {
    if (token === '{') depth++;
    else if (token === '}') depth--;
    else if (depth === 0) definition ||= token;
    else if (depth === 1 && definition !== 'fragment' && token !== '__typename') rootFields.push(token);
    if (definition === 'mutation') return 'mutation';
    if (token === '}' && depth === 0) definition = '';
  }
  return rootFields.length > 0 && rootFields.every((name) => catalogFields.includes(name)) ? 'catalog' : 'private';
}
