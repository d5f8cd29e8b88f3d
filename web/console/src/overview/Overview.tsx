import { useState } from 'react';

import { addDays } from '../kit/calendar';
import { DayField } from '../kit/fields';
import { Select } from '../kit/Form';
import { Page } from '../kit/parts';
import { Empty } from '../kit/states';
import { useShop } from '../session/shop';
import { Sales } from './Sales';
import { LowStock, OrdersToHandle } from './Worklists';

const periods = { 7: 'Last 7 days', 30: 'Last 30 days', 90: 'Last 90 days', 365: 'Last 365 days' };

export default function Overview() {
  const { can, today } = useShop();
  const [length, setLength] = useState('30');
  const [custom, setCustom] = useState({ from: addDays(today(), -29), to: today() });
  const period = length === 'custom' ? custom : { from: addDays(today(), 1 - Number(length)), to: today() };

  const picker = (
    <div className="filters">
      <Select
        label="Period"
        value={length}
        onChange={({ target }) => {
          setCustom(period);
          setLength(target.value);
        }}
      >
        {Object.entries(periods).map(([days, label]) => (
          <option key={days} value={days}>
            {label}
          </option>
        ))}
        <option value="custom">Choose the days</option>
      </Select>
      {length === 'custom' && (
        <>
          <DayField label="From" value={custom.from} onDay={(from) => setCustom({ ...custom, from })} />
          <DayField label="To" value={custom.to} onDay={(to) => setCustom({ ...custom, to })} />
        </>
      )}
    </div>
  );
  const isPeriod = period.from !== '' && period.from <= period.to;
  return (
    <Page title="Overview" actions={can('ADMIN') && picker}>
      {can('ADMIN') &&
        (isPeriod ? <Sales {...period} /> : <Empty>Choose a first day, and a last day that is not before it.</Empty>)}
      <div className="columns">
        <OrdersToHandle
          title="Needs attention"
          filter={{ needsAttention: true }}
          link="needsAttention=true"
          empty="No order needs attention."
        />
        {can('ADMIN') ? (
          <LowStock />
        ) : (
          <OrdersToHandle
            title="Ready to ship"
            filter={{ status: ['PAID'] }}
            link="status=PAID"
            empty="Every paid order has shipped."
          />
        )}
      </div>
    </Page>
  );
}
