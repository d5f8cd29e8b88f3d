import { mistake } from '../kit/failure';
import { Field, Select } from '../kit/fields';
import { t } from '../language';

const encodings = { 'utf-8': 'UTF-8', 'utf-16le': 'UTF-16', 'windows-1252': t('Windows-1252 (older Excel)') };

export const changedFile = () =>
  mistake(t('The file has changed or moved since you chose it. Choose it again.'), 'file');

export async function readText(file: File, encoding: string): Promise<string> {
  const bytes = await file.arrayBuffer().catch(() => {
    throw changedFile();
  });
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw mistake(t('The file is not text in this encoding. Choose another, or save it as CSV UTF-8.'), 'encoding');
  }
}

/** The fields whose values `readText` takes. */
export function FileFields({ onFile, workbooks }: { onFile: (file: File | undefined) => void; workbooks?: boolean }) {
  return (
    <>
      <Field
        label={workbooks ? t('CSV or XLSX file') : t('CSV file')}
        name="file"
        type="file"
        accept={`.csv,.tsv,.txt${workbooks ? ',.xlsx' : ''}`}
        // A browser reports no change when the same file is chosen again, mended.
        onClick={({ currentTarget }) => {
          currentTarget.value = '';
          onFile(undefined);
        }}
        onChange={({ target }) => onFile(target.files?.[0])}
      />
      <Select label={t('Encoding')} name="encoding" options={Object.entries(encodings)} />
    </>
  );
}

export function DecimalMarkSelect() {
  return (
    <Select
      label={t('Decimal mark')}
      name="decimalMark"
      options={[
        ['', t('As the file shows')],
        ['COMMA', t('Comma: 1.850,00')],
        ['POINT', t('Point: 1,850.00')],
      ]}
    />
  );
}

export function DateOrderSelect() {
  return (
    <Select
      label={t('Date order')}
      name="dateOrder"
      options={[
        ['', t('As the file shows')],
        ['DAY_FIRST', t('Day first: 31/01/2026')],
        ['MONTH_FIRST', t('Month first: 01/31/2026')],
      ]}
    />
  );
}
