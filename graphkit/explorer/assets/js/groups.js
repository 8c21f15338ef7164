// What the views of errors, families and clusters share: all three are groups of topics.

import { ownedRows, totals } from "./data.js";
import { h } from "./dom.js";
import { count, decimal, duration, number, percent, withDays } from "./format.js";
import { personLink } from "./links.js";
import {
  kindsInWords,
  kindsOfFix,
  onlyTheTop,
  outcomeBar,
  outcomeLegend,
  resolvedList,
  trendInWords,
} from "./outcomes.js";
import { card, empty, figures } from "./widgets.js";

/** The columns after the first, for a table of groups. */
export function groupColumns() {
  return [
    { name: "Topics", value: (group) => group.topics },
    ...kindsOfFix().map(([kind, name]) => ({ name, value: (group) => group[kind], style: "minor" })),
    { name: "No fix or answer", value: (group) => group.unresolved, hint: "Of its requests" },
    {
      name: "Resolved",
      value: (group) => group.resolved_share,
      cell: (group) => outcomeBar(group),
      hint: "The share of requests that are solved or answered",
      style: "minor",
    },
    totals.now && { name: "Trend", value: (group) => group.trend, cell: trendInWords, style: "minor" },
  ];
}

/** The two shares of a group's requests, or of the forum's, as figures. */
export function shareFigures(group) {
  if (!group.requests) return [];
  return [
    ["Solved", percent(group.solved_share), kindsInWords(group, kindsOfFix().slice(0, -1))],
    ["Solved or answered", percent(group.resolved_share), `with ${number(group.unconfirmed)} unconfirmed`],
  ];
}

export function groupFigures(group) {
  const hours = group.median_hours_to_solution;
  return figures(
    ["Topics", number(group.topics), count(group.requests, "request")],
    ...shareFigures(group),
    group.requests > 0 && [
      "No fix or answer",
      number(group.unresolved),
      `of ${count(group.requests, "request")}`,
    ],
    hours != null && ["Time to solution", duration(hours), "median"],
    group.direction && ["Trend", trendInWords(group), count(group.recent_topics, "recent topic")],
  );
}

/** The active people most likely to resolve a group's topics, each with the reason. */
export function likelySolvers(kind, id) {
  const solvers = ownedRows(`${kind}_solvers`, id);
  if (!solvers.length) {
    return empty(
      totals.people
        ? "Nobody who is still active has replied to anything like it."
        : "This dump names no authors.",
    );
  }
  const line = ({ username, reason }) => h("li", personLink(username), h("span", withDays(reason)));
  return h("ul.solvers", solvers.map(line));
}

/** The same under a heading, unless the dump names no authors. */
export function solversSection(kind, id) {
  return totals.people > 0 && [h("h3", "Who could help now"), likelySolvers(kind, id)];
}

export function resolversCard(kind, id) {
  const rows = ownedRows(`${kind}_person`, id);
  const nothing = "Nobody has resolved one of these topics for someone else.";
  const list = resolvedList(rows, personLink, { nothing, figure: (row) => decimal(row.credit, 1) });
  const rest = onlyTheTop(rows, `resolvers --${kind} ${id}`);
  return totals.people > 0 && card("Resolvers of its topics, by score", outcomeLegend(null), list, rest);
}
