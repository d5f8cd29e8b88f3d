import { type Formats, showValue } from '../kit/formats';
import { term } from '../language';

/** One value of an entity, before and after a change, in the reader's words. */
export interface Difference {
  /** Such as "items.0.quantity". */
  path: string;
  label: string;
  before: string;
  after: string;
  changed: boolean;
}

/** Lists a snapshot's values by path. A list of plain values counts as one, and so does the caller's own data. */
function flatten(value: unknown, path: string[] = []): [string, unknown][] {
  const isObject = (each: unknown): each is object => typeof each === 'object' && each !== null;
  if (!isObject(value) || path[0] === 'metadata' || (Array.isArray(value) && !value.some(isObject)))
    return [[path.join('.'), value]];
  return Object.entries(value).flatMap(([name, inner]) => flatten(inner, [...path, name]));
}

/** An empty list counts as nothing, or the first picture would also show as a change of the list from “–” to “–”. */
const comparable = (value: unknown) =>
  JSON.stringify(Array.isArray(value) && value.length === 0 ? null : (value ?? null));

export function differencesOf(entry: { before?: unknown; after?: unknown }, formats: Formats): Difference[] {
  const [before, after] = [new Map(flatten(entry.before ?? {})), new Map(flatten(entry.after ?? {}))];
  const paths = new Set([...before.keys(), ...after.keys()]);
  paths.delete('updatedAt'); // It moves with every change, and the entry has a time of its own.
  return [...paths].map((path) => {
    const steps = path.split('.');
    const show = (value: unknown) => showValue(steps.at(-1) ?? '', value, formats);
    return {
      path,
      label: steps.map((step) => (/^\d+$/.test(step) ? Number(step) + 1 : term('field', step))).join(' › '),
      before: show(before.get(path)),
      after: show(after.get(path)),
      changed: comparable(before.get(path)) !== comparable(after.get(path)),
    };
  });
}
