import { DiscrepancyNotice } from '../discrepancies/Discrepancies';
import { useFilter } from '../kit/address';
import { monthBefore, type Period } from '../kit/calendar';
import { Select } from '../kit/fields';
import { Card, ExportButton } from '../kit/parts';
import { NoPeriod, usePeriod } from '../kit/period';
import { locale, t } from '../language';
import { useShop } from '../session/shop';
import { Cash } from './Cash';
import { Closing } from './Closing';

const monthsOffered = 13;
const months = new Intl.DateTimeFormat(locale, { month: 'long', year: 'numeric', timeZone: 'UTC' });
const monthOf = ({ from }: Period) => from.slice(0, 7);

export function Books() {
  const today = useShop().today();
  const { period, picker } = usePeriod(
    Array.from({ length: monthsOffered }, (_, back) => monthBefore(today, back)).map((month) => ({
      ...month,
      name: monthOf(month),
      label: months.format(Date.parse(month.from)),
    })),
    monthOf(monthBefore(today)),
  );
  return (
    <>
      <DiscrepancyNotice />
      {picker}
      {period ? (
        <>
          <Journal {...period} />
          <Cash {...period} />
        </>
      ) : (
        <NoPeriod />
      )}
      <Closing />
    </>
  );
}

function Journal({ from, to }: Period) {
  const [asked, setBy] = useFilter('by');
  const isOpen = to > (useShop().tenant.booksClosedThrough ?? '');
  const by = asked === 'ENTRY' ? asked : 'DAY';
  return (
    <Card title={t('Journal')}>
      <p>{t('The debits and credits of the period, as a CSV file for your accountant or accounting program.')}</p>
      {isOpen && (
        <p className="notice warning">{t('Not all of these days are closed, so their figures can still change.')}</p>
      )}
      <div className="filters">
        <Select
          label={t('Detail')}
          options={[
            ['DAY', t('Totals by day')],
            ['ENTRY', t('Every transaction')],
          ]}
          value={by}
          onChange={({ target }) => setBy(target.value)}
        />
        <ExportButton
          label={t('Download the journal')}
          file="journal.csv"
          saveAs={`journal-${from}-${to}-${by.toLowerCase()}.csv`}
          parameters={{ from, to, by }}
        />
      </div>
    </Card>
  );
}
