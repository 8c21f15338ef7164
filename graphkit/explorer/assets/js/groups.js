// What the views of errors and of clusters share: both are groups of topics.

import { addressOf } from "./address.js";
import { isSolved, owned, postsOf, solvedShare, totals, unsolved } from "./data.js";
import { h, joined } from "./dom.js";
import { count, duration, number, percent } from "./format.js";
import { personLink, titleOf } from "./links.js";
import {
  barList,
  onlyTheTop,
  outcomeBar,
  outcomeLegend,
  solvedInWords,
  statusChip,
  trendInWords,
} from "./outcomes.js";
import { card, empty, figures } from "./widgets.js";

const BEST_FIXES = 3;

/** The columns after the first, for a table of groups. */
export function groupColumns() {
  const dated = totals.first != null;
  return [
    { name: "Topics", value: (group) => group.topics },
    { name: "Unsolved", value: unsolved, hint: "Topics with no accepted or inferred solution" },
    totals.accepted > 0 && { name: "Accepted", value: (group) => group.accepted, style: "minor" },
    { name: "Inferred", value: (group) => group.inferred, style: "minor" },
    { name: "Solved share", value: solvedShare, cell: (group) => outcomeBar(group), style: "minor" },
    dated && { name: "Trend", value: (group) => group.trend, cell: trendInWords, style: "minor" },
  ];
}

export function groupFigures(group) {
  return figures(
    ["Topics", number(group.topics), `${number(unsolved(group))} unsolved`],
    ["Solved", percent(solvedShare(group)), solvedInWords(group)],
    group.median_hours_to_solution != null && [
      "Time to solution",
      duration(group.median_hours_to_solution),
      "median",
    ],
    group.trend != null && ["Trend", trendInWords(group), count(group.recent_topics, "recent topic")],
  );
}

/** The people most likely to solve a group's topics, each with the reason. `kind` is "error" or "cluster". */
export function likelySolvers(kind, id) {
  const solvers = owned(`${kind}_solvers`, id);
  if (!solvers.length) {
    return empty(totals.people ? "Nobody has answered anything like it." : "This dump names no authors.");
  }
  const line = ({ username, reason }) => h("li", personLink(username), h("span", reason));
  return h("ul.solvers", solvers.map(line));
}

export function resolversCard(kind, id) {
  const rows = owned(`${kind}_person`, id);
  const answerers = [
    barList(rows, personLink, "Nobody has replied yet."),
    onlyTheTop(rows, `resolvers --${kind} ${id}`),
  ];
  return totals.people > 0 && card("Resolvers", outcomeLegend("Replied"), answerers);
}

/** The solutions that other topics link to most, and then the surest. */
export async function bestFixes(members) {
  const solved = members.filter(isSolved);
  solved.sort((a, b) => b.cited - a.cited || b.confidence - a.confidence || b.id - a.id);
  const fixes = await Promise.all(solved.slice(0, BEST_FIXES).map(fixOf));
  return fixes.length ? h("ul.list.fixes", fixes) : empty("No topic here has a solution yet.");
}

async function fixOf(topic) {
  const post = (await postsOf(topic)).find((each) => each.solution);
  const href = addressOf("threads", topic.id, { post: post?.post_number });
  const cited = topic.cited > 0 && `linked from ${count(topic.cited, "topic")}`;
  return h(
    "li",
    h("a", { href }, titleOf(topic)),
    post && h("blockquote", post.text || post.code),
    h("p.meta", statusChip(topic.status, topic.confidence), joined([personLink(post?.username), cited])),
  );
}
