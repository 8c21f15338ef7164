// Days in UTC, written as 2024-06-30, so that they compare as text.

const DAY_LENGTH = 86_400_000;

export function addDays(day, days) {
  return new Date(Date.parse(day) + days * DAY_LENGTH).toISOString().slice(0, 10);
}

/** The first day of the month that is so many months later. */
export function addMonths(day, months) {
  const date = new Date(`${day.slice(0, 7)}-01`);
  date.setUTCMonth(date.getUTCMonth() + months);
  return date.toISOString().slice(0, 10);
}

export function daysBetween(first, last) {
  return (Date.parse(last) - Date.parse(first)) / DAY_LENGTH;
}

/** The first and last day of a year, a month or a day, as `--since` takes them; null for anything else. */
export function daysOf(when) {
  const first = `${when}-01-01`.slice(0, 10);
  const isDate = /^\d{4}(-\d\d){0,2}$/.test(when) && new Date(first).toJSON()?.startsWith(first);
  if (!isDate) return null;
  if (when.length === 4) return [first, `${when}-12-31`];
  return [first, when === first ? first : addDays(addMonths(first, 1), -1)];
}
