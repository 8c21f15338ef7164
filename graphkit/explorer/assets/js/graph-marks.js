// What is written on a picture, and in which order of importance.

import { labelLines, nodeRadius, nodeTones } from "./graph-styles.js";

const MOST_NOTES = 16; // More lit ties than this go without their words.

/** A mark for each node. The selected one comes first, then what is lit, then the large and well joined. */
export function marksOf({ places, ties, lit, selected, pinned, frame }) {
  const near = new Set([...lit].flatMap(({ from, to }) => [from, to]));
  const worth = new Map(
    [...places.keys()].map((node) => [node, nodeRadius(node, frame) + 1000 * near.has(node)]),
  );
  for (const end of ties.flatMap(({ from, to }) => [from, to])) worth.set(end, worth.get(end) + 1);
  if (worth.has(selected)) worth.set(selected, Number.MAX_VALUE);
  return [...worth.keys()]
    .sort((a, b) => worth.get(b) - worth.get(a))
    .map((node) => {
      const isGroup = node.kind === "Cluster" || node.kind === "Family";
      return {
        node,
        size: nodeRadius(node, frame),
        lines: labelLines(node),
        figure: isGroup && String(node.weight),
        figureTone: isGroup && /[04]$/.test(nodeTones(node).fill) ? "surface" : "ink",
        isBold: node === selected,
        isDim: near.size > 0 && !near.has(node),
        isPinned: pinned.has(node),
      };
    });
}

/** The words of the lit ties, each halfway between its marks. Ties of membership get none. */
export function notesOf({ lit }, marks) {
  if (lit.size > MOST_NOTES) return [];
  const telling = [...lit].filter(({ says }) => !["is in", "has topics in"].includes(says));
  return telling.map(({ from, to, says }) => {
    const [a, b] = [from, to].map((end) => marks.find(({ node }) => node === end));
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, text: says };
  });
}
