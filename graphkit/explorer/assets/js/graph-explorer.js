// A drawing that can be explored: its stage, its controls, and the details beside it.

import { whenSized } from "./canvas.js";
import { fill, h } from "./dom.js";
import { count } from "./format.js";
import { graphLegend, graphToolbar, zoomButtons } from "./graph-controls.js";
import { nodeTip } from "./graph-facts.js";
import { nodeFinder } from "./graph-find.js";
import { obeyGraphKey } from "./graph-keys.js";
import { graphPanel } from "./graph-panel.js";
import { allTies, BATCH, mainTies, unopened } from "./graph-scene.js";
import { Stage } from "./graph-stage.js";
import { GraphState } from "./graph-state.js";
import { loadGraph, nodeKeyed } from "./graph-store.js";
import { isBusy } from "./place.js";

const CAMERA_PAUSE = 250; // Milliseconds. Browsers limit how often the address may be written.

const readiness = new WeakMap();

/** Resolves when the drawings in an element have their scenes, and so their heights. */
export function explorersReady(element) {
  return Promise.all([...element.querySelectorAll(".explorer")].map((each) => readiness.get(each)));
}

/**
 * `subjectOf()` is called once the graph is unpacked, and says what the drawing is about. A subject has:
 *
 * - `first(frame)`: the ties and nodes that it opens with.
 * - `isCore(node)`: whether a node stays when one beside it is collapsed.
 *
 * It may also have:
 *
 * - `node`: the one that is selected at the start.
 * - `more(scene)` and `offer(scene)`: further ties and nodes, and the words on the button that adds them.
 * - `inward`: the kinds of neighbour that expanding a node tries first.
 * - `caption(scene)`: the words below the drawing.
 * - `name`: tells two drawings of one view apart in the address.
 * - `isMap`: whether the ties that are derived for the cluster map are drawn.
 */
export class Explorer {
  isChoosingGoal = false;
  #pendingCamera;

  constructor(title, subjectOf, { takesWheel = false } = {}) {
    const label = `${title}. Arrow keys go from node to node, and Enter expands one.`;
    const attributes = { tabindex: 0, role: "application", "aria-label": label };
    this.stage = new Stage(attributes, {
      pick: (node) => this.pick(node, { isInSight: true }),
      open: (node) => node && this.expand(node),
      drag: (node, { x, y }) => this.take("pin", node.key, Math.round(x), Math.round(y)),
      move: () => this.#keepSoon(),
      tip: nodeTip,
    });
    this.finder = nodeFinder(this);
    this.parts = {
      toolbar: h(".tools"),
      legend: h(".key"),
      panel: h("aside.panel", { "aria-label": "Details" }),
      caption: h("figcaption"),
      status: h("p.unseen", { role: "status" }),
    };
    const { toolbar, legend, panel, caption, status } = this.parts;
    const canvas = h(`.stage${takesWheel ? ".eager" : ""}`, this.stage.element);
    this.element = h(
      "figure.explorer",
      { "aria-busy": true },
      h(".controls", this.finder.element, zoomButtons(this), toolbar),
      h(".scene", canvas, panel),
      legend,
      caption,
      status,
    );
    this.#listen(takesWheel);
    readiness.set(this.element, this.#begin(subjectOf));
  }

  get scene() {
    return this.state.scene;
  }

  /** The nodes of the scene that the legend does not hide, with their places. */
  get visible() {
    return new Map([...this.scene.places].filter(([node]) => !this.state.hidden.has(node.kind)));
  }

  take(...step) {
    const before = this.scene.places;
    this.state.take(step);
    const added = [...this.scene.places.keys()].filter((node) => !before.has(node));
    for (const node of added) this.state.hidden.delete(node.kind);
    this.#show();
    if (step[0] === "tidy" || step[0] === "more") this.stage.look(null);
    else this.stage.reveal(added.length ? [nodeKeyed(step[1]), ...added] : []);
    this.#keep(`${count(this.scene.places.size, "node")} on show.`);
  }

  undo() {
    this.state.undo();
    this.#show();
    if (!this.state.steps.length) this.stage.look(null);
    this.#keep(`Undone. ${count(this.scene.places.size, "node")} on show.`);
  }

  fit() {
    this.stage.look(null);
    this.#keep();
  }

  /** Select a node, and add it if need be. While a path's other end is being chosen, draw that path. */
  pick(node, { isInSight = false } = {}) {
    const { selected, hidden } = this.state;
    const isGoal = this.isChoosingGoal && selected && node && node !== selected;
    this.isChoosingGoal = false;
    this.state.hasPicked = true;
    if (isGoal) {
      this.take("path", selected.key, node.key, ...hidden);
      this.stage.reveal([selected, node, ...(this.scene.path.ties ?? []).map((tie) => tie.to)]);
      return this.#keep(this.scene.path.ties ? "The path is listed in the details." : "There is no path.");
    }
    this.state.selected = node;
    hidden.delete(node?.kind);
    if (node && !this.scene.places.has(node)) this.state.take(["add", node.key]);
    this.#show();
    if (node && !isInSight) this.stage.reveal([node]);
    this.#keep(node && `${node.kind}: ${node.caption}`);
  }

  /** Bring in the next neighbours: on a map, of the kind that leads inward; otherwise some of each kind. */
  expand(node) {
    const inward = this.scene.subject.inward?.find((name) => unopened(this.scene, node, name).length > 0);
    if (inward) this.take("open", node.key, inward, BATCH);
    else this.take("around", node.key);
  }

  togglePin(node) {
    const { x, y } = this.scene.places.get(node);
    if (this.scene.pinned.has(node)) this.take("free", node.key);
    else this.take("pin", node.key, x, y);
  }

  askForGoal() {
    this.isChoosingGoal = true;
    this.#show();
    this.finder.focus();
  }

  toggleKind(kind) {
    if (!this.state.hidden.delete(kind)) this.state.hidden.add(kind);
    this.#show();
    this.#keep();
  }

  toggleTies() {
    this.state.hasAllTies = !this.state.hasAllTies;
    this.#show();
    this.#keep();
  }

  /** Mark a node while its row in a table is pointed at. */
  pointAt(key) {
    if (this.state) this.#draw(nodeKeyed(key) ?? this.state.selected);
  }

  /** The frame depends on the width, which is known only once the element is on the page. */
  async #begin(subjectOf) {
    [this.isWhole] = await Promise.all([loadGraph(), whenSized(this.element)]);
    if (!this.element.isConnected) return;
    this.state = new GraphState(subjectOf(), this.stage.element.clientWidth);
    this.#show();
    this.stage.look(this.state.camera);
    this.element.ariaBusy = false;
  }

