// The state of one drawing: the reader's steps, what is selected and what is hidden. The address holds it.

import { currentAddress, remember } from "./address.js";
import { afterStep, NODE_KINDS, openingScene } from "./graph-scene.js";
import { nodeKeyed } from "./graph-store.js";

// A drawing opens with as many nodes as can be labelled at its width. `radius` is that of the largest cluster.
const FRAMES = [
  { name: "wide", width: 880, height: 590, nodes: 28, radius: 32 },
  { name: "medium", width: 540, height: 540, nodes: 18, radius: 26 },
  { name: "narrow", width: 304, height: 460, nodes: 10, radius: 22 },
];

const escapedWord = (word) => String(word).replace(/[%* ]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
const plainWord = (word) => word.replace(/%(25|2a|20)/g, decodeURIComponent);

export class GraphState {
  steps = [];
  #scenes;

  /** Begin where the address says. It names the frame, so that its steps mean the same on any screen. */
  constructor(subject, width) {
    const { settings } = currentAddress();
    const isOurs = (settings.of ?? subject.name) === subject.name; // One view may offer two maps.
    const { frame, steps = "", node, hide = "", ties, camera = "" } = isOurs ? settings : {};
    const fitting = FRAMES.find((each) => each.width <= width + 40) ?? FRAMES.at(-1);
    this.#scenes = [openingScene(subject, FRAMES.find(({ name }) => name === frame) ?? fitting)];
    for (const step of steps.split(" ").filter(Boolean)) this.take(step.split("*").map(plainWord));
    this.selected = node === "none" ? undefined : (nodeKeyed(node) ?? subject.node);
    this.hasPicked = Boolean(node); // Until then, the details are of the subject, and no tie is lit.
    this.hidden = new Set(NODE_KINDS.filter((kind) => hide.split(" ").includes(kind)));
    this.hasAllTies = ties === "all";
    const [x, y, scale] = camera.split("*").map(Number);
    this.camera = Number.isFinite(x + y + scale) ? { x, y, scale } : null;
  }

  get scene() {
    return this.#scenes.at(-1);
  }

  take(step) {
    const scene = afterStep(this.scene, step);
    if (scene === this.scene) return;
    this.steps.push(step);
    this.#scenes.push(scene);
  }

  undo() {
    if (this.steps.pop()) this.#scenes.pop();
  }

  /** Write all of it into the address. An untouched drawing leaves that bare. */
  keep(camera) {
    const settings = {
      steps: this.steps.map((step) => step.map(escapedWord).join("*")).join(" "),
      node: this.hasPicked && (this.selected?.key ?? "none"),
      hide: [...this.hidden].join(" "),
      ties: this.hasAllTies && "all",
      camera: camera && [Math.round(camera.x), Math.round(camera.y), camera.scale.toFixed(3)].join("*"),
    };
    const isTouched = Object.values(settings).some(Boolean);
    const { subject, frame } = this.scene;
    remember({ of: isTouched && subject.name, frame: isTouched && frame.name, ...settings });
  }
}
