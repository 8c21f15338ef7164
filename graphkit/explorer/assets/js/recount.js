// Counts the page's figures again for the topics that pass the filters, as reports/view.py does for a view.
// The views know nothing of it: the new figures replace the old in the records that they read.

import { calendarAround } from "./calendar.js";
import { core, filtering, topics, totals, wholeTotals } from "./data.js";
import { readFilters } from "./filters.js";
import { loadLedger, passingRows } from "./ledger.js";
import { recountedFixes } from "./recount-fixes.js";
import { groupChanges } from "./recount-groups.js";
import { peopleChanges } from "./recount-people.js";
import { tallyOf } from "./recount-tallies.js";
import { latestOf, medianOf, outcomeSums, sumOf } from "./sums.js";

const UNRESOLVED_ENDINGS = ["waiting", "open", "unanswered", "other"];
const counted = { options: "", undoing: [] };

export async function recount(given) {
  const filters = readFilters(given);
  const options = filters.options.join(" ");
  // Clearing the filters waits for the ledger too, so that it cannot overtake an earlier call.
  const ledger = (options || filtering.isOn) && (await loadLedger());
  if (options === counted.options) return;
  for (const [record, figures] of counted.undoing.splice(0)) Object.assign(record, figures);
  counted.options = options;
  if (!options) return;
  for (const [record, figures] of changesFor(passingRows(ledger, filters), options)) {
    const before = {};
    for (const name in figures) before[name] = record[name];
    counted.undoing.push([record, before]);
    Object.assign(record, figures);
  }
}

/** Pairs of a record and its new figures. */
function changesFor(rows, options) {
  const now = rows.endedOn ? `${rows.endedOn}T23:59:59.999Z` : wholeTotals.now;
  const days = rows.topics
    .map((row) => row.day)
    .filter((day) => day && day <= now)
    .sort();
  const calendar = calendarAround(days, now);
  const groups = groupChanges(rows);
  const persons = peopleChanges(rows);
  const inside = new Set(rows.topics.map((row) => row.topic));
  const howMany = (changes, name) => sumOf(changes, ([, figures]) => figures[name] > 0);
  const sums = {
    ...outcomeSums(rows.topics),
    ...Object.fromEntries(
      UNRESOLVED_ENDINGS.map((name) => [name, sumOf(rows.topics, (row) => row.kind === name)]),
    ),
    now,
    first: days[0],
    last: latestOf(days),
    posts: sumOf(rows.topics, (row) => row.topic.posts),
    corrected_topics: sumOf(rows.topics, (row) => row.topic.corrected),
    median_hours_to_solution: medianOf(rows.topics.map((row) => row.topic.hours_to_solution)),
    people: howMany(persons, "posts"),
    resolvers: howMany(persons, "rank"),
    groups: Object.fromEntries(Object.entries(groups).map(([kind, each]) => [kind, howMany(each, "topics")])),
  };
  const outside = [...topics.values()].filter((topic) => !inside.has(topic));
  return [
    ...outside.map((topic) => [topic, { filtered_out: true }]),
    ...Object.values(groups).flat(),
    ...persons,
    [totals, sums],
    [core, { calendar, filters: `${core.filters} ${options}`.trim() }],
    [core.overview, { headline: null, ...(rows.endedOn && { queue: null }) }],
    [filtering, { isOn: true, tally: tallyOf(rows, calendar), fixes: (all) => recountedFixes(all, rows) }],
  ];
}
