import { type ReactNode, useState } from 'react';

import { graphql } from '../gql';
import { useDays, useFilter } from '../kit/data';
import { ActionButton } from '../kit/Dialog';
import { dataOf } from '../kit/failure';
import { DayField, Search } from '../kit/fields';
import { Select } from '../kit/Form';
import { words } from '../kit/formats';
import { Card, ExportButton, Page } from '../kit/parts';
import { useShop } from '../session/shop';
import { Entries } from './Entries';

const entityTypes = [
  'order',
  'payment',
  'payment_request',
  'refund',
  'product',
  'customer',
  'project',
  'membership',
  'invitation',
  'user',
  'api_key',
  'payment_channel',
  'gateway_account',
  'webhook_endpoint',
  'webhook_delivery',
  'webhook_replay',
  'tenant',
];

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
  const { client } = useShop();
  const [entityType, setEntityType] = useFilter('entityType');
  const [action, setAction] = useFilter('action');
  const [entityId, setEntityId] = useFilter('entityId');
  const [actorId, setActorId] = useFilter('actorId');
  const { days, instants, setFrom, setTo } = useDays();
  const [verdict, setVerdict] = useState<ReactNode>();

  const verify = async (after: number | null): Promise<void> => {
    setVerdict(undefined);
    const { valid, complete, entries, head, firstBrokenSequence } = dataOf(
      await client.query(verifyQuery, { after }),
    ).auditVerify;
    if (valid && !complete) return verify(entries);
    setVerdict(
      valid ? (
        <p role="status" className="notice">
          The chain is whole: {entries.toLocaleString()} entries, ending in <code>{head}</code>. Keep that hash
          elsewhere to notice a later rewrite.
        </p>
      ) : (
        <p role="alert" className="notice danger">
          The chain is broken: entry {firstBrokenSequence} is changed or missing.
        </p>
      ),
    );
  };
  return (
    <Page
      title="Audit log"
      actions={
        <>
          <ExportButton file="audit-log.jsonl" label="Export for an auditor" />
          <ExportButton file="audit-log.csv" parameters={{ ...days, entityType, action, entityId, actorId }} />
          <ActionButton label="Verify" onAct={() => verify(null)} />
        </>
      }
    >
      {verdict}
      <Card>
        <div className="filters">
          <Select label="Kind" value={entityType} onChange={({ target }) => setEntityType(target.value)}>
            <option value="">Any</option>
            {entityTypes.map((type) => (
              <option key={type} value={type}>
                {words(type)}
              </option>
            ))}
          </Select>
          <Search label="Action" placeholder="order.created" value={action} onSearch={setAction} />
          <DayField label="From" value={days.from} onDay={setFrom} />
          <DayField label="To" value={days.to} onDay={setTo} />
          {entityId && <button onClick={() => setEntityId('')}>Show every subject</button>}
          {actorId && <button onClick={() => setActorId('')}>Show everyone</button>}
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
