// The canvas of a drawing that can be explored. vis-network draws the shapes, and takes the pointer and the wheel.

import { drawing, labelFont, palette } from "./canvas.js";
import { showTip } from "./dom.js";
import { synchronize } from "./graph-items.js";
import { writeLabels } from "./graph-labels.js";
import { marksOf, notesOf } from "./graph-marks.js";
import { nodeNumbered } from "./graph-store.js";
import { nodeBox } from "./graph-styles.js";

export const ZOOM_STEP = 1.3;

const ZOOMS = { least: 0.02, most: 2.5 };
const LEGIBLE = 0.8; // The scale from which nearly every label has room.
const CROWD = 400; // Nodes, from which ties fade, and are not drawn while the view moves.
const STAGE_OPTIONS = {
  autoResize: false,
  physics: false,
  layout: { improvedLayout: false },
  nodes: { borderWidthSelected: 3, chosen: false },
  edges: { chosen: false, smooth: false },
  interaction: { selectable: false, selectConnectedEdges: false, keyboard: false },
};

/**
 * `on` has what to do on `pick`, `open`, `drag` and `move`, and the `tip` of a node.
 * A picture has the `places` of nodes, the `ties`, the `frame`, and what is `pinned`, `selected` and `lit`;
 * it `isOnPath` if what is lit is a path.
 */
export class Stage {
  #on;
  #network = null;
  #picture = null;
  #camera = null;
  #marks = [];
  #data;
  #tone;

