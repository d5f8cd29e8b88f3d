import { useSearchParams } from 'react-router';

import { useShop } from '../session/shop';
import { isDay } from './calendar';

/** The name of each parameter that holds a list's page starts with this. */
export const pagePrefix = 'page';

/** Returns a function that changes filters in the address, and takes every list back to its first page. */
export function useSetFilters(): (filters: Record<string, string>) => void {
  const [, setParameters] = useSearchParams();
  return (filters) => {
    const all = { ...Object.fromEntries(new URLSearchParams(location.search)), ...filters };
    const kept = Object.entries(all).filter(([name, value]) => value && !name.startsWith(pagePrefix));
    setParameters(kept, { replace: true });
  };
}

/** A filter that lives in the address, so that it survives a reload and can be shared. */
export function useFilter(name: string): [string, (value: string) => void] {
  const [parameters] = useSearchParams();
  const setFilters = useSetFilters();
  return [parameters.get(name) ?? '', (value) => setFilters({ [name]: value })];
}

/** The filters `from` and `to`, which are days in the shop's zone. */
export function useDays() {
  const { startOf, endOf } = useShop();
  const [[first], [last]] = [useFilter('from'), useFilter('to')];
  const days = { from: isDay(first) ? first : '', to: isDay(last) ? last : '' };
  const instants = { from: days.from ? startOf(days.from) : null, to: days.to ? endOf(days.to) : null };
  return { days, instants };
}
