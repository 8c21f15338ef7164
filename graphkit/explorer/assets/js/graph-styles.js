// How nodes and ties look. A colour is named by its CSS variable. Blue is resolved and orange is not, as elsewhere.

import { clusters, core, totals } from "./data.js";

export const LABEL_LINE = 14; // Pixels.
export const KIND_NAMES = {
  User: ["Person", "People"],
  Topic: ["Topic", "Topics"],
  Post: ["Post", "Posts"],
  Link: ["Link", "Links"],
  Error: ["Error", "Errors"],
  Family: ["Family", "Families"],
  Fix: ["Fix", "Fixes"],
  Cluster: ["Cluster", "Clusters"],
};
export const KIND_TONES = {
  User: "person",
  Topic: "share-3",
  Post: "edge",
  Link: "edge",
  Error: "error",
  Family: "share-3",
  Fix: "remedy",
  Cluster: "share-3",
};

const LINE_LETTERS = 25;
const FIX_DASHES = { accepted: false, corrected: false, inferred: [6, 5], unconfirmed: [1, 4] };
const ENDING_TONES = { open: "share-1", unanswered: "share-1", waiting: "rest", other: "rest" };

const largestCluster = new Map(); // For each set of filters.

/** The four percentages between five colours. The middle colour is the forum's own share. */
export function shareSteps() {
  const middle = Math.min(94, Math.max(6, 100 * totals.resolved_share));
  const width = Math.min(10, Math.min(middle, 100 - middle) / 3);
  return [-1.5, -0.5, 0.5, 1.5].map((offset) => Math.round(middle + offset * width));
}

export function nodeRadius({ kind, weight }, frame) {
  if (kind === "User") return 7 + Math.min(15, 1.3 * Math.log2(1 + weight));
  if (kind === "Family") return 12 + Math.min(8, Math.sqrt(weight));
  if (kind !== "Cluster") return { Topic: 8, Post: 6, Link: 7, Error: 10, Fix: 10 }[kind];
  if (!largestCluster.has(core.filters)) {
    largestCluster.set(core.filters, Math.max(1, ...[...clusters.values()].map((cluster) => cluster.topics)));
  }
  return Math.max(12, frame.radius * Math.sqrt(weight / largestCluster.get(core.filters)));
}

/** A node's `fill`, its `border` and that border's `dashes`. */
export function nodeTones({ kind, how, weight, record }) {
  if (how in FIX_DASHES)
    return { fill: how, border: "accepted", dashes: { inferred: [4, 2], unconfirmed: [1, 2] }[how] };
  if (kind === "Family" || kind === "Cluster") {
    const share = record.resolved_share ?? totals.resolved_share;
    return { fill: `share-${shareSteps().filter((step) => 100 * share >= step).length}`, border: "outline" };
  }
  if (kind === "Post" || (kind === "Topic" && !how)) return { fill: "surface", border: "edge" };
  const fill = kind === "User" && !weight ? "asker" : (ENDING_TONES[how] ?? KIND_TONES[kind]);
  return { fill, border: "outline" };
}

/** A tie's `tone`, `width` and `dashes`. Only ties that tell of a fix are blue. */
export function tieStroke({ type, how, strength, relation }) {
  const width = type === "HELPED" ? 0.8 + strength / 4 : 1.6;
  if (how in FIX_DASHES) return { tone: "tie", width, dashes: FIX_DASHES[how] };
  const isLoose = relation.titles[0] === relation.titles[1];
  return { tone: isLoose ? "faint" : "strand", width: isLoose ? 2 : 1, dashes: false };
}

/** A caption as the lines of a label. A long error leaves out the name of its exception. */
export function labelLines(node) {
  if (node.lines) return node.lines;
  const caption =
    node.kind === "Error" ? node.caption.replace(/^[\w.]+ ?(error|exception): (?=.{30})/i, "") : node.caption;
  const [gap, most] = node.kind === "Cluster" ? [" · ", 3] : [" ", 2];
  const lines = [];
  for (const part of caption.replace(/\s+/g, " ").split(gap)) {
    const isJoined = lines.length > 0 && (lines.at(-1) + gap + part).length <= LINE_LETTERS;
    lines.push(isJoined ? lines.pop() + gap + part : part);
  }
  const kept = [...lines.slice(0, most - 1), lines.slice(most - 1).join(gap)].filter(Boolean);
  node.lines = kept
    .map((line) => [...line])
    .map((letters) =>
      (letters.length > LINE_LETTERS + 1 ? [...letters.slice(0, LINE_LETTERS), "…"] : letters).join(""),
    );
  return node.lines;
}

/** The room that a node and its label need. It is reckoned without fonts, to be alike on every machine. */
export function nodeBox(node, frame) {
  const [radius, lines] = [nodeRadius(node, frame), labelLines(node)];
  const width = (line) =>
    6.3 * line.length +
    2 * (line.match(/[A-Zmw]/g)?.length ?? 0) +
    6 * (line.match(/[\u2e80-\uffff]/g)?.length ?? 0);
  const half = Math.max(radius + 8, ...lines.map((line) => width(line) / 2)) + 4;
  return { left: half, right: half, above: radius + 7, below: radius + LABEL_LINE * lines.length + 9 };
}
