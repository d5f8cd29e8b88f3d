import type { ReactNode } from 'react';

import { graphql } from '../gql';
import type { CustomerMatchesQuery } from '../gql/graphql';
import { useData } from '../kit/data';
import { Search } from '../kit/filters';
import { useMatches } from '../kit/matches';
import { Await } from '../kit/states';
import { t } from '../language';

const matchesQuery = graphql(`
  query CustomerMatches($search: String, $limit: Int!) {
    customers(last: $limit, search: $search) {
      nodes {
        id
        name
        email
        phone
        erasedAt
      }
      pageInfo {
        hasPreviousPage
      }
    }
  }
`);

export type Match = CustomerMatchesQuery['customers']['nodes'][number];

interface MatchesProps {
  exceptId?: string;
  onPick: (customer: Match) => void;
  /** Follows the matches. */
  children?: ReactNode;
}

export function CustomerMatches({ exceptId, onPick, children }: MatchesProps) {
  const { search, setSearch, limit, more } = useMatches();
  return (
    <>
      <Search label={t('Find a customer')} value={search} onSearch={setSearch} />
      <div className="matches">
        <Await query={useData(matchesQuery, { search, limit })}>
          {({ customers }) => (
            <>
              {customers.nodes
                .filter(({ id, erasedAt }) => id !== exceptId && !erasedAt)
                .map((customer) => (
                  <button key={customer.id} type="button" onClick={() => onPick(customer)}>
                    <span>
                      {customer.name} <small>{customer.email ?? customer.phone}</small>
                    </span>
                  </button>
                ))}
              {customers.pageInfo.hasPreviousPage && more}
            </>
          )}
        </Await>
        {children}
      </div>
    </>
  );
}
