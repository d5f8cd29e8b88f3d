import { useEffect, useRef, useState } from 'react';
import { Link } from 'react-router';

import { type Send, SendForm } from '../attempts/senders';
import type { DecimalMark, ImportResult } from '../gql/graphql';
import { mistake } from '../kit/failure';
import { Form } from '../kit/Form';
import { count } from '../kit/formats';
import { Card, Facts, Page } from '../kit/parts';
import type { Values } from '../kit/values';
import { t } from '../language';
import { useShop } from '../session/shop';
import { checkFile, sumResults, type Verdict } from './check';
import { DecimalMarkSelect, FileFields, readText } from './file';
import { Problems } from './Problems';
import type { Sheet } from './sheets';

export function ImportPage({ sheet }: { sheet: Sheet }) {
  const { ask } = useShop();
  const [file, setFile] = useState<File>();
  const [preview, setPreview] = useState<Verdict>();
  const [checked, setChecked] = useState<number>();
  const running = useRef<AbortController>();
  const forget = () => {
    running.current?.abort();
    setPreview(undefined);
  };

  const check = async (form: Values) => {
    if (!file) throw mistake(t('Choose a file.'), 'file');
    forget();
    const { signal } = (running.current = new AbortController());
    const decimalMark = form.optional('decimalMark') as DecimalMark | null;
    try {
      const verdict = await checkFile(await readText(file, form.text('encoding')), {
        preview: async (csv, part) => {
          const answer = await ask(sheet.preview, { csv, decimalMark, part });
          signal.throwIfAborted();
          return answer.preview;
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
    <Page title={sheet.title}>
      <Card title={t('File')}>
        <p>
          {sheet.help} {t('Nothing changes until you have seen the preview.')}
        </p>
        <Form submit={t('Preview')} onSubmit={check}>
          <div className="fields" onChange={forget}>
            <FileFields onFile={setFile} />
            {sheet.noun === 'products' && <DecimalMarkSelect />}
          </div>
          {checked !== undefined && <progress aria-label={t('Checked so far')} value={checked} />}
        </Form>
      </Card>
      {preview &&
        (preview.problems.length > 0 ? (
          <Problems
            problems={preview.problems}
            advice={t('Nothing was imported. Mend these rows, and choose the file again.')}
          />
        ) : (
          <Ready sheet={sheet} preview={preview} />
        ))}
    </Page>
  );
}

function Ready({ sheet, preview: { result, batches, ignoredColumns } }: { sheet: Sheet; preview: Verdict }) {
  const [sent, setSent] = useState<ImportResult[]>([]);
  // After a failure, pressing the button again goes on from the batch that failed.
  const sendAll = async (send: Send<{ result: ImportResult }, { csv: string }>) => {
    for (const [index, csv] of [...batches.entries()].slice(sent.length)) {
      const { result } = await send({ csv }, t('Part {part} of {parts}', { part: index + 1, parts: batches.length }));
      setSent((earlier) => [...earlier, result]);
    }
  };
  const imported = sumResults(sent);
  return (
    <Card title={t('Preview')}>
      <Facts
        facts={{
          [t('New')]: count(result.created),
          [t('Changed')]: count(result.updated),
          [t('Unchanged')]: count(result.unchanged),
          [t('Ignored columns')]: ignoredColumns.join(', ') || null,
        }}
      />
      {sent.length === batches.length ? (
        <p role="status" className="notice">
          {t('Imported: {created, number} new, {updated, number} changed, {unchanged, number} unchanged.', imported)}{' '}
          <Link to={`/${sheet.noun}`}>{sheet.listLabel}</Link>
        </p>
      ) : (
        <SendForm submit={t('Import')} mutation={sheet.send} onSubmit={(_, send) => sendAll(send)}>
          {sent.length > 0 && <progress aria-label={t('Imported so far')} value={sent.length} max={batches.length} />}
        </SendForm>
      )}
    </Card>
  );
}
