import { useNavigate } from 'react-router';

import { graphql } from '../gql';
import type { StatementSummaryFragment } from '../gql/graphql';
import { capitalised } from '../kit/formats';
import { t } from '../language';
import { useShop } from '../session/shop';

graphql(`
  fragment StatementSummary on Statement {
    id
    gateway
    bank
    name
    from
    to
    status
    failureReason
    lineCount
    matched
    differing
    onlyInStatement
    onlyInLedger
    transfers
    feesBooked
    createdAt
    matchedAt
  }
`);

export type Statement = StatementSummaryFragment;

export const sourcesQuery = graphql(`
  query StatementSources {
    statementSources {
      gateway
      fetchable
    }
  }
`);
const newestQuery = graphql(`
  query NewestStatement {
    statements(first: 1) {
      nodes {
        createdAt
      }
    }
  }
`);

export const statementPath = (id: string) => `/month-end/statements/${id}`;

export const sourceName = (gateway?: string | null) => (gateway ? capitalised(gateway) : t('Bank'));

export const sourceOf = ({ gateway, bank }: Statement) => bank ?? sourceName(gateway);

export const titleOf = (statement: Statement) =>
  statement.name ?? t('{source} statement', { source: sourceOf(statement) });

export const differencesIn = (statement: Statement) =>
  statement.differing + statement.onlyInStatement + statement.onlyInLedger;

/** DONE alone would read as "all is well". */
export function verdictOn(statement: Statement): string {
  if (statement.status !== 'DONE') return statement.status;
  return differencesIn(statement) > 0 ? 'DISAGREES' : 'AGREES';
}

/** The state of a navigation to a statement that was there already. */
export const loadedBefore = 'loaded before';

/** Returns a function that sends a load or a fetch, and opens its statement. */
export function useAddStatement() {
  const { ask } = useShop();
  const navigate = useNavigate();
  return async (send: () => Promise<{ statement: { id: string; createdAt: string } }>) => {
    // The answer does not say whether the statement is new, and this device's clock may be wrong.
    const [newest] = (await ask(newestQuery, {})).statements.nodes;
    const { statement } = await send();
    const known = newest && Date.parse(statement.createdAt) <= Date.parse(newest.createdAt);
    await navigate(statementPath(statement.id), { state: known ? loadedBefore : null });
  };
}
