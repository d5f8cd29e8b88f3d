import type { DecimalMark, ImportPartInput, ImportPreview, ImportProblem, ImportResult } from '../gql/graphql';

/** What importing a whole file would do. */
export type Verdict = Omit<ImportPreview, 'part'>;

interface Checker {
  preview: (csv: string, part: ImportPartInput | null) => Promise<ImportPreview>;
  /** Gets the share of the file that is checked, from 0 to 1. */
  onProgress: (share: number) => void;
}

/** The server lists no more for one part. */
export const maxProblems = 100;

// These keep a part, escaped as JSON, within the limits on a request's body and an answer's fields.
const maxPartLines = 5000;
const maxPartLength = 300_000;

/** Previews a file of any length in parts, and joins the answers. */
export async function checkFile(text: string, checker: Checker): Promise<Verdict> {
  const parts = await previewParts(text.split(/\r\n|\r|\n/), checker);
  return {
    result: sumResults(parts.map(({ result }) => result)),
    problems: [...parts.flatMap(({ problems }) => problems), ...repeatedKeys(parts)]
      .sort((a, b) => a.line - b.line)
      .slice(0, maxProblems),
    ignoredColumns: parts[0]?.ignoredColumns ?? [],
    batches: parts.flatMap(({ batches }) => batches),
  };
}

export function sumResults(results: ImportResult[]): ImportResult {
  const total = (outcome: 'created' | 'updated' | 'unchanged') =>
    results.reduce((sum, result) => sum + result[outcome], 0);
  return { created: total('created'), updated: total('updated'), unchanged: total('unchanged') };
}

async function previewParts(lines: string[], { preview, onProgress }: Checker): Promise<ImportPreview[]> {
  // The start goes as it is, for the server to find the header in. If more follows, its rows are checked again.
  const openingEnd = endOfPart(lines, 0);
  const opening = await preview(lines.slice(0, openingEnd).join('\n'), null);
  const { headerLine } = opening.part;
  const headerIsBad = headerLine === 0 || opening.problems.some(({ line }) => line === headerLine);
  if (headerIsBad || openingEnd === lines.length) return [opening];

  const previewRows = async (start: number, end: number, decimalMarks: DecimalMark[]) =>
    preview([lines[headerLine - 1], ...lines.slice(start, end)].join('\n'), { firstLine: start + 1, decimalMarks });

  let parts: ImportPreview[] = [];
  let marks = opening.part.decimalMarks;
  for (let start = headerLine; start < lines.length;) {
    onProgress(start / lines.length);
    let end = endOfPart(lines, start);
    let answer = await previewRows(start, end, marks);
    const { unfinishedLine } = answer.part;
    if (unfinishedLine && unfinishedLine > start + 1 && end < lines.length) {
      end = unfinishedLine - 1;
      answer = await previewRows(start, end, marks);
    }
    if (answer.part.decimalMarks.length > marks.length) {
      // A clear number anywhere in the file bears on how 1.850 is read everywhere.
      [parts, marks, start] = [[], answer.part.decimalMarks, headerLine];
    } else {
      parts.push(answer);
      start = end;
    }
  }
  return parts;
}

/** Returns the index after a part's last line. A part has at least one. */
function endOfPart(lines: string[], start: number): number {
  let length = 0;
  const candidates = lines.slice(start, start + maxPartLines);
  const over = candidates.findIndex((line) => (length += line.length + 1) > maxPartLength);
  return start + (over < 0 ? candidates.length : Math.max(over, 1));
}

function* repeatedKeys(parts: ImportPreview[]): Generator<ImportProblem> {
  const firstLines = new Map<string, number>();
  for (const { line, column, value } of parts.flatMap(({ part }) => part.keys)) {
    const first = firstLines.get(value);
    if (first) yield { line, column, message: '', reason: 'REPEATED', details: { line: first } };
    else firstLines.set(value, line);
  }
}
