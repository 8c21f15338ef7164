// The rows behind the page's figures, as ledger.py packs them, and those of them that pass the filters.

import { core, people, readParcel, rowsOf, topics } from "./data.js";
import { addDays } from "./days.js";
import { passes, today } from "./filters.js";

let ledgerRows;

/** Every row has its `topic`. All but `authors` and `links` have a `day` and a `kind` of fix or answer. */
export function loadLedger() {
  ledgerRows ??= readParcel("ledger").then((parcel) => {
    const [allTopics, allPeople] = [[...topics.values()], [...people.values()]];
    const joinedRows = (name, more = () => {}) => {
      let at = 0;
      return rowsOf(parcel[name]).map((row) => {
        at += row.topic;
        Object.assign(row, { topic: allTopics[at], person: allPeople[row.person] });
        return Object.assign(row, more(row));
      });
    };
    return {
      topics: allTopics.map((topic, at) => ({
        topic,
        day: topic.created_at,
        kind: topic.ending,
        recent: parcel.recent_topics[at],
      })),
      reports: joinedRows("reports", (row) => ({ kind: row.fixed_before ? null : row.topic.ending })),
      answers: joinedRows("answers"),
      authors: joinedRows("authors"),
      links: joinedRows("links"),
    };
  });
  return ledgerRows;
}

/** As in a view, a period that has ended is judged as of its last day. That decides what `isRecent`. */
export function passingRows(ledger, filters) {
  const hasEnded = filters.last < today;
  const [from, to] = hasEnded
    ? [-1, 1].map((side) => addDays(filters.last, side * core.rules.recent_days))
    : [];
  const passing = (rows) =>
    rows
      .filter((row) => passes(row.topic, filters))
      .map((row) =>
        Object.assign(row, { isRecent: hasEnded ? row.day > from && row.day <= to : row.recent }),
      );
  return {
    ...Object.fromEntries(Object.entries(ledger).map(([name, rows]) => [name, passing(rows)])),
    endedOn: hasEnded ? filters.last : null,
  };
}
