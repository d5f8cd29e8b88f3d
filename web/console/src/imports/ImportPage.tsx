import { useEffect, useRef, useState } from 'react';
import { Link } from 'react-router';

import type { DecimalMark, ImportResult } from '../gql/graphql';
import { dataOf } from '../kit/failure';
import { Field, Form, Select, type Values } from '../kit/Form';
import { useMutate } from '../kit/mutate';
import { Card, Facts, Page } from '../kit/parts';
import { Table } from '../kit/Table';
import { useShop } from '../session/shop';
import { checkFile, maxProblems, sumResults, type Verdict } from './check';
import { encodings, readText, type Sheet } from './sheets';

export function ImportPage({ sheet }: { sheet: Sheet }) {
  const { client } = useShop();
  const [file, setFile] = useState<File>();
  const [preview, setPreview] = useState<Verdict>();
  const [checked, setChecked] = useState<number>();
  const running = useRef<AbortController>();
  const forget = () => {
    running.current?.abort();
    setPreview(undefined);
  };

  const check = async (form: Values) => {
    if (!file) return;
    forget();
    const { signal } = (running.current = new AbortController());
    const decimalMark = form.optional('decimalMark') as DecimalMark | null;
    try {
      const verdict = await checkFile(await readText(file, form.text('encoding')), {
        preview: async (csv, part) => {
          const answer = await client.query(sheet.preview, { csv, decimalMark, part });
          signal.throwIfAborted();
          return dataOf(answer).preview;
        },
        onProgress: setChecked,
      });
      setPreview(verdict);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      setChecked(undefined);
    }
  };
  useEffect(() => () => running.current?.abort(), []);

  return (
    <Page title={`Import ${sheet.noun}`}>
      <Card title="File">
        <p>{sheet.help} Nothing changes until you have seen the preview.</p>
        <Form submit="Preview" onSubmit={check}>
          <div className="fields" onChange={forget}>
            <Field
              label="CSV file"
              name="file"
              type="file"
              accept=".csv,.tsv,.txt"
              required
              // A browser reports no change when the same file is chosen again, mended.
              onClick={({ currentTarget }) => (currentTarget.value = '')}
              onChange={({ target }) => setFile(target.files?.[0])}
            />
            <Select label="Encoding" name="encoding">
              {Object.entries(encodings).map(([name, label]) => (
                <option key={name} value={name}>
                  {label}
                </option>
              ))}
            </Select>
            {sheet.noun === 'products' && (
              <Select label="Decimal mark" name="decimalMark">
                <option value="">As the file shows</option>
                <option value="COMMA">Comma: 1.850,00</option>
                <option value="POINT">Point: 1,850.00</option>
              </Select>
            )}
          </div>
          {checked !== undefined && <progress aria-label="Checked so far" value={checked} />}
        </Form>
      </Card>
      {preview &&
        (preview.problems.length > 0 ? <Problems preview={preview} /> : <Ready sheet={sheet} preview={preview} />)}
    </Page>
  );
}

function Problems({ preview: { problems } }: { preview: Verdict }) {
  return (
    <Card title="Problems">
      <p role="alert" className="notice danger">
        Nothing was imported. Mend these rows, and choose the file again.
        {problems.length === maxProblems && ` These are the first ${maxProblems}.`}
      </p>
      <Table
        rows={problems}
        rowKey={(problem) => JSON.stringify(problem)}
        empty=""
        columns={[
          { title: 'Line', cell: ({ line }) => line },
          { title: 'Column', cell: ({ column }) => column },
          { title: 'Problem', cell: ({ message }) => message },
        ]}
      />
    </Card>
  );
}

function Ready({ sheet, preview: { result, batches, ignoredColumns } }: { sheet: Sheet; preview: Verdict }) {
  const mutate = useMutate();
  const [sent, setSent] = useState<ImportResult[]>([]);
  // After a failure, pressing the button again goes on from the batch that failed.
  const send = async () => {
    for (const csv of batches.slice(sent.length)) {
      const { result } = await mutate(sheet.send, { csv });
      setSent((earlier) => [...earlier, result]);
    }
  };
  const imported = sumResults(sent);
  return (
    <Card title="Preview">
      <Facts
        facts={{
          New: result.created.toLocaleString(),
          Changed: result.updated.toLocaleString(),
          Unchanged: result.unchanged.toLocaleString(),
          'Ignored columns': ignoredColumns.join(', ') || null,
        }}
      />
      {sent.length === batches.length ? (
        <p role="status" className="notice">
          Imported: {imported.created.toLocaleString()} new, {imported.updated.toLocaleString()} changed,{' '}
          {imported.unchanged.toLocaleString()} unchanged. <Link to={`/${sheet.noun}`}>See the {sheet.noun}</Link>
        </p>
      ) : (
        <Form submit="Import" onSubmit={send}>
          {sent.length > 0 && <progress aria-label="Imported so far" value={sent.length} max={batches.length} />}
        </Form>
      )}
    </Card>
  );
}
