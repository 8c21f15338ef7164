// Beside a drawing: the selected node with its neighbours or, if there is none, the nodes on show.

import { addressOf } from "./address.js";
import { h, joined } from "./dom.js";
import { count, number } from "./format.js";
import { graphButton, nodeSwatch } from "./graph-controls.js";
import { fullCaption, nodeFacts, ownViewLink } from "./graph-facts.js";
import { BATCH, hangingOn, kindsAround, unopened } from "./graph-scene.js";
import { otherEnd } from "./graph-store.js";
import { KIND_NAMES } from "./graph-styles.js";
import { listOf } from "./widgets.js";

const LARGE_BATCH = 100;

export function graphPanel(explorer) {
  const { scene, state } = explorer;
  const node = state.selected;
  if (!node) return nodesOnShow(explorer);
  const close = graphButton("close", "×", () => explorer.pick(undefined), {
    "aria-label": "Close the details",
  });
  const centre =
    node !== scene.subject.node && h("a", { href: addressOf("graph", node.key) }, "Start a graph here");
  const hint = "Click the other end of the path, or find it above.";
  return [
    h("header", h("span.meta", nodeSwatch(node.kind, node), KIND_NAMES[node.kind][0]), close),
    h(`h2${node.kind === "Error" ? ".signature" : ""}`, node.kind === "Fix" ? "A remedy" : fullCaption(node)),
    explorer.isChoosingGoal && h("p.hint", hint),
    scene.path?.start === node && pathInWords(explorer, scene.path),
    nodeFacts(node),
    h("p.meta", joined([ownViewLink(node), centre])),
    nodeActions(explorer, node),
    h(
      "ul.neighbours",
      kindsAround(scene, node).map((kind) => neighbourRow(explorer, node, kind)),
    ),
  ];
}

function nodeButton(explorer, node) {
  const onclick = () => explorer.pick(node);
  return h(
    "button.node",
    { type: "button", onclick },
    nodeSwatch(node.kind, node),
    h("span", fullCaption(node)),
  );
}

function nodesOnShow(explorer) {
  const nodes = [...explorer.visible.keys()];
  return [
    h("h2", `${count(nodes.length, "node")} on show`),
    h("p.meta", "Click a node for its details, double-click to expand it, or drag it to pin it."),
    listOf(nodes, (node) => nodeButton(explorer, node), 30),
  ];
}

function nodeActions(explorer, node) {
  const { scene } = explorer;
  const hanging = hangingOn(scene, node).length;
  const title = `Dismiss the ${count(hanging, "node")} that only this one holds`;
  return h(
    ".tools",
    graphButton("path", "Path to…", () => explorer.askForGoal()),
    graphButton("pin", scene.pinned.has(node) ? "Unpin" : "Pin", () => explorer.togglePin(node)),
    hanging > 0 && graphButton("fold", "Collapse", () => explorer.take("fold", node.key), { title }),
    graphButton("drop", "Dismiss", () => explorer.take("drop", node.key)),
  );
}

function neighbourRow(explorer, node, { name, title, ties }) {
  const left = unopened(explorer.scene, node, name).length;
  const offer = (most) => {
    const size = Math.min(left, most);
    const label = { "aria-label": `Show ${size} more: ${title}` };
    return graphButton(
      `${name}.${most}`,
      `+${size}`,
      () => explorer.take("open", node.key, name, most),
      label,
    );
  };
  const shown = `${number(ties.length - left)} of ${number(ties.length)}`;
  return h(
    "li",
    h("span", title, h("small", shown)),
    left > 0 && offer(BATCH),
    left > BATCH && offer(LARGE_BATCH),
  );
}

function pathInWords(explorer, { start, goal, ties }) {
  if (!ties) {
    const how = explorer.state.hidden.size ? " through the kinds of node that are switched on" : "";
    return h("p.hint", `No path on this page leads to ${fullCaption(goal)}${how}.`);
  }
  const stops = [h("li", nodeButton(explorer, start))];
  let here = start;
  for (const tie of ties) {
    const arrow = tie.from === here ? "↓" : "↑";
    here = otherEnd(tie, here);
    stops.push(h("li", h("p.meta", `${arrow} ${tie.says}`), nodeButton(explorer, here)));
  }
  return h("section.route", h("h3", `A shortest path: ${count(ties.length, "tie")}`), h("ol", stops));
}
