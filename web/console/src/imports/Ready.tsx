import { useState } from 'react';
import { Link } from 'react-router';

import { type Send, SendForm } from '../attempts/senders';
import type { ImportResult } from '../gql/graphql';
import { count } from '../kit/formats';
import { Card, Facts } from '../kit/parts';
import { t } from '../language';
import { sumResults } from './check';
import type { Batch } from './conversion';
import type { Sheet } from './sheets';

interface ReadyProps {
  sheet: Sheet;
  result: ImportResult;
  batches: Batch[];
  onStart: () => void;
}

export function Ready({ sheet, result, batches, onStart }: ReadyProps) {
  const [sent, setSent] = useState<ImportResult[]>([]);
  // After a failure, pressing the button again goes on from the batch that failed.
  const sendAll = async (send: Send<{ result: ImportResult }, { csv: string }>) => {
    onStart();
    for (const [index, { csv }] of [...batches.entries()].slice(sent.length)) {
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
