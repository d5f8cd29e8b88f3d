import { useState } from 'react';

import { mistake } from '../kit/failure';
import { Select } from '../kit/fields';
import { Form } from '../kit/Form';
import { Card, Page } from '../kit/parts';
import { Problem } from '../kit/states';
import type { Values } from '../kit/values';
import { t } from '../language';
import { Columns } from './Columns';
import { DateOrderSelect, DecimalMarkSelect, FileFields } from './file';
import { Notes } from './Notes';
import { usePreview } from './preview';
import { Problems } from './Problems';
import { Ready } from './Ready';
import type { Sheet } from './sheets';

export function ImportPage({ sheet }: { sheet: Sheet }) {
  const [file, setFile] = useState<File>();
  const { reading, conversion, verdict, progress, failure, start, change, forget } = usePreview(sheet);
  // Once rows are in the shop, another choice of columns would only confuse.
  const [importing, setImporting] = useState(false);

  const check = async (form: Values) => {
    if (!file) throw mistake(t('Choose a file.'), 'file');
    const format = Object.fromEntries(
      ['encoding', 'decimalMark', 'dateOrder'].map((name) => [name, form.optional(name) ?? '']),
    );
    // Naming UTF-8 would turn bytes that are not into question marks, and hide the mistake.
    if (format.encoding === 'utf-8') delete format.encoding;
    const earlier = reading?.file === file ? reading : undefined;
    setImporting(false);
    await start({
      kind: sheet.noun,
      file,
      format: { ...format, sheet: earlier?.format.sheet ?? '' },
      map: earlier?.map ?? {},
    });
  };

  return (
    <Page title={sheet.title}>
      <Card title={t('File')}>
        <p>
          {sheet.help} {t('Nothing changes until you have seen the preview.')}
        </p>
        <Form submit={t('Preview')} onSubmit={check}>
          <div className="fields" onChange={forget}>
            <FileFields onFile={setFile} workbooks />
            {sheet.noun !== 'customers' && <DecimalMarkSelect />}
            {sheet.noun === 'orders' && <DateOrderSelect />}
          </div>
        </Form>
        {reading && conversion && conversion.sheets.length > 1 && !importing && (
          <Select
            label={t('Sheet')}
            value={reading.format.sheet || conversion.sheet}
            options={conversion.sheets.map((name) => [name, name])}
            onChange={({ target }) =>
              change({ ...reading, format: { ...reading.format, sheet: target.value }, map: {} })
            }
          />
        )}
      </Card>
      {reading && conversion && !importing && (
        <Columns
          conversion={conversion}
          map={reading.map}
          onChoose={(column, field) => change({ ...reading, map: { ...reading.map, [column]: field } })}
        />
      )}
      {progress && <progress aria-label={t('Checked so far')} value={progress.share} />}
      {reading && failure && <Problem failure={failure} retry={() => change(reading)} />}
      {verdict && verdict.notes.length > 0 && <Notes notes={verdict.notes} />}
      {conversion &&
        verdict &&
        (verdict.problems.length > 0 ? (
          <Problems
            problems={verdict.problems}
            advice={t('Nothing was imported. Mend these rows, and choose the file again.')}
          />
        ) : (
          <Ready
            sheet={sheet}
            result={verdict.result}
            batches={conversion.batches}
            onStart={() => setImporting(true)}
          />
        ))}
    </Page>
  );
}
