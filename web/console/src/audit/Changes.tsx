import { useState } from 'react';

import { Dialog } from '../kit/Dialog';
import { Check } from '../kit/Form';
import { Facts } from '../kit/parts';
import { Table } from '../kit/Table';
import type { Entry } from './Entries';

/** Lists a snapshot's values as JSON, under paths such as "items.0.quantity". */
function flatten(value: unknown, path: string[] = []): [string, string][] {
  if (typeof value !== 'object' || value === null || (path.length > 0 && Object.keys(value).length === 0))
    return [[path.join('.'), JSON.stringify(value)]];
  return Object.entries(value).flatMap(([name, inner]) => flatten(inner, [...path, name]));
}

export function Changes({ entry, title }: { entry: Entry; title: string }) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <button onClick={() => setOpen(true)}>Changes</button>
      {open && (
        <Dialog title={title} onClose={close}>
          <div className="stack">
            <Comparison entry={entry} />
            <Facts
              facts={{ Request: entry.requestId && <code>{entry.requestId}</code>, Hash: <code>{entry.hash}</code> }}
            />
            <div className="actions end">
              <button onClick={close}>Close</button>
            </div>
          </div>
        </Dialog>
      )}
    </>
  );
}

function Comparison({ entry }: { entry: Entry }) {
  const [all, setAll] = useState(false);
  const [before, after] = [new Map(flatten(entry.before ?? {})), new Map(flatten(entry.after ?? {}))];
  const changed = (path: string) => (before.get(path) ?? 'null') !== (after.get(path) ?? 'null');
  const paths = [...new Set([...before.keys(), ...after.keys()])].filter((path) => all || changed(path));
  return (
    <>
      <div className="heading">
        <Check label="Show unchanged fields" checked={all} onChange={({ target }) => setAll(target.checked)} />
        <small>As recorded: money in minor units, times in UTC.</small>
      </div>
      <Table
        rows={paths}
        rowKey={(path) => path}
        empty="No field changed."
        columns={[
          { title: 'Field', cell: (path) => <code>{path}</code> },
          {
            title: 'Before',
            cell: (path) => <code>{changed(path) ? <del>{before.get(path)}</del> : before.get(path)}</code>,
          },
          {
            title: 'After',
            cell: (path) => <code>{changed(path) ? <ins>{after.get(path)}</ins> : after.get(path)}</code>,
          },
        ]}
      />
    </>
  );
}
