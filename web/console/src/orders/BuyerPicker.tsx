import { useState } from 'react';

import { NewCustomer } from '../customers/NewCustomer';
import { graphql } from '../gql';
import { useData } from '../kit/data';
import { Search } from '../kit/filters';
import { useMatches } from '../kit/matches';
import { Await } from '../kit/states';
import { t } from '../language';
import type { Buyer } from './draft';

const matchesQuery = graphql(`
  query CustomerMatches($search: String, $limit: Int!) {
    customers(last: $limit, search: $search) {
      nodes {
        id
        name
        email
        phone
      }
      pageInfo {
        hasPreviousPage
      }
    }
  }
`);

export function BuyerPicker({ buyer, onBuyer }: { buyer: Buyer | null; onBuyer: (buyer: Buyer | null) => void }) {
  const [justPicked, setJustPicked] = useState(false);
  const pick = ({ id, name }: Buyer) => {
    setJustPicked(true);
    onBuyer({ id, name });
  };
  if (!buyer) return <Matches onPick={pick} />;
  return (
    <div className="heading">
      <p>{buyer.name}</p>
      <button type="button" onClick={() => onBuyer(null)} autoFocus={justPicked}>
        {t('Choose someone else')}
      </button>
    </div>
  );
}

function Matches({ onPick }: { onPick: (buyer: Buyer) => void }) {
  const { search, setSearch, limit, more } = useMatches();
  return (
    <>
      <Search label={t('Find a customer')} value={search} onSearch={setSearch} />
      <div className="matches">
        <Await query={useData(matchesQuery, { search, limit })}>
          {({ customers }) => (
            <>
              {customers.nodes.map((customer) => (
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
        <NewCustomer onMade={onPick} />
      </div>
      <small>{t('With no customer, it is a walk-in sale.')}</small>
    </>
  );
}