  constructor(attributes, on) {
    this.#on = on;
    this.element = drawing(".map", attributes, () => this.#start());
    this.element.addEventListener("pointermove", (event) => this.#point(event));
    this.element.addEventListener("pointerleave", () => showTip(null));
  }

  show(picture) {
    this.#picture = picture;
    if (!this.#network) return;
    this.#marks = []; // vis-network draws after each change, when some nodes are not there yet.
    const isCrowd = picture.places.size >= CROWD;
    if (isCrowd !== this.#data.nodes.length >= CROWD) {
      this.#network.setOptions({ interaction: { hideEdgesOnDrag: isCrowd, hideEdgesOnZoom: isCrowd } });
    }
    synchronize(this.#data, picture, this.#tone, isCrowd);
    this.#marks = marksOf(picture);
    this.#network.redraw();
  }

  /** The `x` and `y` in the middle, and the `scale`. Null means that everything is fitted in. */
  get camera() {
    return this.#camera;
  }

  look(camera) {
    this.#camera = camera && { ...camera, scale: Math.min(ZOOMS.most, Math.max(ZOOMS.least, camera.scale)) };
    if (!this.#network || !this.#picture) return;
    const { x, y, scale } = this.#camera ?? this.#fitting([...this.#picture.places.keys()]);
    this.#network.moveTo({ position: { x, y }, scale });
  }

  /** Zoom by a factor, and move by some pixels. */
  nudge(factor, right = 0, down = 0) {
    const { x, y, scale } = this.#seen();
    this.look({ x: x + right / scale, y: y + down / scale, scale: scale * factor });
    this.#on.move();
  }

  /** Bring nodes into sight: with all the others while labels still have room, or else by themselves. */
  reveal(nodes) {
    if (!this.#network) return;
    const held = nodes.filter((node) => this.#picture.places.has(node));
    const inSight = new Set(this.#marksInSight(-30).map(({ node }) => node));
    if (held.every((node) => inSight.has(node))) return this.look(this.#seen());
    const isRoomy = this.#fitting([...this.#picture.places.keys()]).scale >= LEGIBLE;
    const close = this.#fitting(held);
    this.look(isRoomy ? null : { ...close, scale: Math.min(close.scale, LEGIBLE) });
  }

  /** The drawing as it stands, on the colour of its card. */
  toPng() {
    const source = this.element.querySelector("canvas");
    const copy = new OffscreenCanvas(source.width, source.height);
    const context = Object.assign(copy.getContext("2d"), { fillStyle: this.#tone("surface") });
    context.fillRect(0, 0, copy.width, copy.height);
    context.drawImage(source, 0, 0);
    return copy.convertToBlob();
  }

  #start() {
    const data = { nodes: new vis.DataSet(), edges: new vis.DataSet() };
    const network = new vis.Network(this.element, data, STAGE_OPTIONS);
    const { face } = labelFont();
    [this.#network, this.#data, this.#marks, this.#tone] = [network, data, [], palette()];
    this.element.firstChild.removeAttribute("tabindex"); // The element around it takes the keys.
    network.on("afterDrawing", (context) => this.#write(context, face));
    network.on("click", ({ pointer }) => this.#on.pick(this.#nodeAt(pointer.DOM)));
    network.on("doubleClick", ({ pointer }) => this.#on.open(this.#nodeAt(pointer.DOM)));
    network.on("zoom", () => this.#moved());
    network.on("dragEnd", ({ nodes: [number] }) => {
      network.unselectAll();
      if (number === undefined) this.#moved();
      else this.#on.drag(nodeNumbered(number), network.getPosition(number));
    });
    if (this.#picture) this.show(this.#picture);
    this.look(this.#camera);
    return network;
  }

  #moved() {
    const seen = this.#seen();
    const isAllowed = seen.scale >= ZOOMS.least && seen.scale <= ZOOMS.most;
    if (isAllowed) this.#camera = seen;
    else this.look({ ...(this.#camera ?? seen), scale: seen.scale });
    this.#on.move();
  }

  #seen() {
    return { ...this.#network.getViewPosition(), scale: this.#network.getScale() };
  }

  #fitting(nodes) {
    if (!nodes.length) return { x: 0, y: 0, scale: 1 };
    const { places, frame } = this.#picture;
    const boxes = nodes.map((node) => ({ ...places.get(node), ...nodeBox(node, frame) }));
    const most = (edge) => Math.max(...boxes.map(edge));
    const [left, right] = [-most((box) => box.left - box.x), most((box) => box.x + box.right)];
    const [top, bottom] = [-most((box) => box.above - box.y), most((box) => box.y + box.below)];
    const { clientWidth, clientHeight } = this.element;
    const scale = Math.min(1.1, (clientWidth - 8) / (right - left), (clientHeight - 8) / (bottom - top));
    return { x: (left + right) / 2, y: (top + bottom) / 2, scale: scale > 0 ? scale : 1 };
  }

  /** Give every mark its `x`, `y` and `radius` on the canvas, and return those within a margin of it. */
  #marksInSight(margin) {
    const { clientWidth: width, clientHeight: height } = this.element;
    const scale = this.#network.getScale();
    for (const mark of this.#marks) {
      const { x, y } = this.#network.canvasToDOM(this.#network.getPosition(mark.node.number));
      [mark.x, mark.y, mark.radius] = [x, y, mark.size * scale];
    }
    return this.#marks.filter(({ x, y }) => Math.min(x, y, width - x, height - y) > -margin);
  }

  /** The node under a point or, since small ones are hard to hit, within a few pixels of it. */
  #nodeAt(point) {
    const gap = ({ x, y, radius }) => Math.hypot(x - point.x, y - point.y) - radius;
    const near = this.#marks.filter((mark) => gap(mark) < 9);
    return near.sort((a, b) => gap(a) - gap(b))[0]?.node;
  }

  #point(event) {
    const isIdle = this.#network && event.pointerType === "mouse" && !event.buttons;
    const node = isIdle && this.#nodeAt({ x: event.offsetX, y: event.offsetY });
    this.element.classList.toggle("pointing", Boolean(node));
    showTip(node ? this.#on.tip(node) : null, event);
  }

  #write(context, face) {
    if (!this.#marks.length) return;
    const size = { width: this.element.clientWidth, height: this.element.clientHeight };
    const [marks, density] = [this.#marksInSight(20), context.canvas.width / size.width];
    context.save();
    context.setTransform(density, 0, 0, density, 0, 0);
    writeLabels(context, { marks, notes: notesOf(this.#picture, this.#marks), size, tone: this.#tone, face });
    context.restore();
  }
}
