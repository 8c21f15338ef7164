// What a drawing shows: its opening, and then the reader's steps. The same steps always give the same scene,
// so the address need hold only those, and to undo is to drop the last.
//
// A scene has the `places` of its nodes, those that are `pinned`, the ties that were `followed` to bring them
// in, and the `path` that was last asked for. A step is a verb and its words, all of them text.

import { isInFrame } from "./graph-collisions.js";
import { arranged } from "./graph-layout.js";
import { interleavedTies, neighbourKinds, tiesOfKind, withContext } from "./graph-neighbours.js";
import { nodeKeyed, otherEnd, shortestPath, tiesAmong } from "./graph-store.js";
import { KIND_NAMES, nodeBox } from "./graph-styles.js";

export const NODE_KINDS = Object.keys(KIND_NAMES);
export const BATCH = 10;

// Drawn between all the nodes on show, these would make a hairball.
const DENSE = new Set([
  "ANSWERED",
  "HELPED",
  "SIMILAR_TO",
  "MENTIONS",
  "QUOTES",
  "IN_CLUSTER",
  "ALIKE",
  "ERROR_IN",
]);

const STEPS = {
  add: (scene, node) => grown(scene, tiesOfKind(node, "IN_TOPIC.out"), [node]),
  open: (scene, node, name, count) => {
    const batch = unopened(scene, node, name).slice(0, Number(count));
    return grown(
      scene,
      batch.flatMap((tie) => withContext(tie, node)),
    );
  },
  around: (scene, node) => {
    const kinds = kindsAround(scene, node).map(({ name }) => unopened(scene, node, name));
    return grown(
      scene,
      interleavedTies(kinds, BATCH).flatMap((tie) => withContext(tie, node)),
    );
  },
  drop: (scene, node) => without(scene, [node]),
  fold: (scene, node) => without(scene, hangingOn(scene, node)),
  pin: (scene, node, x, y) => {
    const place = { x: Number(x), y: Number(y) };
    if (!Number.isFinite(place.x + place.y)) return scene;
    return {
      ...scene,
      places: new Map(scene.places).set(node, place),
      pinned: new Set(scene.pinned).add(node),
    };
  },
  free: (scene, node) => ({ ...scene, pinned: new Set([...scene.pinned].filter((each) => each !== node)) }),
  path: (scene, start, key, ...avoided) => {
    const goal = nodeKeyed(key);
    if (!goal || goal === start) return scene;
    const ties = shortestPath(
      start,
      goal,
      NODE_KINDS.filter((kind) => avoided.includes(kind)),
    );
    return { ...grown(scene, ties ?? [], [goal]), path: { start, goal, ties } };
  },
};

/** The `first` ties and nodes of a `subject`: fewer, if their labels would not fit in the `frame`. */
export function openingScene(subject, frame) {
  const blank = { subject, frame, places: new Map(), pinned: new Set(), followed: new Set(), path: null };
  for (let nodes = frame.nodes; ; nodes = Math.floor(0.9 * nodes)) {
    const scene = grown(blank, ...subject.first({ ...frame, nodes }));
    const fits = [...scene.places].every(([node, place]) => isInFrame(place, nodeBox(node, frame), frame));
    if (fits || nodes <= frame.nodes / 2) return scene;
  }
}

/** The scene after a step. One that makes no sense here, as in an address from another page, does nothing. */
export function afterStep(before, [verb, key, ...words]) {
  const scene = { ...before, path: verb === "pin" || verb === "tidy" ? before.path : null };
  if (verb === "tidy") return tidied(scene);
  if (verb === "more" && scene.subject.more) return grown(scene, ...scene.subject.more(scene));
  const node = nodeKeyed(key);
  const isPossible = Object.hasOwn(STEPS, verb) && node && (verb === "add" || scene.places.has(node));
  const after = isPossible ? STEPS[verb](scene, node, ...words) : scene;
  const isIdle = ["open", "around", "fold"].includes(verb) && after.places.size === before.places.size;
  return after === scene || isIdle ? before : after;
}

/** Every tie between the nodes of a scene. */
export function allTies(scene) {
  const among = tiesAmong([...scene.places.keys()]);
  return among.filter((tie) => tie.from !== tie.to && (scene.subject.isMap || !tie.relation.is_derived));
}

/** The ties that are always drawn. In a reply tree, only the top is joined to the topic. */
export function mainTies(scene) {
  const ties = allTies(scene);
  const joined = ties.flatMap(({ type, from, to }) => {
    if (type === "REPLY_TO") return [from];
    return type === "SOLVED_BY" || type === "ANSWERED_BY" ? [to] : [];
  });
  const hanging = new Set(joined);
  const isMain = (tie) =>
    tie.type === "IN_TOPIC" ? !hanging.has(tie.from) : !DENSE.has(tie.type) || scene.followed.has(tie);
  return ties.filter((tie) => isMain(tie) || scene.path?.ties?.includes(tie));
}

/** The kinds of a node's neighbours that this scene can show. */
export function kindsAround(scene, node) {
  const kinds = [...neighbourKinds(node).values()].filter(({ ties }) => ties.length > 0);
  const derived = scene.subject.isMap ? kinds.filter((kind) => kind.isDerived) : [];
  return [...derived, ...kinds.filter((kind) => !kind.isDerived)];
}

/** The ties of one kind that lead from a node to those not on show. */
export function unopened(scene, node, name) {
  if (neighbourKinds(node).get(name)?.isDerived && !scene.subject.isMap) return [];
  return tiesOfKind(node, name).filter((tie) => !scene.places.has(otherEnd(tie, node)));
}

/** The nodes that only this one joins to the subject of the scene or to a pinned node. */
export function hangingOn(scene, node) {
  const next = new Map([...scene.places.keys()].map((each) => [each, []]));
  for (const { from, to } of mainTies(scene)) {
    next.get(from).push(to);
    next.get(to).push(from);
  }
  const reach = (starts) => {
    const seen = new Set(starts.filter((each) => each !== node));
    for (const each of seen) for (const other of next.get(each)) if (other !== node) seen.add(other);
    return seen;
  };
  const held = reach([...next.keys()].filter((each) => scene.pinned.has(each) || scene.subject.isCore(each)));
  return [...reach(next.get(node))].filter((each) => !held.has(each));
}

function grown(scene, ties, nodes = []) {
  const all = new Set([...nodes, ...ties.flatMap(({ from, to }) => [from, to])]);
  const added = [...all].filter((node) => !scene.places.has(node));
  const places = new Map([...scene.places, ...added.map((node) => [node, null])]);
  return laidOut({ ...scene, places, followed: new Set([...scene.followed, ...ties]) });
}

function tidied(scene) {
  const kept = ([node, place]) => [node, scene.pinned.has(node) ? place : null];
  return laidOut({ ...scene, places: new Map([...scene.places].map(kept)) });
}

function laidOut(scene) {
  return { ...scene, places: arranged(scene.places, mainTies(scene), scene.frame) };
}

function without(scene, nodes) {
  const [places, pinned] = [new Map(scene.places), new Set(scene.pinned)];
  for (const node of nodes) {
    places.delete(node);
    pinned.delete(node);
  }
  const followed = [...scene.followed].filter(({ from, to }) => places.has(from) && places.has(to));
  return { ...scene, places, pinned, followed: new Set(followed) };
}
