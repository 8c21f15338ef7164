// A network that pyvis laid out: the cluster map or the help network.

import { go } from "./address.js";
import { colour, drawing, fixedNetwork, labelFont } from "./canvas.js";
import { fill, h, showTip } from "./dom.js";

/**
 * Draw the widest of `layouts` that fits.
 *
 * `look` gives a `title`; each node's `fill` (a colour's name), `tip`, `address` and, optionally, a `figure`
 * to write inside it; each edge's `stroke`; and a `caption` for the nodes shown.
 * Returns the element, and a function that picks out one node.
 */
export function networkMap(layouts, look) {
  const caption = h("figcaption");
  let pickOut = () => {};

  const canvas = drawing(".map", { role: "img", "aria-label": look.title }, (element) => {
    const layout = layouts.find(({ width }) => width <= element.clientWidth) ?? layouts.at(-1);
    const stretch = element.clientWidth / layout.width;
    const nodes = layout.nodes.map((node) => {
      const isBox = node.shape === "box";
      const background = colour(isBox ? "sunken" : look.fill(node.id));
      const active = { background, border: colour("ink") };
      const color = {
        background,
        border: colour(isBox ? "line" : "outline"),
        hover: active,
        highlight: active,
      };
      const font = isBox ? { color: colour("muted"), strokeWidth: 0 } : {};
      return { ...node, x: node.x * stretch, color, font };
    });
    const edges = layout.edges.map((edge) => {
      const { tone, ...stroke } = look.stroke(edge);
      return {
        ...edge,
        ...stroke,
        color: { color: colour(tone), hover: colour("ink"), highlight: colour("ink") },
      };
    });
    const centre = { x: element.clientWidth / 2, y: layout.height / 2 };
    const network = fixedNetwork(element, { nodes, edges }, mapOptions(), centre);

    if (look.figure) writeFigures(network, nodes, look);
    network.on("click", ({ nodes: [id] }) => id !== undefined && go(look.address(id)));
    network.on("hoverNode", ({ node, event }) => {
      element.classList.add("pointing");
      showTip(look.tip(node), event);
    });
    network.on("blurNode", () => {
      element.classList.remove("pointing");
      showTip(null);
    });
    pickOut = (wanted) => network.selectNodes(nodes.filter(({ id }) => id === wanted).map(({ id }) => id));
    fill(caption, look.caption(nodes.map(({ id }) => id)));
    return network;
  });

  canvas.style.height = `${Math.max(...layouts.map(({ height }) => height)) + 16}px`;
  return { element: h("figure", passive(canvas), caption), pickOut: (id) => pickOut(id) };
}

function writeFigures(network, nodes, look) {
  const { face } = labelFont();
  const roomy = nodes.filter(({ size }) => size >= 14);
  const inks = roomy.map(({ id }) => colour(/[04]$/.test(look.fill(id)) ? "surface" : "ink"));
  network.on("afterDrawing", (context) => {
    Object.assign(context, { font: `600 12px ${face}`, textAlign: "center", textBaseline: "middle" });
    for (const [at, { id }] of roomy.entries()) {
      const { x, y } = network.getPosition(id);
      context.fillStyle = inks[at];
      context.fillText(look.figure(id), x, y + 1);
    }
  });
  network.redraw();
}

/** Keep the wheel for scrolling the page: vis-network would swallow it. */
function passive(element) {
  element.addEventListener("wheel", (event) => event.stopPropagation(), { capture: true, passive: true });
  return element;
}

function mapOptions() {
  const font = { ...labelFont(12, colour("ink")), strokeWidth: 4, strokeColor: colour("surface") };
  return {
    nodes: {
      font,
      margin: 5,
      shapeProperties: { borderRadius: 4 },
      borderWidth: 1,
      borderWidthSelected: 2,
      labelHighlightBold: false,
    },
    edges: { smooth: { type: "curvedCW", roundness: 0.08 }, hoverWidth: 0.3, selectionWidth: 0.3 },
    interaction: { hover: true, zoomView: false, dragView: false, dragNodes: false },
  };
}
