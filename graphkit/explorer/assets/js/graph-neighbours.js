// A node's neighbours by kind, and the recipes that choose a readable few of them.
// A kind of neighbour is named by its relationship and direction: "POSTED.out" are a person's posts.

import { core } from "./data.js";
import { isFilteredOut, otherEnd, tiesOf } from "./graph-store.js";

const resolvedness = (node) => ({ accepted: 3, inferred: 2, unconfirmed: 1 })[node.how] ?? 0;

/** A map from each kind's name to its `title` and its `ties`, the most telling first. */
export function neighbourKinds(node) {
  if (node.kinds && node.filters === core.filters) return node.kinds;
  Object.assign(node, { kinds: new Map(), filters: core.filters });
  const isShown = (tie) => isFilteredOut(node) || !isFilteredOut(otherEnd(tie, node));
  for (const tie of tiesOf(node).filter(isShown)) {
    const { titles, is_derived: isDerived = false } = tie.relation;
    const side = tie.from === node || titles[0] === titles[1] ? 0 : 1;
    const name = `${tie.type}.${side ? "in" : "out"}`;
    if (!node.kinds.has(name)) node.kinds.set(name, { name, title: titles[side], isDerived, ties: [] });
    if (tie.from !== tie.to) node.kinds.get(name).ties.push(tie);
  }
  const byWorth = (a, b) => {
    const [one, other] = [otherEnd(a, node), otherEnd(b, node)];
    return b.strength - a.strength || resolvedness(other) - resolvedness(one) || other.weight - one.weight;
  };
  for (const { ties } of node.kinds.values()) ties.sort(byWorth);
  return node.kinds;
}

export function tiesOfKind(node, name) {
  return neighbourKinds(node).get(name)?.ties ?? [];
}

/** The first tie of every list, then the second of every list, and so on, up to `most`. */
export function interleavedTies(lists, most) {
  const turns = lists.flatMap((ties) => ties.slice(0, most).map((tie, turn) => ({ tie, turn })));
  return turns
    .sort((a, b) => a.turn - b.turn)
    .slice(0, most)
    .map(({ tie }) => tie);
}

/** A tie and, since a post says little alone, that post's topic or, within a topic, its author. */
export function withContext(tie, node) {
  const post = otherEnd(tie, node);
  if (post.kind !== "Post") return [tie];
  const [home] = tiesOfKind(post, "IN_TOPIC.out");
  const isWithin = home.to === node || home.to === tiesOfKind(node, "IN_TOPIC.out")[0]?.to;
  return [tie, ...(isWithin ? tiesOfKind(post, "POSTED.in") : [home])];
}

// A recipe lists kinds of neighbour, each with how many to take and a recipe for those.
const BY_AUTHOR = ["POSTED.in", 1];
const ITS_FIX = [
  ["SOLVED_BY.out", 1, [BY_AUTHOR]],
  ["ANSWERED_BY.out", 1, [BY_AUTHOR]],
];
const OF_A_POST = [
  BY_AUTHOR,
  ["REPORTS.out", 1],
  ["GIVES.out", 1],
  ["LINKS_TO.out", 1],
  ["REFERENCES.out", 1],
];
const RECIPES = {
  Topic: [
    ["IN_TOPIC.in", 20, OF_A_POST],
    ["IN_FAMILY.out", 1],
    ["IN_CLUSTER.out", 1],
    ["MAY_BE_FIXED_BY.out", 1],
    ["REFERENCES.in", 1],
    ["SIMILAR_TO.out", 2],
  ],
  User: [
    ["ANSWERED.out", 7, [["IN_CLUSTER.out", 1]]],
    ["HELPED.out", 4],
    ["HELPED.in", 2],
    [
      "POSTED.out",
      3,
      [
        ["REPORTS.out", 1],
        ["LINKS_TO.out", 1],
      ],
    ],
    ["MENTIONS.in", 1],
  ],
  Error: [["REPORTS.in", 8, [["IN_TOPIC.out", 1, [...ITS_FIX, ["IN_FAMILY.out", 1]]]]]],
  Family: [
    ["FIXES.in", 3, [["GIVES.in", 1, [BY_AUTHOR, ["LINKS_TO.out", 1]]]]],
    ["IN_FAMILY.in", 1, [["IN_CLUSTER.out", 1]]],
    ["IN_FAMILY.in", 2, [["IN_TOPIC.in", 1, [BY_AUTHOR, ["REPORTS.out", 1]]]]],
    ["IN_FAMILY.in", 7],
  ],
  Cluster: [
    [
      "IN_CLUSTER.in",
      10,
      [
        ["IN_FAMILY.out", 1],
        ["ANSWERED.in", 1],
      ],
    ],
  ],
  Fix: [
    ["FIXES.out", 1],
    ["GIVES.in", 8, [BY_AUTHOR]],
  ],
  Link: [["LINKS_TO.in", 8, [BY_AUTHOR]]],
  Post: [["IN_TOPIC.out", 1], ["REPLY_TO.out", 1], ["REPLY_TO.in", 4], ...OF_A_POST],
};

/** The ties to a readable few of the nodes around one. Every kind gives its first, then its second, and so on. */
export function surroundings(node, mostNodes) {
  const [ties, reached] = [new Set(), new Set([node])];
  const recipe = RECIPES[node.kind];
  for (let turn = 0; recipe.some(([, count]) => turn < count); turn++) {
    for (const [name, count, onward] of recipe) {
      const tie = turn < count && tiesOfKind(node, name)[turn];
      const branch = tie ? branchOf(tie, node, onward) : [];
      const ends = branch.flatMap(({ from, to }) => [from, to]);
      if (ties.size > 0 && new Set([...reached, ...ends]).size > mostNodes) continue;
      for (const each of branch) ties.add(each);
      for (const end of ends) reached.add(end);
    }
  }
  return [...ties];
}

function branchOf(tie, node, recipe = []) {
  const next = otherEnd(tie, node);
  const twigs = recipe.flatMap(([name, count, onward]) =>
    tiesOfKind(next, name)
      .slice(0, count)
      .flatMap((twig) => branchOf(twig, next, onward)),
  );
  return [...withContext(tie, node), ...twigs];
}
