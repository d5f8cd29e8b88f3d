import { Link } from 'react-router';

import { graphql } from '../gql';
import type { AuditFilter, AuditEntriesQuery } from '../gql/graphql';
import { useData, usePaging } from '../kit/data';
import { words } from '../kit/formats';
import { Await } from '../kit/states';
import { byID, fromEnd, Pager, Table } from '../kit/Table';
import { useShop } from '../session/shop';
import { Changes } from './Changes';

const entriesQuery = graphql(`
  query AuditEntries($filter: AuditFilter!, $before: String) {
    auditLog(filter: $filter, last: 25, before: $before) {
      nodes {
        id
        sequence
        action
        entityType
        entityId
        before
        after
        actor {
          id
          label
        }
        requestId
        occurredAt
        hash
      }
      pageInfo {
        hasPreviousPage
        startCursor
      }
    }
  }
`);

export type Entry = AuditEntriesQuery['auditLog']['nodes'][number];

/** What a snapshot may hold that tells a person which entity it is. */
interface Snapshot {
  number?: number;
  name?: string;
  email?: string;
  code?: string;
  url?: string;
  status?: string;
}

function subject({ before, after, entityId }: Entry): string {
  const { number, name, email, code, url } = (after ?? before ?? {}) as Snapshot;
  return number ? `#${number}` : (name ?? email ?? code ?? url ?? entityId);
}

function happening({ action, after }: Entry): string {
  const status = (after as Snapshot | null)?.status;
  return words(status ? action.replace('status_changed', `is now ${status}`) : action);
}

/** Newest first. */
export function Entries({ filter, compact }: { filter: AuditFilter; compact?: boolean }) {
  const { time } = useShop();
  const paging = usePaging(filter);
  const filtered = (name: string, id: string) => `/audit?${name}=${encodeURIComponent(id)}`;
  return (
    <Await query={useData(entriesQuery, { filter, before: paging.after })}>
      {({ auditLog }) => (
        <>
          <Table
            rows={auditLog.nodes.toReversed()}
            rowKey={byID}
            empty="No entry matches."
            columns={[
              !compact && { title: 'Entry', cell: ({ sequence }) => sequence },
              { title: 'When', cell: ({ occurredAt }) => time(occurredAt) },
              { title: 'What', cell: happening },
              !compact && {
                title: 'Subject',
                cell: (entry) => <Link to={filtered('entityId', entry.entityId)}>{subject(entry)}</Link>,
              },
              {
                title: 'Who',
                cell: ({ actor: { id, label } }) => (id ? <Link to={filtered('actorId', id)}>{label}</Link> : label),
              },
              {
                title: 'Actions',
                kind: 'buttons',
                cell: (entry) => <Changes entry={entry} title={`${happening(entry)}: ${subject(entry)}`} />,
              },
            ]}
          />
          <Pager paging={paging} pageInfo={fromEnd(auditLog.pageInfo)} />
        </>
      )}
    </Await>
  );
}
