import type { ImportNote, ImportPreview, ImportProblem, ImportResult } from '../gql/graphql';
import type { Conversion } from './conversion';

/** What importing a batch, or a whole file, would do. */
export type Verdict = Pick<ImportPreview, 'result' | 'problems' | 'notes'>;

interface Checker {
  preview: (csv: string) => Promise<Verdict>;
  /** Gets the share of the file that is checked, from 0 to 1. */
  onProgress: (share: number) => void;
}

/** The server lists no more for one file or batch. */
export const maxProblems = 100;

/** Compares each batch with the shop, and joins the answers with what the conversion found. */
export async function checkBatches(conversion: Conversion, { preview, onProgress }: Checker): Promise<Verdict> {
  const results: ImportResult[] = [];
  const [problems, notes] = [[...conversion.problems], [...conversion.notes]];
  for (const { csv, lines } of conversion.batches) {
    onProgress(results.length / conversion.batches.length);
    const answer = await preview(csv);
    // A batch's first row is on its line 2.
    const inFile = (problem: ImportProblem) => ({ ...problem, line: lines[Math.max(problem.line - 2, 0)] ?? 1 });
    results.push(answer.result);
    problems.push(...answer.problems.map(inFile));
    notes.push(...answer.notes.map((note) => ({ ...note, first: inFile(note.first) })));
  }
  return {
    result: sumResults(results),
    problems: problems.sort((a, b) => a.line - b.line).slice(0, maxProblems),
    notes: joinNotes(notes),
  };
}

export function sumResults(results: ImportResult[]): ImportResult {
  const total = (outcome: 'created' | 'updated' | 'unchanged') =>
    results.reduce((sum, result) => sum + result[outcome], 0);
  return { created: total('created'), updated: total('updated'), unchanged: total('unchanged') };
}

export function keyOfNote({ first }: ImportNote): string {
  return JSON.stringify([first.reason ?? null, first.column]);
}

function joinNotes(notes: ImportNote[]): ImportNote[] {
  const joined = new Map<string, ImportNote>();
  for (const note of notes) {
    const earlier = joined.get(keyOfNote(note));
    joined.set(keyOfNote(note), earlier ? { ...earlier, count: earlier.count + note.count } : note);
  }
  return [...joined.values()].sort((a, b) => a.first.line - b.first.line);
}
