// Days are strings such as "2026-01-31".

const hour = 3_600_000;

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * 24 * hour).toISOString().slice(0, 10);
}

export function daysFrom(first: string, last: string): number {
  return (Date.parse(last) - Date.parse(first)) / (24 * hour) + 1;
}

/** From its first day to its last, both included. */
export interface Period {
  from: string;
  to: string;
}

/** The calendar month that lies so many months before that of a day. */
export function monthBefore(day: string, months = 1): Period {
  const date = new Date(day);
  const first = (back: number) =>
    new Date(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() - back)).toISOString().slice(0, 10);
  return { from: first(months), to: addDays(first(months - 1), -1) };
}

export interface Calendar {
  today: () => string;
  dayOf: (instant: number) => string;
  /** The first and last instants of a day in the shop's zone. */
  startOf: (day: string) => string;
  endOf: (day: string) => string;
}

export function calendarOf(timeZone: string): Calendar {
  const isoDay = new Intl.DateTimeFormat('sv', { timeZone });
  // A search, because daylight saving can skip or repeat midnight.
  const start = (day: string) => {
    let [before, within] = [Date.parse(day) - 24 * hour, Date.parse(day) + 24 * hour];
    while (within - before > 1) {
      const middle = Math.floor((before + within) / 2);
      if (isoDay.format(middle) < day) before = middle;
      else within = middle;
    }
    return within;
  };
  return {
    today: () => isoDay.format(),
    dayOf: (instant) => isoDay.format(instant),
    startOf: (day) => new Date(start(day)).toISOString(),
    endOf: (day) => new Date(start(addDays(day, 1)) - 1).toISOString(),
  };
}

/** Tells a whole day from what a date field holds while its year is being typed. */
export function isDay(text: string): boolean {
  return /^[12]\d{3}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));
}
