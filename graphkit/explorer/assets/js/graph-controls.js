// The buttons above a drawing, and the legend below it.

import { h } from "./dom.js";
import { number } from "./format.js";
import { allTies, NODE_KINDS } from "./graph-scene.js";
import { ZOOM_STEP } from "./graph-stage.js";
import { KIND_NAMES, KIND_TONES, nodeTones } from "./graph-styles.js";
import { kindsOfFix } from "./outcomes.js";
import { legend } from "./widgets.js";

const LINE_STYLES = { accepted: "solid", inferred: "dashed", unconfirmed: "dotted" };

/** A button keeps the focus by its `name` when the controls are made anew. */
export function graphButton(name, text, onclick, attributes = {}) {
  return h("button.button", { type: "button", name, onclick, ...attributes }, text);
}

/** The shape and colour of a node, or of a kind of node. */
export function nodeSwatch(kind, node) {
  const tone = node ? nodeTones(node).fill : KIND_TONES[kind];
  return h(`i.swatch.${kind.toLowerCase()}-shape`, {
    style: `background:var(--${tone === "surface" ? "edge" : tone})`,
  });
}

export function graphToolbar(explorer) {
  const { scene, state } = explorer;
  const offer = scene.subject.offer?.(scene);
  return [
    offer && graphButton("more", offer, () => explorer.take("more")),
    graphButton("undo", "Undo", () => explorer.undo(), { disabled: state.steps.length ? null : "" }),
    graphButton("tidy", "Tidy", () => explorer.take("tidy"), {
      title: "Lay out all but the pinned nodes anew",
    }),
    graphButton("fit", "Fit", () => explorer.fit()),
    graphButton("save", "Save PNG", () => savePicture(explorer)),
  ];
}

export function zoomButtons({ stage }) {
  return h(
    ".tools.zoom",
    graphButton("in", "+", () => stage.nudge(ZOOM_STEP), { "aria-label": "Zoom in" }),
    graphButton("out", "−", () => stage.nudge(1 / ZOOM_STEP), { "aria-label": "Zoom out" }),
  );
}

/** Each kind of node on show, as a switch, and what the lines mean. */
export function graphLegend(explorer) {
  const { scene, state } = explorer;
  const byKind = Object.groupBy(scene.places.keys(), (node) => node.kind);
  const toggle = (name, isOn, onclick, ...text) =>
    h("button", { type: "button", name, "aria-pressed": isOn, onclick }, text);
  const switches = NODE_KINDS.filter((kind) => byKind[kind]).map((kind) =>
    toggle(
      kind,
      !state.hidden.has(kind),
      () => explorer.toggleKind(kind),
      nodeSwatch(kind),
      KIND_NAMES[kind][1],
      h("small", number(byKind[kind].length)),
    ),
  );
  const known = new Set(allTies(scene).map((tie) => tie.how));
  const lines = kindsOfFix().map(([kind, name]) => known.has(kind) && [LINE_STYLES[kind], name]);
  const every = toggle("ties", state.hasAllTies, () => explorer.toggleTies(), "All ties");
  return [
    h(".kinds", { role: "group", "aria-label": "What is drawn" }, switches, every),
    legend(...lines, lines.some(Boolean) && ["thin", "Other ties"]),
  ];
}

async function savePicture({ stage }) {
  const href = URL.createObjectURL(await stage.toPng());
  h("a", { href, download: "graph.png" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
