import { DiscrepancyNotice } from '../discrepancies/Discrepancies';
import { addDays } from '../kit/calendar';
import { Page } from '../kit/parts';
import { NoPeriod, usePeriod } from '../kit/period';
import { t } from '../language';
import { useShop } from '../session/shop';
import { Sales } from './Sales';
import { LowStock, OrdersToHandle } from './Worklists';

const lengths = [7, 30, 90, 365];

export default function Overview() {
  const { can, today } = useShop();
  const { period, picker } = usePeriod(
    lengths.map((days) => ({
      name: String(days),
      label: t('Last {days} days', { days }),
      from: addDays(today(), 1 - days),
      to: today(),
    })),
    '30',
  );
  return (
    <Page title={t('Overview')} actions={can('ADMIN') && picker}>
      <DiscrepancyNotice />
      {can('ADMIN') && (period ? <Sales {...period} /> : <NoPeriod />)}
      <div className="columns">
        <OrdersToHandle title={t('Needs attention')} flag="needsAttention" empty={t('No order needs attention.')} />
        <OrdersToHandle title={t('Ready to ship')} flag="readyToShip" empty={t('Nothing is waiting to be shipped.')} />
        <OrdersToHandle title={t('Cash to collect')} flag="cashToCollect" />
        {can('ADMIN') && <LowStock />}
      </div>
    </Page>
  );
}
