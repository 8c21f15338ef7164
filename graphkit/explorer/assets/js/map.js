// What the cluster map and the help network share: they open on the first of a long list, and offer the rest.

import { Explorer } from "./graph-explorer.js";
import { tiesAmong } from "./graph-store.js";

const MAP_BATCH = 25;

/** The element of a map, and a function that picks out the node of a `kind` with some id. */
export function networkMap(title, kind, subjectOf) {
  const explorer = new Explorer(title, subjectOf);
  return {
    element: explorer.element,
    pickOut: (id) => explorer.pointAt(id == null ? null : `${kind}:${id}`),
  };
}

/** As many ties of a type as nodes are added: each one's strongest, then the strongest of the rest. */
export function strongestTies(type, added, others = []) {
  const isAdded = new Set(added);
  const ties = tiesAmong([...others, ...added])
    .filter((tie) => tie.type === type && (isAdded.has(tie.from) || isAdded.has(tie.to)))
    .sort((a, b) => b.strength - a.strength);
  const firsts = added.map((node) => ties.find(({ from, to }) => from === node || to === node));
  return [...new Set([...firsts.filter(Boolean), ...ties])].slice(0, added.length);
}

/** The parts of a subject that bring in the rest of a list, a batch at a time. */
export function restOfList(listed, type, noun) {
  const missing = ({ places }) => listed.filter((node) => !places.has(node));
  return {
    offer: (scene) => {
      const size = Math.min(MAP_BATCH, missing(scene).length);
      return size > 0 && `+${size} ${noun[size === 1 ? 0 : 1]}`;
    },
    more: (scene) => {
      const added = missing(scene).slice(0, MAP_BATCH);
      return [strongestTies(type, added, scene.places.keys()), added];
    },
  };
}
