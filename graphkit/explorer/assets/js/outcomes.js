// How topics ended. Accepted, confirmed and unconfirmed are always shown apart.

import { core, resolved, totals } from "./data.js";
import { h } from "./dom.js";
import { number, percent } from "./format.js";
import { command, correctedMark } from "./links.js";
import { empty, legend, listOf } from "./widgets.js";

/** For each `ending` of a topic: its outcome, how that is known, and what it means. */
export const ENDINGS = {
  accepted: ["Solved", "accepted", "A post is marked as the solution on the forum."],
  inferred: ["Solved", "confirmed", "No post is marked, but the thread says that a fix worked."],
  unconfirmed: ["Answered", "unconfirmed", "A reply gives a fix or answer. Nobody says whether it worked."],
  waiting: ["Waiting", "for the asker", "Helpers asked for details, and the asker has not given them."],
  open: ["Open", null, "There are replies, but the request still stands."],
  unanswered: ["Unanswered", null, "Nobody else replied, and the asker reports no fix."],
  other: ["Not a request", null, "An announcement, showcase or debate. It counts in no rate."],
};
const DIRECTIONS = { rising: "↗ Rising", falling: "↘ Falling", steady: "Steady", quiet: "Quiet" };

/** The three kinds of fix or answer, each with its name. A forum without solved marks has only two. */
export function kindsOfFix() {
  const kinds = [
    ["accepted", "Accepted"],
    ["inferred", "Confirmed"],
    ["unconfirmed", "Unconfirmed"],
  ];
  return kinds.slice(totals.accepted ? 0 : 1);
}

export function endingName(ending) {
  return ENDINGS[ending]
    .slice(0, 2)
    .filter(Boolean)
    .join(ending === "waiting" ? " " : ", ");
}

/** The chance that a topic's outcome is right, unless a mark or a correction states it. */
export function sureness(topic) {
  const isStated = ["marked", "corrected"].includes(topic.outcome_basis);
  return isStated || topic.outcome_confidence == null ? null : `${percent(topic.outcome_confidence)} sure`;
}

/** A topic's outcome and how it is known. Pointing at it gives the evidence. */
export function outcomeChip(topic) {
  const byCorrection = topic.outcome_basis === "corrected" && topic.ending !== "accepted";
  const name = byCorrection ? ENDINGS[topic.ending][0] : endingName(topic.ending);
  const title = [topic.outcome_evidence, sureness(topic)].filter(Boolean).join("; ") || null;
  const doubt = sureness(topic) && topic.outcome_confidence < 0.5 ? ".doubtful" : "";
  return [h(`span.chip.${topic.ending}${doubt}`, { title }, name), correctedMark(topic)];
}

export function outcomeLegend(rest = "No fix or answer") {
  return legend(...kindsOfFix(), rest && ["rest", rest]);
}

/** "3 accepted · 2 confirmed · 4 unconfirmed" */
export function kindsInWords(group, kinds = kindsOfFix()) {
  return kinds.map(([kind, name]) => `${number(group[kind])} ${name.toLowerCase()}`).join(" · ");
}

/** The parts of a bar: a group's fixes and answers, and the rest of its `requests`. */
export function segments({ accepted, inferred, unconfirmed }, requests) {
  const sizes = { accepted, inferred, unconfirmed };
  const all = Object.entries({ ...sizes, rest: requests - resolved(sizes) });
  return all.map(([style, size]) => size > 0 && h(`i.${style}`, { style: `flex:${size}` }));
}

/** A bar of a group's requests by outcome, which fills the share `length` of its track. */
export function outcomeBar(group, length = 1, requests = group.requests) {
  const words = `${kindsInWords(group)}, of ${number(requests)}`;
  const bar = h(".bar", { style: `width:${100 * length}%` }, segments(group, requests));
  return h(".track", { role: "img", "aria-label": words, title: words }, bar);
}

/** Named bars of a tally's requests, each with its number of topics. */
export function barList(rows, link, nothing, first) {
  return bars(rows, link, {
    nothing,
    first,
    size: (row) => row.requests,
    figure: (row) => number(row.topics),
  });
}

/** Named bars of fixes and answers alone, each with their number or another `figure`. */
export function resolvedList(rows, link, { nothing, first, figure = (row) => number(resolved(row)) } = {}) {
  return bars(rows, link, { nothing, first, size: resolved, figure });
}

function bars(rows, link, { nothing, first, size, figure }) {
  if (!rows.length) return empty(nothing);
  const largest = Math.max(1, ...rows.map(size));
  const line = (row) =>
    h(".tally", link(row.key), outcomeBar(row, size(row) / largest, size(row)), h("b", figure(row)));
  return listOf(rows, line, first);
}

/** Says so when a tally was cut short, with the command that gives all of it. */
export function onlyTheTop(rows, words) {
  return (
    rows.length === core.keys_of_an_owner &&
    h(
      "p.note.at-the-end",
      `These are the top ${rows.length}${core.focus ? " on this page" : ""}. `,
      command(words),
      " has the rest.",
    )
  );
}

export function trendInWords({ direction }) {
  return DIRECTIONS[direction] ?? "–";
}
