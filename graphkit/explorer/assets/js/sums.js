// The sums of analysis/groups.py, for the figures that follow a filter. Its thresholds come with the page.

import { core } from "./data.js";

const RESOLVED_KINDS = ["accepted", "inferred", "unconfirmed"];

export function isSolved({ ending }) {
  return ending === "accepted" || ending === "inferred";
}

export function sumOf(rows, read) {
  return rows.reduce((sum, row) => sum + Number(read(row) ?? 0), 0);
}

/** Halves go to the even side, as in Python. */
export function roundedTo(value, digits) {
  if (!Number.isFinite(value)) return null;
  const scaled = value * 10 ** digits;
  return (scaled % 1 === 0.5 ? 2 * Math.round(scaled / 2) : Math.round(scaled)) / 10 ** digits;
}

export function medianOf(values) {
  const known = values.filter((value) => value != null).sort((a, b) => a - b);
  return known.length ? (known[(known.length - 1) >> 1] + known[known.length >> 1]) / 2 : null;
}

export function latestOf(days) {
  return days.reduce((latest, day) => (day > (latest ?? "") ? day : latest), null);
}

/** A comparison by the first of these values that differs, the greater first. */
export function greatestFirst(...values) {
  return (a, b) => {
    const differing = values.find((read) => read(a) !== read(b));
    return differing ? (differing(a) > differing(b) ? -1 : 1) : 0;
  };
}

/** A comparison by one value, the lesser first. */
export function leastFirst(value) {
  const descending = greatestFirst(value);
  return (a, b) => descending(b, a);
}

/** The counts and shares of rows that have a `topic`, and the `kind` of fix or answer that they count as. */
export function outcomeSums(rows) {
  const kinds = RESOLVED_KINDS.map((kind) => sumOf(rows, (row) => row.kind === kind));
  const [accepted, inferred, unconfirmed] = kinds;
  const requests = sumOf(rows, (row) => row.topic.is_request);
  return {
    topics: rows.length,
    requests,
    accepted,
    inferred,
    unconfirmed,
    unresolved: requests - accepted - inferred - unconfirmed,
    solved_share: roundedTo((accepted + inferred) / requests, 3),
    resolved_share: roundedTo((accepted + inferred + unconfirmed) / requests, 3),
  };
}

/** A function from some of these rows, each with its `day` and whether it `isRecent`, to their trend. */
export function trendAmong(all) {
  const split = (rows) => [
    sumOf(rows, (row) => row.isRecent),
    sumOf(rows, (row) => (row.day && !row.isRecent ? 1 : 0)),
  ];
  const [allRecent, allEarlier] = split(all);
  const { rising_trend, rising_topics, falling_trend } = core.rules;
  return (rows) => {
    const [recent, earlier] = split(rows);
    const trend = allEarlier ? roundedTo((recent + 1) / (earlier * (allRecent / allEarlier) + 1), 2) : null;
    const signs = {
      quiet: recent === 0,
      rising: trend >= rising_trend && recent >= rising_topics,
      falling: trend <= falling_trend,
      steady: true,
    };
    const direction = trend === null ? null : Object.keys(signs).find((name) => signs[name]);
    return { recent_topics: recent, trend, direction };
  };
}

/** The score for some answers, rounded as `rounded_score` does. */
export function creditOf(answers) {
  const credit = sumOf(answers, (answer) => answer.credit);
  return roundedTo(roundedTo(credit, 6), 2);
}
