// A network that pyvis laid out: the cluster map or the help network.

import { go } from "./address.js";
import { colour, drawing, fixedNetwork, labelFont } from "./canvas.js";
import { fill, h, showTip } from "./dom.js";

/**
 * Draw the widest of `layouts` that fits.
 *
 * `look` gives a `title`, each node's `fill` (a colour's name), `tip` and `address`, each edge's `stroke`, and
 * a `caption` for the number of nodes shown. Returns the element, and a function that picks out one node.
 */
export function networkMap(layouts, look) {
  const caption = h("figcaption");
  let pickOut = () => {};

  const canvas = drawing(".map", { role: "img", "aria-label": look.title }, (element) => {
    const layout = layouts.find(({ width }) => width <= element.clientWidth) ?? layouts.at(-1);
    const stretch = element.clientWidth / layout.width;
    const nodes = layout.nodes.map((node) => {
      const background = colour(look.fill(node.id));
      const active = { background, border: colour("ink") };
      const color = { background, border: colour("outline"), hover: active, highlight: active };
      return { ...node, x: node.x * stretch, color };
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
    fill(caption, look.caption(nodes.length));
    return network;
  });

  canvas.style.height = `${Math.max(...layouts.map(({ height }) => height)) + 16}px`;
  return { element: h("figure", passive(canvas), caption), pickOut: (id) => pickOut(id) };
}

/** Keep the wheel for scrolling the page: vis-network would swallow it. */
function passive(element) {
  element.addEventListener("wheel", (event) => event.stopPropagation(), { capture: true, passive: true });
  return element;
}

function mapOptions() {
  const font = { ...labelFont(12, colour("ink")), strokeWidth: 4, strokeColor: colour("surface") };
  return {
    nodes: { font, borderWidth: 1, borderWidthSelected: 2, labelHighlightBold: false },
    edges: { smooth: { type: "curvedCW", roundness: 0.08 }, hoverWidth: 0.3, selectionWidth: 0.3 },
    interaction: { hover: true, zoomView: false, dragView: false },
  };
}
