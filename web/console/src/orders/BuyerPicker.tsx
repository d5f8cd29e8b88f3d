import { useState } from 'react';

import { CustomerFields, customerOf } from '../customers/CustomerFields';
import { graphql } from '../gql';
import type { OrderCreateInput } from '../gql/graphql';
import { useData } from '../kit/data';
import { Search } from '../kit/fields';
import type { Values } from '../kit/Form';
import { Await } from '../kit/states';

const matchesQuery = graphql(`
  query CustomerMatches($search: String) {
    customers(last: 5, search: $search) {
      nodes {
        id
        name
        email
        phone
      }
    }
  }
`);

interface Known {
  id: string;
  name: string;
}

export function buyerOf(form: Values): Pick<OrderCreateInput, 'customer' | 'customerId'> {
  return form.text('name') ? { customer: customerOf(form) } : { customerId: form.optional('customerId') };
}

export function BuyerPicker() {
  const [buyer, setBuyer] = useState<Known | 'new'>();
  if (!buyer) return <Matches onPick={setBuyer} />;
  return (
    <>
      {buyer === 'new' ? (
        <CustomerFields />
      ) : (
        <p>
          {buyer.name}
          <input type="hidden" name="customerId" value={buyer.id} />
        </p>
      )}
      <div className="actions">
        <button type="button" onClick={() => setBuyer(undefined)} autoFocus={buyer !== 'new'}>
          Choose someone else
        </button>
      </div>
    </>
  );
}

function Matches({ onPick }: { onPick: (buyer: Known | 'new') => void }) {
  const [search, setSearch] = useState('');
  return (
    <>
      <Search label="Find a customer" value={search} onSearch={setSearch} />
      <Await query={useData(matchesQuery, { search })}>
        {({ customers }) => (
          <div className="matches">
            {customers.nodes.map((customer) => (
              <button key={customer.id} type="button" onClick={() => onPick(customer)}>
                <span>
                  {customer.name} <small>{customer.email ?? customer.phone}</small>
                </span>
              </button>
            ))}
            <button type="button" onClick={() => onPick('new')}>
              + New customer
            </button>
          </div>
        )}
      </Await>
      <small>With no customer, it is a walk-in sale.</small>
    </>
  );
}
