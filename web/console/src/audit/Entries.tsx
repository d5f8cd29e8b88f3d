import { Link } from 'react-router';

import { graphql } from '../gql';
import type { AuditEntriesQuery, AuditFilter } from '../gql/graphql';
import type { Formats } from '../kit/formats';
import { PagedTable } from '../kit/PagedTable';
import { byID } from '../kit/Table';
import { t, term } from '../language';
import { useShop } from '../session/shop';
import { Changes } from './Changes';
import { differencesOf } from './differences';

const entriesQuery = graphql(`
  query AuditEntries($filter: AuditFilter!, $first: Int, $after: String, $last: Int, $before: String) {
    auditLog(filter: $filter, first: $first, after: $after, last: $last, before: $before) {
      nodes {
        id
        sequence
        action
        entityType
        entityId
        before
        after
        erasedBefore
        erasedAfter
        actor {
          kind
          id
          label
        }
        requestId
        occurredAt
        hash
      }
      pageInfo {
        ...Ends
      }
    }
  }
`);

export type Entry = AuditEntriesQuery['auditLog']['nodes'][number];

/** What a snapshot may hold that tells a person which entity it is. */
interface Snapshot {
  number?: number;
  name?: string;
  title?: string;
  trackingNumber?: string;
  email?: string;
  code?: string;
  url?: string;
  amount?: number;
  user?: { email: string };
}

function subject({ before, after, entityType }: Entry, { money }: Formats): string {
  const { number, name, title, trackingNumber, email, code, url, amount, user } = (after ?? before ?? {}) as Snapshot;
  if (number) return `#${number}`;
  const known = name ?? title ?? trackingNumber ?? email ?? user?.email ?? code ?? url;
  return known ?? (amount === undefined ? term('entity', entityType) : money(amount));
}

/** Says what happened, and to which fields. */
function Happening({ entry: { action, before, after } }: { entry: Entry }) {
  const shop = useShop();
  const shown = (before && after ? differencesOf({ before, after }, shop) : [])
    .filter(
      ({ path, changed }) =>
        changed && (action.endsWith('.status_changed') ? path === 'status' : !/\.|Ids?$|^description$/.test(path)),
    )
    .slice(0, 3);
  return (
    <>
      {term('action', action)}{' '}
      {shown.map((difference) => (
        <small key={difference.path} className="below">
          {difference.label}: {difference.before} → {difference.after}
        </small>
      ))}
    </>
  );
}

/** Newest first. */
export function Entries({ filter, compact }: { filter: AuditFilter; compact?: boolean }) {
  const shop = useShop();
  const filtered = (name: string, id: string) => `/audit?${name}=${encodeURIComponent(id)}`;
  return (
    <PagedTable
      query={entriesQuery}
      variables={{ filter }}
      list={({ auditLog }) => auditLog}
      reversed
      name={compact ? 'OfHistory' : ''}
      rowKey={byID}
      empty={t('No entry matches.')}
      columns={[
        !compact && { title: t('Entry'), cell: ({ sequence }) => sequence },
        { title: t('When'), cell: ({ occurredAt }) => shop.time(occurredAt) },
        { title: t('What'), cell: (entry) => <Happening entry={entry} /> },
        !compact && {
          title: t('Subject'),
          cell: (entry) => <Link to={filtered('entityId', entry.entityId)}>{subject(entry, shop)}</Link>,
        },
        {
          title: t('Who'),
          cell: ({ actor: { kind, id, label } }) => {
            const name = kind === 'SYSTEM' ? term('stored', label) : label;
            return id ? <Link to={filtered('actorId', id)}>{name}</Link> : name;
          },
        },
        {
          title: t('Actions'),
          kind: 'buttons',
          cell: (entry) => <Changes entry={entry} title={`${term('action', entry.action)}: ${subject(entry, shop)}`} />,
        },
      ]}
    />
  );
}
