import { useState } from 'react';

import { CustomerMatches } from '../customers/CustomerMatches';
import { NewCustomer } from '../customers/NewCustomer';
import { t } from '../language';
import type { Buyer } from './draft';

export function BuyerPicker({ buyer, onBuyer }: { buyer: Buyer | null; onBuyer: (buyer: Buyer | null) => void }) {
  const [justPicked, setJustPicked] = useState(false);
  const pick = ({ id, name }: Buyer) => {
    setJustPicked(true);
    onBuyer({ id, name });
  };
  if (!buyer)
    return (
      <>
        <CustomerMatches onPick={pick}>
          <NewCustomer onMade={pick} />
        </CustomerMatches>
        <small>{t('With no customer, it is a walk-in sale.')}</small>
      </>
    );
  return (
    <div className="heading">
      <p>{buyer.name}</p>
      <button type="button" onClick={() => onBuyer(null)} autoFocus={justPicked}>
        {t('Choose someone else')}
      </button>
    </div>
  );
}
