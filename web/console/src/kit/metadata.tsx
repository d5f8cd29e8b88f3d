import { t } from '../language';
import { TextArea } from './fields';
import { Card } from './parts';
import type { Values } from './values';

const written = (metadata: unknown) =>
  metadata === null || metadata === undefined ? '' : JSON.stringify(metadata, null, 2);

function problemOf(text: string): string {
  const numbers: number[] = [];
  try {
    JSON.parse(text.trim() || 'null', (_, value: unknown) => typeof value === 'number' && numbers.push(value));
  } catch {
    return t('This is not JSON. Check its quotation marks, commas and brackets.');
  }
  return numbers.some((number) => Math.abs(number) > Number.MAX_SAFE_INTEGER)
    ? t('A browser rounds a number as long as one of these. Change this data through the API.')
    : '';
}

/** It is checked only once it is changed, and an edit sends it only then. */
export function MetadataField({ start }: { start: unknown }) {
  return (
    <TextArea
      label={t('Metadata')}
      name="metadata"
      className="code"
      spellCheck={false}
      defaultValue={written(start)}
      hint={t('JSON for your own programs. Niaga only keeps it.')}
      onChange={({ target }) => target.setCustomValidity(problemOf(target.value))}
    />
  );
}

export const metadataIn = (form: Values): unknown => JSON.parse(form.optional('metadata') ?? 'null');

export function MetadataCard({ metadata }: { metadata: unknown }) {
  const text = written(metadata);
  return (
    text && (
      <Card title={t('Metadata')}>
        <pre>{text}</pre>
      </Card>
    )
  );
}
