import type { ReactNode } from 'react';

import { Empty } from './states';

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  kind?: 'number' | 'field' | 'buttons';
}

export interface TableProps<Row> {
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
            <th key={title} scope="col" className={kind && `${kind}-column`}>
              <span className={kind === 'buttons' ? 'unseen' : undefined}>{title}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={rowKey(row)}>
            {shown.map(({ title, cell, kind }) => (
              <td key={title} data-title={title} className={kind && `${kind}-column`}>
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
