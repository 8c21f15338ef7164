// The overview's period beside the one before it.

import { currentFilters } from "./address.js";
import { core, topics, wholeTotals } from "./data.js";
import { addDays, addMonths, daysBetween } from "./days.js";
import { h } from "./dom.js";
import { passes, readFilters, today } from "./filters.js";
import { day, duration, number, percent } from "./format.js";
import { medianOf, outcomeSums, sumOf } from "./sums.js";
import { card, note } from "./widgets.js";

/** Without a start, the period is the recent days. Null unless the page covers the one before. */
export function comparisonCard() {
  if (!today || !wholeTotals.first) return null;
  const filters = readFilters(currentFilters());
  const [last] = [filters.last, today].sort();
  const first = filters.first ?? addDays(last, 1 - core.rules.recent_days);
  if (first > last) return null;
  const periods = [{ first, last }, periodBefore(first, last)];
  if (periods[1].first < wholeTotals.first.slice(0, 10)) return null;
  const [now, before] = periods.map((period) => periodFigures({ ...filters, ...period }));
  const row = (name, key, format, change) => {
    const values = [before[key], now[key]];
    const cells = [...values.map(format), values.includes(null) ? "–" : change(...values)];
    return h(
      "tr",
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", cell)),
    );
  };
  const spans = periods.toReversed().map((period) => `${day(period.first)} to ${day(period.last)}`);
  const head = h(
    "tr",
    ["Begun", ...spans, "Change"].map((name) => h("th", { scope: "col" }, name)),
  );
  const rows = [
    row("Topics", "topics", number, growth),
    row("Requests", "requests", number, growth),
    row("Solved", "solved_share", percent, inPoints),
    row("Solved or answered", "resolved_share", percent, inPoints),
    row("Unanswered", "unanswered", number, growth),
    row("Time to solution", "hours", duration, growth),
  ];
  return card(
    "Against the period before",
    null,
    h("table.compared", h("thead", head), h("tbody", rows)),
    note(
      "Newer requests have had less time to be resolved. ",
      topics.size < wholeTotals.topics &&
        "Only the topics on this page are counted, so these figures are not whole.",
    ),
  );
}

/** As many months before, if the period is whole months, and else as many days. */
function periodBefore(first, last) {
  const end = addDays(last, 1);
  const months = Math.round(daysBetween(first, end) / (365.25 / 12));
  const isMonths = first.endsWith("-01") && end.endsWith("-01");
  return {
    first: isMonths ? addMonths(first, -months) : addDays(first, -daysBetween(first, end)),
    last: addDays(first, -1),
  };
}

function periodFigures(filters) {
  const inside = [...topics.values()].filter((topic) => passes(topic, filters));
  return {
    ...outcomeSums(inside.map((topic) => ({ topic, kind: topic.ending }))),
    unanswered: sumOf(inside, (topic) => topic.ending === "unanswered"),
    hours: medianOf(inside.map((topic) => topic.hours_to_solution)),
  };
}

function signed(value, unit) {
  return value === 0 ? "same" : `${value > 0 ? "+" : "−"}${number(Math.abs(value))}${unit}`;
}

function growth(before, now) {
  return before === now || before > 0 ? signed(Math.round((100 * (now - before)) / (before || 1)), "%") : "–";
}

function inPoints(before, now) {
  const points = Number.parseInt(percent(now), 10) - Number.parseInt(percent(before), 10);
  return signed(points, Math.abs(points) === 1 ? " point" : " points");
}
