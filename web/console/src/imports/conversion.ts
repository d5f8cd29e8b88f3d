import type { ImportNote, ImportProblem } from '../gql/graphql';
import { Failure, mistake, readAnswer } from '../kit/failure';
import { t } from '../language';
import type { Shop } from '../session/shop';
import { changedFile } from './file';

export interface FileColumn {
  number: number;
  title: string;
  /** Empty for a column that is not read. */
  field: string;
  sample: string;
  /** The field that an unread column may be meant for. */
  resembles: string;
}

/** Clean CSV, with the line in the file of each of its lines after the header. */
export interface Batch {
  csv: string;
  lines: number[];
}

/** What the server made of a file, without looking at the shop. */
export interface Conversion {
  sheets: string[];
  sheet: string;
  columns: FileColumn[];
  fields: string[];
  notes: ImportNote[];
  problems: ImportProblem[];
  batches: Batch[];
}

type Summary = Pick<Conversion, 'sheet' | 'fields'> & { batchCount: number } & {
  [List in 'sheets' | 'columns' | 'notes' | 'problems']: Conversion[List] | null;
};

export interface Reading {
  kind: string;
  file: File;
  /** The route's parameters, such as encoding. */
  format: Record<string, string>;
  /** The person's choice of a field, by a column's number. An empty one ignores the column. */
  map: Record<number, string>;
}

const maxFileBytes = 100 * 2 ** 20;

/** Sends the file with the session's token, since a signed request may only be small. */
export async function convert(shop: Shop, reading: Reading, signal: AbortSignal): Promise<Conversion> {
  const { kind, file, format, map } = reading;
  if (file.size > maxFileBytes) throw mistake(t('This file is over 100 MB. Cut it in two.'), 'file');
  await file
    .stream()
    .getReader()
    .read()
    .catch(() => {
      throw changedFile();
    });
  const url = new URL(shop.url(`/imports/${kind}`, format));
  for (const [number, field] of Object.entries(map)) url.searchParams.append('map', `#${number}=${field}`);
  const headers = { Authorization: `Bearer ${shop.session.token}` };
  const response = await fetch(url, { method: 'POST', headers, body: file, signal });
  if (!response.ok) throw new Failure((await readAnswer(response)).refusal ?? {});

  // Each line is JSON, and ends with a line break unless the answer was cut off.
  const [first = '{}', ...batches] = (await response.text()).split('\n').slice(0, -1);
  const summary = JSON.parse(first) as Summary;
  if (batches.length !== summary.batchCount) throw new Failure({ code: 'NETWORK' });
  return {
    ...summary,
    sheets: summary.sheets ?? [],
    columns: summary.columns ?? [],
    notes: summary.notes ?? [],
    problems: summary.problems ?? [],
    batches: batches.map((line) => JSON.parse(line) as Batch),
  };
}
