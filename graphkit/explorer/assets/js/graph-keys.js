// The keys of a drawing.

import { ZOOM_STEP } from "./graph-stage.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STRIDE = 60; // Pixels.

// These work anywhere in the drawing and its controls,
const SCENE_KEYS = {
  "+": ({ stage }) => stage.nudge(ZOOM_STEP),
  "=": ({ stage }) => stage.nudge(ZOOM_STEP),
  "-": ({ stage }) => stage.nudge(1 / ZOOM_STEP),
  f: (explorer) => explorer.fit(),
  t: (explorer) => explorer.take("tidy"),
  u: (explorer) => explorer.undo(),
  s: ({ finder }) => finder.focus(),
  Escape: (explorer) => explorer.pick(undefined),
};
// and these on the canvas, for the selected node.
const NODE_KEYS = {
  Enter: (explorer, node) => explorer.expand(node),
  Delete: (explorer, node) => explorer.take("drop", node.key),
  Backspace: (explorer, node) => explorer.take("drop", node.key),
  c: (explorer, node) => explorer.take("fold", node.key),
  p: (explorer, node) => explorer.togglePin(node),
  r: (explorer) => explorer.askForGoal(),
};

export function obeyGraphKey(explorer, event) {
  const { key, shiftKey, altKey, target } = event;
  const [isOnCanvas, node] = [target === explorer.stage.element, explorer.state.selected];
  if (event.ctrlKey || event.metaKey || altKey) {
    if (key !== "z" || altKey) return;
    explorer.undo();
  } else if (key in SCENE_KEYS) {
    SCENE_KEYS[key](explorer);
  } else if (isOnCanvas && key in ARROWS) {
    if (shiftKey) explorer.stage.nudge(1, ...ARROWS[key].map((sign) => sign * KEY_STRIDE));
    else explorer.pick(nodeToward(ARROWS[key], node, explorer.visible));
  } else if (isOnCanvas && node && key in NODE_KEYS) {
    NODE_KEYS[key](explorer, node);
  } else {
    return;
  }
  event.preventDefault();
}

/** The nearest node in a direction, where straight ahead counts as nearer. Without a start, the first. */
function nodeToward([right, down], start, places) {
  if (!start) return places.keys().next().value;
  const from = places.get(start);
  const cost = ({ x, y }) => {
    const [dx, dy] = [x - from.x, y - from.y];
    const ahead = dx * right + dy * down;
    return ahead > 0 ? ahead + 2 * Math.abs(dx * down - dy * right) : Number.POSITIVE_INFINITY;
  };
  return [...places.keys()].reduce(
    (best, node) => (cost(places.get(node)) < cost(places.get(best)) ? node : best),
    start,
  );
}
