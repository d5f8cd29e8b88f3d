import { DiscrepancyNotice } from '../discrepancies/Discrepancies';
import { useDays, useFilter, useSetFilters } from '../kit/address';
import { addDays } from '../kit/calendar';
import { Select } from '../kit/fields';
import { DayFilters } from '../kit/filters';
import { Page } from '../kit/parts';
import { Empty } from '../kit/states';
import { t } from '../language';
import { useShop } from '../session/shop';
import { Sales } from './Sales';
import { LowStock, OrdersToHandle } from './Worklists';

const lengths = ['7', '30', '90', '365'];

export default function Overview() {
  const { can, today } = useShop();
  const setFilters = useSetFilters();
  const [asked] = useFilter('period');
  const { days } = useDays();
  const length = asked === 'custom' || lengths.includes(asked) ? asked : '30';
  const period = length === 'custom' ? days : { from: addDays(today(), 1 - Number(length)), to: today() };

  const picker = (
    <div className="filters">
      <Select
        label={t('Period')}
        options={[
          ...lengths.map((each) => [each, t('Last {days} days', { days: each })] as const),
          ['custom', t('Choose the days')],
        ]}
        value={length}
        onChange={({ target: { value } }) =>
          setFilters({ period: value, ...(value === 'custom' ? period : { from: '', to: '' }) })
        }
      />
      {length === 'custom' && <DayFilters />}
    </div>
  );
  const isPeriod = period.from !== '' && period.from <= period.to;
  return (
    <Page title={t('Overview')} actions={can('ADMIN') && picker}>
      <DiscrepancyNotice />
      {can('ADMIN') &&
        (isPeriod ? (
          <Sales {...period} />
        ) : (
          <Empty>{t('Choose a first day, and a last day that is not before it.')}</Empty>
        ))}
      <div className="columns">
        <OrdersToHandle title={t('Needs attention')} flag="needsAttention" empty={t('No order needs attention.')} />
        <OrdersToHandle title={t('Ready to ship')} flag="readyToShip" empty={t('Nothing is waiting to be shipped.')} />
        <OrdersToHandle title={t('Cash to collect')} flag="cashToCollect" />
        {can('ADMIN') && <LowStock />}
      </div>
    </Page>
  );
}
