// The graph that graph_parcel.py packs. It stays in flat arrays,
// and a node or tie becomes an object only when it is asked for.

import { clusters, errors, families, filtering, people, readParcel, topics } from "./data.js";

const RECORDS = { User: people, Topic: topics, Error: errors, Family: families, Cluster: clusters };

const store = { labels: [], relations: [], nodes: new Map(), ties: new Map() };
let storeLoading;

/** Unpack the graph, once. Resolves to whether it has every post of the forum or view. */
export function loadGraph() {
  storeLoading ??= readParcel("graph").then(({ labels, relations, is_whole }) => {
    Object.assign(store, { labels, relations, size: numberConsecutively(labels, idsOfLabel) });
    indexTies(numberConsecutively(relations, (relation) => relation.sense));
    return is_whole;
  });
  return storeLoading;
}

/** Give each part the number of its `first` item, and return how many items there are. */
function numberConsecutively(parts, itemsOf) {
  return parts.reduce((first, part) => Object.assign(part, { first }).first + itemsOf(part).length, 0);
}

function summedSteps(steps, start = 0) {
  const sums = new Int32Array(steps.length);
  for (let at = 0, sum = start; at < steps.length; at++) sums[at] = sum += steps[at];
  return sums;
}

/** A post's id is its topic and its number, as in "1382.18". */
function idsOfLabel(label) {
  if (label.id_steps) label.id = Array.from(summedSteps(label.id_steps));
  label.id ??= Array.from(
    summedSteps(label.topic_steps),
    (topic, at) => `${topic}.${Number.parseInt(label.caption[at].slice(1), 10)}`,
  );
  return label.id;
}

/** Tie `t` joins `ends[2t]` to `ends[2t + 1]`. Node `n` has the ends `owned[starts[n]]` up to `starts[n + 1]`. */
function indexTies(count) {
  const [ends, starts] = [new Int32Array(2 * count), new Int32Array(store.size + 1)];
  for (const relation of store.relations) {
    for (const [side, steps] of [relation.source_steps, relation.target_steps].entries()) {
      const numbers = summedSteps(steps, labelNamed(relation.ends[side]).first);
      for (let at = 0; at < numbers.length; at++) {
        ends[2 * (relation.first + at) + side] = numbers[at];
        starts[numbers[at] + 1]++;
      }
    }
  }
  Object.assign(store, { ends, starts: summedSteps(starts), owned: new Int32Array(ends.length) });
  const free = store.starts.slice();
  for (let end = 0; end < ends.length; end++) store.owned[free[ends[end]]++] = end;
}

const labelNamed = (name) => store.labels.find((label) => label.name === name);
const partHolding = (parts, number) => parts.findLast(({ first }) => first <= number);
const endsOwnedBy = (number) => store.owned.subarray(store.starts[number], store.starts[number + 1]);

function captionAt(label, at) {
  const id = label.id[at];
  if (label.name === "User") return id.replace(/\/\d+$/, "");
  if (label.name === "Link") return id.replace(/^https?:\/\/(www\.)?/i, "");
  const record = RECORDS[label.name]?.get(id);
  return label.caption[at] ?? (record.title || record.label || record.signature || `${label.name} ${id}`);
}

/** `record` is what the page's other views know of the node, if they hold it. */
export function nodeNumbered(number) {
  if (!store.nodes.has(number)) {
    const label = partHolding(store.labels, number);
    const [at, kind] = [number - label.first, label.name];
    const id = label.id[at];
    const record = RECORDS[kind]?.get(id);
    store.nodes.set(number, {
      number,
      kind,
      id,
      key: `${kind}:${id}`,
      shape: label.shape,
      record,
      caption: captionAt(label, at),
      how: label.how?.[at],
      get weight() {
        return (filtering.isOn ? (record?.score ?? record?.topics) : null) ?? label.weight?.[at] ?? 0;
      },
    });
  }
  return store.nodes.get(number);
}

/** Whether the page's filters leave a node out. A post goes with its topic. */
export function isFilteredOut({ kind, id, record }) {
  return Boolean((kind === "Post" ? topics.get(Number.parseInt(id, 10)) : record)?.filtered_out);
}

/** The node with a key such as "Topic:42", if the page holds it. */
export function nodeKeyed(key) {
  const [, kind, id] = key?.match(/^(\w+):(.*)$/s) ?? [];
  const label = labelNamed(kind);
  if (!label) return undefined;
  label.places ??= new Map(label.id.map((each, at) => [String(each), at]));
  const at =
    label.places.get(id) ?? label.id.findIndex((each) => `${each}`.toLowerCase() === id.toLowerCase());
  return at < 0 ? undefined : nodeNumbered(label.first + at);
}

/** The nodes of a kind whose caption and id pass a test. People and groups come with the greatest first. */
export function nodesOfKind(kind, test = () => true) {
  const label = labelNamed(kind);
  const nodes = label.id.flatMap((id, at) =>
    test(captionAt(label, at), id) ? [nodeNumbered(label.first + at)] : [],
  );
  return filtering.isOn
    ? nodes.filter((node) => !isFilteredOut(node)).sort((a, b) => b.weight - a.weight)
    : nodes;
}

function tieNumbered(number) {
  if (!store.ties.has(number)) {
    const relation = partHolding(store.relations, number);
    const sense = relation.sense[number - relation.first];
    const [says, how, strength] = ["says", "how", "strength"].map((name) => relation.senses[name][sense]);
    const [from, to] = [0, 1].map((side) => nodeNumbered(store.ends[2 * number + side]));
    store.ties.set(number, { number, relation, type: relation.name, from, to, says, how, strength });
  }
  return store.ties.get(number);
}

export function tiesOf(node) {
  node.ties ??= Array.from(endsOwnedBy(node.number), (end) => tieNumbered(end >> 1));
  return node.ties;
}

/** Every tie between two of these nodes. */
export function tiesAmong(nodes) {
  const numbers = new Set(nodes.map((node) => node.number));
  const isOutward = (end) => end % 2 === 0 && numbers.has(store.ends[end + 1]);
  return nodes.flatMap((node) =>
    Array.from(endsOwnedBy(node.number).filter(isOutward), (end) => tieNumbered(end >> 1)),
  );
}

export function otherEnd(tie, node) {
  return tie.from === node ? tie.to : tie.from;
}

/** The ties of a shortest path over stored relationships, by breadth-first search; null if there is none. */
export function shortestPath(start, goal, avoidedKinds) {
  const [UNSEEN, CLOSED] = [-1, -2];
  const reachedBy = new Int32Array(store.size).fill(UNSEEN);
  for (const { first, id } of avoidedKinds.map(labelNamed)) reachedBy.fill(CLOSED, first, first + id.length);
  reachedBy[goal.number] = UNSEEN;
  reachedBy[start.number] = CLOSED;
  const storedEnds = 2 * store.relations.find((relation) => relation.is_derived).first;
  const queue = [start.number];
  for (const number of queue) {
    if (reachedBy[goal.number] !== UNSEEN) break;
    for (const end of endsOwnedBy(number)) {
      const next = store.ends[end ^ 1];
      if (end >= storedEnds || reachedBy[next] !== UNSEEN) continue;
      reachedBy[next] = end;
      queue.push(next);
    }
  }
  if (reachedBy[goal.number] === UNSEEN) return null;
  const path = [];
  for (let at = goal.number; at !== start.number; at = store.ends[reachedBy[at]]) {
    path.unshift(tieNumbered(reachedBy[at] >> 1));
  }
  return path;
}
