import { useRef, useState } from 'react';
import { Link } from 'react-router';

import type { DecimalMark, ImportPreview, ImportResult } from '../gql/graphql';
import { dataOf, Failure } from '../kit/failure';
import { Field, Form, Select, type Values } from '../kit/Form';
import { useMutate } from '../kit/mutate';
import { Card, Facts, Page } from '../kit/parts';
import { Table } from '../kit/Table';
import { useShop } from '../session/shop';
import { encodings, readText, type Sheet } from './sheets';

export function ImportPage({ sheet }: { sheet: Sheet }) {
  const { client } = useShop();
  const [file, setFile] = useState<File>();
  const [preview, setPreview] = useState<ImportPreview>();
  const edits = useRef(0);
  const forget = () => {
    edits.current++;
    setPreview(undefined);
  };

  const check = async (form: Values) => {
    if (!file) return;
    forget();
    const asked = edits.current;
    const csv = await readText(file, form.text('encoding'));
    const answer = await client.query(sheet.preview, {
      csv,
      decimalMark: form.optional('decimalMark') as DecimalMark | null,
    });
    if (answer.error && Failure.from(answer.error).code === 'REQUEST_TOO_LARGE') {
      throw new Failure({
        field: 'file',
        message: 'The file is over 2 MiB. Split it, or use "niaga import", which takes any length.',
      });
    }
    if (asked === edits.current) setPreview(dataOf(answer).preview);
  };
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
              hint="Up to 2 MiB."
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
        </Form>
      </Card>
      {preview &&
        (preview.problems.length > 0 ? <Problems preview={preview} /> : <Ready sheet={sheet} preview={preview} />)}
    </Page>
  );
}

function Problems({ preview: { problems } }: { preview: ImportPreview }) {
  return (
    <Card title="Problems">
      <p role="alert" className="notice danger">
        Nothing was imported. Mend these rows, and choose the file again.
        {problems.length === 100 && ' These are the first 100.'}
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

function Ready({ sheet, preview: { result, batches, ignoredColumns } }: { sheet: Sheet; preview: ImportPreview }) {
  const mutate = useMutate();
  const [sent, setSent] = useState<ImportResult[]>([]);
  // After a failure, pressing the button again goes on from the batch that failed.
  const send = async () => {
    for (const csv of batches.slice(sent.length)) {
      const { result } = await mutate(sheet.send, { csv });
      setSent((earlier) => [...earlier, result]);
    }
  };
  const count = (outcome: 'created' | 'updated' | 'unchanged') =>
    sent.reduce((sum, batch) => sum + batch[outcome], 0).toLocaleString();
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
          Imported: {count('created')} new, {count('updated')} changed, {count('unchanged')} unchanged.{' '}
          <Link to={`/${sheet.noun}`}>See the {sheet.noun}</Link>
        </p>
      ) : (
        <Form submit="Import" onSubmit={send}>
          {sent.length > 0 && <progress aria-label="Imported so far" value={sent.length} max={batches.length} />}
        </Form>
      )}
    </Card>
  );
}