  #listen(takesWheel) {
    const canvas = this.stage.element;
    canvas.addEventListener("click", () => canvas.focus({ preventScroll: true }));
    this.element.addEventListener("keydown", (event) => this.state && obeyGraphKey(this, event));
    // Among other content, the wheel scrolls the page until the drawing has been clicked.
    const isMeant = (event) => takesWheel || event.ctrlKey || document.activeElement === canvas;
    const options = { capture: true, passive: true };
    canvas.addEventListener("wheel", (event) => isMeant(event) || event.stopPropagation(), options);
  }

  #draw(selected) {
    const { scene, visible: places } = this;
    const isVisible = ({ from, to }) => places.has(from) && places.has(to);
    const [every, main] = [allTies(scene).filter(isVisible), new Set(mainTies(scene))];
    const isLit = this.state.hasPicked || selected !== this.state.selected;
    const touches = (tie) =>
      isLit && [tie.from, tie.to].includes(selected) && (tie.type !== "IN_TOPIC" || main.has(tie));
    const isOnPath = scene.path?.ties && scene.path.start === selected;
    const lit = new Set(isOnPath ? scene.path.ties.filter(isVisible) : every.filter(touches));
    const ties = every.filter((tie) => this.state.hasAllTies || main.has(tie) || lit.has(tie));
    this.stage.show({ places, ties, lit, isOnPath, selected, pinned: scene.pinned, frame: scene.frame });
  }

  /** Draw the scene and its controls anew. The control that had the focus keeps it, or leaves it to the canvas. */
  #show() {
    if (!this.visible.has(this.state.selected)) this.state.selected = undefined;
    this.#draw(this.state.selected);
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    const { toolbar, legend, panel, caption } = this.parts;
    fill(toolbar, graphToolbar(this));
    fill(legend, graphLegend(this));
    fill(panel, graphPanel(this)).classList.toggle(
      "chosen",
      Boolean(this.state.hasPicked && this.state.selected),
    );
    fill(
      caption,
      this.scene.subject.caption?.(this.scene),
      !this.isWhole && " Only what this page holds can be drawn.",
    );
    this.finder.prompt(this.isChoosingGoal ? "Find the other end of the path" : "Find a node");
    if (!focused || focused.isConnected) return;
    const heir = focused.name && this.element.querySelector(`button[name="${focused.name}"]:enabled`);
    (heir || this.stage.element).focus({ preventScroll: true });
  }

  #keep(news) {
    if (news) this.parts.status.textContent = news;
    if (this.element.isConnected && !isBusy()) this.state.keep(this.stage.camera);
  }

  #keepSoon() {
    clearTimeout(this.#pendingCamera);
    this.#pendingCamera = setTimeout(() => this.#keep(), CAMERA_PAUSE);
  }
}
