// How topics ended. Accepted and inferred solutions are always shown apart.

import { core, totals, unsolved } from "./data.js";
import { h } from "./dom.js";
import { number, percent } from "./format.js";
import { empty, legend, listOf } from "./widgets.js";

const STATUSES = { accepted: "Accepted", inferred: "Inferred", open: "Unsolved", unanswered: "No answer" };

export function statusChip(status, confidence) {
  const sureness = status === "inferred" && confidence != null && ` ${percent(confidence)}`;
  return h(`span.chip.${status}`, STATUSES[status], sureness);
}

export function outcomeLegend(rest = "Unsolved") {
  return legend(
    totals.accepted > 0 && ["accepted", "Accepted"],
    ["inferred", "Inferred"],
    rest && ["rest", rest],
  );
}

/** "3 accepted · 2 inferred". A forum without solved marks has only the second. */
export function solvedInWords({ accepted, inferred }) {
  const parts = [totals.accepted > 0 && `${number(accepted)} accepted`, `${number(inferred)} inferred`];
  return parts.filter(Boolean).join(" · ");
}

export function segments(group) {
  const sizes = { accepted: group.accepted, inferred: group.inferred, rest: unsolved(group) };
  return Object.entries(sizes).map(([style, size]) => size > 0 && h(`i.${style}`, { style: `flex:${size}` }));
}

/** A bar of a group's topics by outcome, as long as the group is against `largest`. */
export function outcomeBar(group, largest = group.topics) {
  const words = `${solvedInWords(group)}, of ${number(group.topics)}`;
  const bar = h(".bar", { style: `width:${(100 * group.topics) / largest}%` }, segments(group));
  return h(".track", { role: "img", "aria-label": words, title: words }, bar);
}

/** A tally as named bars, each with its number of topics or its own `figure`. */
export function barList(rows, link, nothing, first) {
  if (!rows.length) return empty(nothing);
  const largest = Math.max(...rows.map((row) => row.topics));
  const line = (row) =>
    h(
      ".tally",
      link(row.key),
      outcomeBar(row, largest),
      h(row.figure ? "b.long" : "b", row.figure ?? number(row.topics)),
    );
  return listOf(rows, line, first);
}

/** Says so when a tally was cut short, with the command that gives all of it. */
export function onlyTheTop(rows, command) {
  const remedy = [h("code", `graphkit ${command}`), " has the rest."];
  return (
    rows.length === core.keys_of_an_owner &&
    h("p.note.at-the-end", `These are the top ${rows.length}. `, remedy)
  );
}

export function trendInWords({ trend, recent_topics }) {
  if (trend == null) return "–";
  if (recent_topics === 0) return "Quiet";
  if (trend >= 2 && recent_topics >= 3) return "↗ Rising";
  return trend <= 0.5 ? "↘ Falling" : "Steady";
}
