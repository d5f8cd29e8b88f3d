import { t } from '../language';
import { useDays, useFilter, useSetFilters } from './address';
import type { Period } from './calendar';
import { Select } from './fields';
import { DayFilters } from './filters';
import { Empty } from './states';

interface Choice extends Period {
  /** What stands for it in the address. */
  name: string;
  label: string;
}

/** A period that lives in the address: one of the choices, or any days. It is missing while those make none. */
export function usePeriod(choices: Choice[], usual: string) {
  const setFilters = useSetFilters();
  const [asked] = useFilter('period');
  const { days } = useDays();
  const named = (wanted: string) => choices.find(({ name }) => name === wanted);
  const chosen = asked === 'custom' ? undefined : (named(asked) ?? named(usual));
  const { from, to } = chosen ?? days;
  const picker = (
    <div className="filters">
      <Select
        label={t('Period')}
        options={[...choices.map(({ name, label }) => [name, label] as const), ['custom', t('Choose the days')]]}
        value={chosen?.name ?? 'custom'}
        onChange={({ target: { value } }) =>
          setFilters({ period: value, ...(value === 'custom' ? { from, to } : { from: '', to: '' }) })
        }
      />
      {!chosen && <DayFilters />}
    </div>
  );
  return { period: from !== '' && from <= to ? { from, to } : undefined, picker };
}

export function NoPeriod() {
  return <Empty>{t('Choose a first day, and a last day that is not before it.')}</Empty>;
}
