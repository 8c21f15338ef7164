// Where nodes stand. No physics runs: nodes that have a place keep it, and the same input gives the same places.

import { CollisionGrid } from "./graph-collisions.js";
import { nodeBox } from "./graph-styles.js";
import { untangle } from "./graph-untangle.js";

const TIE_LENGTH = 125; // Pixels.
const SWEEPS = { most: 40, least: 12, pairs: 3e6 }; // Fewer where that many pairs would be passed.
const FEW_NODES = 60; // Up to here, several layouts are tried, and the best is untangled.
const LAYOUT_ATTEMPTS = 8;

/**
 * `places`, with a place for each node that has null. Stress majorization (Gansner, Koren and North 2004)
 * proposes one, and each node then takes the nearest in which it and its label cover no other.
 */
export function arranged(places, ties, frame) {
  const nodes = [...places.keys()];
  const loose = nodes.flatMap((node, at) => (places.get(node) ? [] : [at]));
  if (!loose.length) return places;
  const index = new Map(nodes.map((node, at) => [node, at]));
  const next = nodes.map(() => []);
  for (const { from, to } of ties) {
    next[index.get(from)].push(index.get(to));
    next[index.get(to)].push(index.get(from));
  }
  const hops = loose.map((at) => hopsFrom(at, next));
  const isFresh = loose.length === nodes.length;
  const attempts = Array.from({ length: nodes.length <= FEW_NODES ? LAYOUT_ATTEMPTS : 1 }, (_, seed) =>
    relaxed(startingPoints([...places.values()], next, seed), loose, hops),
  );
  const { points } = attempts.reduce((best, each) => (each.stress < best.stress ? each : best));
  const fits = isFresh && nodes.length <= 1.5 * frame.nodes;
  const wishes = isFresh ? spreadOver(points, frame, fits) : points;

  const spots = nodes.map((node) => ({ ...nodeBox(node, frame), x: 0, y: 0, ...places.get(node) }));
  const grid = new CollisionGrid();
  for (const [at, node] of nodes.entries()) if (places.get(node)) grid.take(spots[at], spots[at]);
  for (const at of loose.toSorted((a, b) => next[b].length - next[a].length)) {
    Object.assign(spots[at], grid.nearestFree(wishes[at], spots[at], fits && frame));
    grid.take(spots[at], spots[at]);
  }
  if (nodes.length <= FEW_NODES) {
    const lines = ties.map(({ from, to }) => [spots[index.get(from)], spots[index.get(to)]]);
    untangle(
      spots,
      loose.map((at) => spots[at]),
      lines,
      fits && frame,
    );
  }
  return new Map(nodes.map((node, at) => [node, { x: spots[at].x, y: spots[at].y }]));
}

/** The number of ties from one node to each. What cannot be reached is a little beyond the farthest. */
function hopsFrom(start, next) {
  const hops = new Int16Array(next.length).fill(-1);
  hops[start] = 0;
  const queue = [start];
  for (const at of queue) {
    for (const other of next[at]) {
      if (hops[other] >= 0) continue;
      hops[other] = hops[at] + 1;
      queue.push(other);
    }
  }
  const beyond = Math.max(hops[queue.at(-1)] + 1, Math.ceil(Math.sqrt(next.length) / 2));
  return hops.map((count) => (count < 0 ? beyond : count));
}

/** A loose node starts near a neighbour that has a point, on a side that the seed decides. */
function startingPoints(places, next, seed) {
  let state = 7919 * (seed + 1) + places.length;
  const jitter = () => {
    state = (state * 48271) % 2147483647; // Park and Miller's generator.
    return TIE_LENGTH * (2 * (state / 2147483647) - 1);
  };
  const points = places.map((place) => place && { ...place });
  for (const at of points.keys()) {
    const { x, y } = points[next[at].find((other) => points[other])] ?? { x: 0, y: 0 };
    points[at] ??= { x: x + jitter(), y: y + jitter() };
  }
  return points;
}

/** Move each loose point, again and again, to where its distances best match its hops. */
function relaxed(start, loose, hops) {
  const xs = Float64Array.from(start, ({ x }) => x);
  const ys = Float64Array.from(start, ({ y }) => y);
  let stress = 0;
  const sweeps = Math.max(SWEEPS.least, Math.min(SWEEPS.most, SWEEPS.pairs / (loose.length * xs.length)));
  for (let sweep = 0; sweep < sweeps; sweep++) {
    stress = 0;
    for (const [row, at] of loose.entries()) {
      const counts = hops[row];
      let x = 0;
      let y = 0;
      let weights = 0;
      for (let other = 0; other < xs.length; other++) {
        if (other === at) continue;
        const dx = xs[at] - xs[other];
        const dy = ys[at] - ys[other];
        const apart = Math.sqrt(dx * dx + dy * dy) || 1;
        const wanted = TIE_LENGTH * counts[other];
        const weight = 1 / (wanted * wanted);
        x += weight * (xs[other] + (wanted * dx) / apart);
        y += weight * (ys[other] + (wanted * dy) / apart);
        weights += weight;
        stress += weight * (apart - wanted) * (apart - wanted);
      }
      if (weights) [xs[at], ys[at]] = [x / weights, y / weights];
    }
  }
  return { points: start.map((_, at) => ({ x: xs[at], y: ys[at] })), stress };
}

/** Turn the longest extent along the frame's, and stretch the points over it or, if too many, a larger one. */
function spreadOver(points, frame, fits) {
  const mean = (value) => points.reduce((sum, point) => sum + value(point), 0) / points.length;
  const [cx, cy] = [mean(({ x }) => x), mean(({ y }) => y)];
  const skew = 2 * mean(({ x, y }) => (x - cx) * (y - cy));
  const longest =
    Math.atan2(
      skew,
      mean(({ x, y }) => (x - cx) ** 2 - (y - cy) ** 2),
    ) / 2;
  const turn = longest + (frame.height > frame.width ? Math.PI / 2 : 0);
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  const share = points.length / frame.nodes;
  const extent = fits ? Math.min(1, 0.3 + Math.sqrt(share)) : Math.sqrt(share);
  const xs = evened(
    points.map(({ x, y }) => x * cos + y * sin),
    extent * (frame.width - 130),
  );
  const ys = evened(
    points.map(({ x, y }) => y * cos - x * sin),
    extent * (frame.height - 90),
  );
  return points.map((_, at) => ({ x: xs[at], y: ys[at] - 14 }));
}

/** Values spread over a length around 0, partly by their rank, which thins out a crowded middle. */
function evened(values, length) {
  const sorted = values.toSorted((a, b) => a - b);
  const [least, range] = [sorted[0], sorted.at(-1) - sorted[0]];
  const share = (value) =>
    (0.6 * (value - least)) / range + (0.4 * sorted.indexOf(value)) / (values.length - 1);
  return values.map((value) => (range > 1 ? length * (share(value) - 0.5) : 0));
}
