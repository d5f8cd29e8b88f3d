import { type ReactNode, useState } from 'react';

import { graphql } from '../gql';
import { useDays, useFilter } from '../kit/address';
import { ActionButton } from '../kit/Dialog';
import { ChoiceFilter, DayFilters } from '../kit/filters';
import { Card, ExportButton, Page } from '../kit/parts';
import { namesIn, t, term } from '../language';
import { useShop } from '../session/shop';
import { Entries } from './Entries';

const choicesIn = (group: 'entity' | 'action') =>
  namesIn(group).map((name): [string, string] => [name, term(group, name)]);

/** In steps, so that no log is too long for the server's time limit. */
const verifyQuery = graphql(`
  query AuditVerify($after: Int64) {
    auditVerify(after: $after, limit: 100000) {
      valid
      entries
      head
      firstBrokenSequence
      complete
    }
  }
`);

export function AuditLog() {
  const { ask } = useShop();
  const [entityType] = useFilter('entityType');
  const [action] = useFilter('action');
  const [entityId, setEntityId] = useFilter('entityId');
  const [actorId, setActorId] = useFilter('actorId');
  const { days, instants } = useDays();
  const [verdict, setVerdict] = useState<ReactNode>();

  const verify = async (after: number | null): Promise<void> => {
    setVerdict(undefined);
    const { valid, complete, entries, head, firstBrokenSequence } = (await ask(verifyQuery, { after })).auditVerify;
    if (valid && !complete) return verify(entries);
    setVerdict(
      valid ? (
        <p role="status" className="notice">
          {t(
            'The chain is whole: {entries, number} entries, ending in {head}. Keep that hash elsewhere to notice a later rewrite.',
            { entries, head: String(head) },
          )}
        </p>
      ) : (
        <p role="alert" className="notice danger">
          {t('The chain is broken: entry {sequence} is changed or missing.', { sequence: String(firstBrokenSequence) })}
        </p>
      ),
    );
  };
  return (
    <Page
      title={t('Audit log')}
      actions={
        <>
          <ExportButton file="audit-log.jsonl" label={t('Export for an auditor')} />
          <ExportButton file="audit-log.csv" parameters={{ ...days, entityType, action, entityId, actorId }} />
          <ActionButton label={t('Verify')} onAct={() => verify(null)} />
        </>
      }
    >
      {verdict}
      <Card>
        <div className="filters">
          <ChoiceFilter label={t('Kind')} name="entityType" options={choicesIn('entity')} />
          <ChoiceFilter label={t('Action')} name="action" options={choicesIn('action')} />
          <DayFilters />
          {entityId && <button onClick={() => setEntityId('')}>{t('Show every subject')}</button>}
          {actorId && <button onClick={() => setActorId('')}>{t('Show everyone')}</button>}
        </div>
        <Entries
          filter={{
            ...instants,
            entityType: entityType || null,
            action: action || null,
            entityId: entityId || null,
            actorId: actorId || null,
          }}
        />
      </Card>
    </Page>
  );
}
