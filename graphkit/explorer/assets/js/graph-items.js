// Turns a picture, as graph-stage.js describes it, into the items of vis-network's data sets.

import { nodeRadius, nodeTones, tieStroke } from "./graph-styles.js";

const MOST_LIT = 100; // Ties that stand out in a crowd.

/** Make the data sets hold a picture, and touch only what differs. In a crowd, ties fade and nodes lose their outlines. */
export function synchronize({ nodes, edges }, picture, tone, isCrowd) {
  const wanted = [
    [nodes, [...picture.places.keys()].map((node) => nodeItem(node, picture, tone, isCrowd))],
    [edges, edgeItems(picture, tone, isCrowd)],
  ];
  for (const [held, items] of wanted.toReversed()) {
    const kept = new Set(items.map(({ id }) => id));
    const gone = held.getIds().filter((id) => !kept.has(id));
    if (gone.length) held.remove(gone);
  }
  for (const [held, items] of wanted) {
    const stamped = items.map((item) => ({ ...item, stamp: JSON.stringify(item) }));
    const changed = stamped.filter(({ id, stamp }) => held.get(id)?.stamp !== stamp);
    if (changed.length) held.update(changed);
  }
}

function nodeItem(node, { places, frame, selected }, tone, isCrowd) {
  const { fill, border, dashes = false } = nodeTones(node);
  const isSelected = node === selected;
  const outline = isCrowd ? 0 : border === "outline" ? 1 : 1.5;
  return {
    id: node.number,
    key: node.key,
    ...places.get(node),
    shape: node.shape,
    size: nodeRadius(node, frame),
    color: {
      background: tone(isCrowd && fill === "surface" ? border : fill),
      border: tone(isSelected ? "ink" : border),
    },
    borderWidth: isSelected ? 3 : outline,
    shapeProperties: { borderDashes: !isSelected && dashes },
  };
}

/** Where two nodes have several ties, all but the first bend. */
function edgeItems({ ties, lit, isOnPath }, tone, isCrowd) {
  const parallel = new Map();
  return ties.map((tie) => {
    const [from, to] = [tie.from.number, tie.to.number];
    const pair = from < to ? `${from} ${to}` : `${to} ${from}`;
    const turn = parallel.get(pair) ?? 0;
    parallel.set(pair, turn + 1);
    const stroke = tieStroke(tie);
    const isLit = lit.has(tie);
    const litTone = stroke.tone === "tie" ? "accepted" : "muted";
    const isFaded = isCrowd && !(isLit && lit.size <= MOST_LIT);
    const hasArrow = stroke.tone !== "faint" && !isFaded;
    return {
      id: tie.number,
      type: tie.type,
      from,
      to,
      color: { color: tone(isLit ? litTone : stroke.tone), opacity: isFaded ? 0.3 : 1, inherit: false },
      width: isLit && isOnPath ? 3.5 : stroke.width + (isLit ? 0.6 : 0),
      dashes: stroke.dashes,
      arrows: { to: { enabled: hasArrow, scaleFactor: 0.45 } },
      smooth: turn > 0 && { enabled: true, type: "curvedCW", roundness: 0.14 * turn },
    };
  });
}
