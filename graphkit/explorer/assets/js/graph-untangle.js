// Polishes a small layout by local search, so that few ties cross each other or run through a node or label.

import { isInFrame } from "./graph-collisions.js";

const PASSES = 5;
const HOPS_TRIED = [16, 40, 80, 150, 260].flatMap((reach, ring) =>
  Array.from({ length: 10 }, (_, at) => {
    const angle = ring + (at * Math.PI) / 5;
    return { x: Math.round(reach * Math.cos(angle)), y: Math.round(reach * Math.sin(angle)) };
  }),
);
const COSTS = {
  crossing: 3,
  throughNode: 8,
  throughLabel: 2.5,
  throughOwnLabel: 0.5,
  length: 0.6,
  crowding: 0.8,
};
const EASY_DISTANCE = 110; // Pixels.

/** Move the `loose` ones of the `spots` (each a box with `x` and `y`), which `lines` join in pairs. */
export function untangle(spots, loose, lines, frame) {
  for (let pass = 0; pass < PASSES; pass++) {
    for (const spot of loose) {
      const own = lines.filter((line) => line.includes(spot));
      const around = {
        own,
        far: lines.filter((line) => !own.includes(line)),
        others: spots.filter((each) => each !== spot),
      };
      const start = { x: spot.x, y: spot.y };
      let best = { place: start, cost: costAt(spot, around) };
      for (const hop of HOPS_TRIED) {
        const place = { x: start.x + hop.x, y: start.y + hop.y };
        Object.assign(spot, place);
        if ((frame && !isInFrame(spot, spot, frame)) || around.others.some((other) => overlap(spot, other)))
          continue;
        const cost = costAt(spot, around);
        if (cost < best.cost) best = { place, cost };
      }
      Object.assign(spot, best.place);
    }
  }
}

function costAt(spot, { own, far, others }) {
  let cost = 0;
  for (const line of own) {
    const [a, b] = line;
    cost += (COSTS.length * squaredGap(a, b)) / EASY_DISTANCE ** 2;
    for (const other of far) cost += COSTS.crossing * crosses(line, other);
    for (const other of others) if (other !== a && other !== b) cost += costOfPassing(line, other);
    cost += COSTS.throughOwnLabel * (hitsLabel(line, a) + hitsLabel(line, b));
  }
  for (const line of far) cost += costOfPassing(line, spot);
  for (const other of others) cost += COSTS.crowding * (EASY_DISTANCE ** 2 / squaredGap(spot, other)) ** 1.5;
  return cost;
}

function costOfPassing(line, spot) {
  const { x, y, above } = spot;
  if (hitsRectangle(line, x - above, y - above, x + above, y + above)) return COSTS.throughNode;
  return COSTS.throughLabel * hitsLabel(line, spot);
}

function hitsLabel(line, { x, y, left, right, above, below }) {
  return hitsRectangle(line, x - left + 6, y + above, x + right - 6, y + below - 6);
}

function hitsRectangle([a, b], left, top, right, bottom) {
  if (Math.max(a.x, b.x) < left || Math.min(a.x, b.x) > right) return false;
  if (Math.max(a.y, b.y) < top || Math.min(a.y, b.y) > bottom) return false;
  const sides =
    sideOf(a, b, left, top) +
    sideOf(a, b, right, top) +
    sideOf(a, b, left, bottom) +
    sideOf(a, b, right, bottom);
  return Math.abs(sides) < 4;
}

function crosses([a, b], [c, d]) {
  return (
    sideOf(a, b, c.x, c.y) * sideOf(a, b, d.x, d.y) < 0 && sideOf(c, d, a.x, a.y) * sideOf(c, d, b.x, b.y) < 0
  );
}

function sideOf(a, b, x, y) {
  return Math.sign((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x));
}

function squaredGap(a, b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

function overlap(a, b) {
  return (
    a.x - a.left < b.x + b.right &&
    b.x - b.left < a.x + a.right &&
    a.y - a.above < b.y + b.below &&
    b.y - b.above < a.y + a.below
  );
}
