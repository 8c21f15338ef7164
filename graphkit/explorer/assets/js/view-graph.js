// The property graph, opened around one node: #/graph/Topic:42

import { core } from "./data.js";
import { h } from "./dom.js";
import { Explorer } from "./graph-explorer.js";
import { fullCaption, VIEW_OF_KIND } from "./graph-facts.js";
import { surroundings, tiesOfKind } from "./graph-neighbours.js";
import { loadGraph, nodeKeyed, nodesOfKind } from "./graph-store.js";
import { exportCommand } from "./links.js";
import { empty, heading } from "./widgets.js";

const KIND_OF_VIEW = Object.fromEntries(Object.entries(VIEW_OF_KIND).map(([kind, view]) => [view, kind]));

export async function graphView(key) {
  await loadGraph();
  const node = key ? nodeKeyed(key) : firstSubject();
  if (!node) {
    const remedy = ["If the forum has it, ", exportCommand("--topic ID"), " writes a page with its topic."];
    return [heading("Not on this page"), empty(remedy)];
  }
  const subject = {
    node,
    isCore: (each) => each === node,
    first: (frame) => [surroundings(node, frame.nodes), [node]],
    caption: () => [
      "Every line is a stored relationship. Ties that would crowd the drawing show when one of their ends is ",
      "selected. A blue topic or post is resolved, and an orange topic still needs help.",
    ],
  };
  const { element } = new Explorer("The graph", () => subject, { takesWheel: true });
  return [
    heading("Graph", { about: [`Around ${fullCaption(node)}`] }),
    h("section.card.whole-graph", element),
  ];
}

/** The page's own subject; else the family with the best supported fix; else the largest thing there is. */
function firstSubject() {
  const [view, id] = core.focus ?? core.start ?? [];
  if (view) return nodeKeyed(`${KIND_OF_VIEW[view]}:${id}`);
  const greatest = (kind) => nodesOfKind(kind).sort((a, b) => b.weight - a.weight)[0];
  const fix = greatest("Fix");
  return (fix && tiesOfKind(fix, "FIXES.out")[0]?.to) ?? greatest("Family") ?? greatest("Topic");
}
