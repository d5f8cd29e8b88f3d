import { useState } from 'react';

import { CloseButton, DialogButton } from '../kit/Dialog';
import { Check } from '../kit/fields';
import { Facts } from '../kit/parts';
import { Table } from '../kit/Table';
import { t } from '../language';
import { useShop } from '../session/shop';
import { differencesOf } from './differences';
import type { Entry } from './Entries';

export function Changes({ entry, title }: { entry: Entry; title: string }) {
  return (
    <DialogButton label={t('Changes')} title={title}>
      {(finish) => (
        <>
          <Comparison entry={entry} />
          <Facts
            facts={{
              [t('Request')]: entry.requestId && <code>{entry.requestId}</code>,
              [t('Hash')]: <code>{entry.hash}</code>,
            }}
          />
          <CloseButton onClose={finish} />
        </>
      )}
    </DialogButton>
  );
}

function Comparison({ entry }: { entry: Entry }) {
  const [all, setAll] = useState(false);
  return (
    <>
      {(entry.erasedBefore ?? entry.erasedAfter) && (
        <p className="notice">{t('Part of this entry held personal data, and has been erased.')}</p>
      )}
      <Check label={t('Show unchanged fields')} checked={all} onChange={({ target }) => setAll(target.checked)} />
      <Table
        rows={differencesOf(entry, useShop()).filter(({ changed }) => all || changed)}
        rowKey={({ path }) => path}
        empty={t('No field changed.')}
        columns={[
          { title: t('Field'), cell: ({ label }) => label },
          { title: t('Before'), cell: ({ changed, before }) => (changed ? <del>{before}</del> : before) },
          { title: t('After'), cell: ({ changed, after }) => (changed ? <ins>{after}</ins> : after) },
        ]}
      />
    </>
  );
}
