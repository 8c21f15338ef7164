// The periods of the charts under a filter. They repeat `Calendar` of tallies.py.

import { core } from "./data.js";
import { addDays, addMonths } from "./days.js";

const CALENDAR_START = core.calendar.starts[0]; // Anything earlier is a stand-in for an unknown date.
// For each unit, the start of the period that holds a day, and of the one after a start.
const CALENDAR_UNITS = {
  day: [(day) => day, (start) => addDays(start, 1)],
  week: [(day) => addDays(day, -((new Date(day).getUTCDay() + 6) % 7)), (start) => addDays(start, 7)],
  month: [(day) => addMonths(day, 0), (start) => addMonths(start, 1)],
  quarter: [(day) => addMonths(day, -(new Date(day).getUTCMonth() % 3)), (start) => addMonths(start, 3)],
  year: [(day) => `${day.slice(0, 4)}-01-01`, (start) => addMonths(start, 12)],
};

/** The shortest periods that make a readable chart of these sorted days. */
export function calendarAround(days, now) {
  const [first, last] = [days.find((day) => day >= CALENDAR_START), days.at(-1)];
  for (const [unit, [startOf, next]] of Object.entries(first ? CALENDAR_UNITS : {})) {
    const starts = [];
    let end = startOf(first);
    for (; end <= last && starts.length < core.rules.most_periods; end = next(end)) starts.push(end);
    if (end <= last) continue;
    const shareLeft = (Date.parse(end) - Date.parse(now)) / (Date.parse(end) - Date.parse(starts.at(-1)));
    return { unit, starts, end, is_unfinished: shareLeft > core.rules.unfinished_share };
  }
  return { unit: null, starts: [], is_unfinished: false };
}

/** The number of the period that holds a day, if one does. */
export function periodOf({ starts, end }, day) {
  return day >= starts[0] && day < end ? starts.findLastIndex((start) => start <= day) : null;
}
