import type { ReactNode } from 'react';

import type { Paging } from './data';
import { Empty } from './states';

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  kind?: 'number' | 'buttons';
}

interface TableProps<Row> {
  rows: readonly Row[];
  rowKey: (row: Row) => string;
  /** False leaves a column out. */
  columns: (Column<Row> | false)[];
  empty: string;
}

/** On a phone each row becomes a block, whose cells take their labels from data-title. */
export function Table<Row>({ rows, rowKey, columns, empty }: TableProps<Row>) {
  if (rows.length === 0) return <Empty>{empty}</Empty>;
  const shown = columns.filter((column) => column !== false);
  return (
    <table>
      <thead>
        <tr>
          {shown.map(({ title, kind }) => (
            <th key={title} scope="col" className={kind}>
              <span className={kind === 'buttons' ? 'unseen' : undefined}>{title}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={rowKey(row)}>
            {shown.map(({ title, cell, kind }) => (
              <td key={title} data-title={title} className={kind}>
                <div>{cell(row)}</div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export const byID = (row: { id: string }) => row.id;

export function Pager({
  paging,
  pageInfo,
}: {
  paging: Paging;
  pageInfo: { hasNextPage: boolean; endCursor?: string | null };
}) {
  const next = pageInfo.hasNextPage ? pageInfo.endCursor : null;
  if (!paging.back && !next) return null;
  return (
    <nav className="actions end" aria-label="Pages">
      <button disabled={!paging.back} onClick={paging.back}>
        Previous
      </button>
      <button
        disabled={!next}
        onClick={() => {
          if (next) paging.forward(next);
        }}
      >
        Next
      </button>
    </nav>
  );
}

/** Pages a list that the API gives oldest first, read with `last` and `before`, from its newest end. */
export function fromEnd({ hasPreviousPage, startCursor }: { hasPreviousPage: boolean; startCursor?: string | null }) {
  return { hasNextPage: hasPreviousPage, endCursor: startCursor };
}
