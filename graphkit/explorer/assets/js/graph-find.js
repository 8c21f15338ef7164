// The box that finds a node anywhere in the graph, by words of its name or by its id.

import { fill, h } from "./dom.js";
import { nodeSwatch } from "./graph-controls.js";
import { nodeKeyed, nodesOfKind } from "./graph-store.js";
import { KIND_NAMES } from "./graph-styles.js";

const NODES_FOUND = 8;
const FINDABLE = ["Cluster", "User", "Family", "Error", "Topic", "Fix", "Link"];

/** Exact names come first, then what is on show, then kind by kind. "1382#18" is a post. */
function nodesMatching(text, places) {
  const wanted = text.trim().toLowerCase().replace(/^@/, "");
  if (!wanted) return [];
  const post = /^\d+ ?#\d+$/.test(wanted) && nodeKeyed(`Post:${wanted.replace(/ ?#/, ".")}`);
  if (post) return [post];
  const words = wanted.split(/\s+/);
  const isExact = (caption, id) => caption.toLowerCase() === wanted || String(id) === wanted;
  const fits = (caption, id) => {
    const lower = caption.toLowerCase();
    return words.every((word) => lower.includes(word)) || String(id) === wanted;
  };
  const worth = (node) => 2 * isExact(node.caption, node.id) + places.has(node);
  const found = FINDABLE.flatMap((kind) => nodesOfKind(kind, fits).sort((a, b) => b.weight - a.weight));
  const ranks = Map.groupBy(found, worth);
  return [3, 2, 1, 0].flatMap((rank) => ranks.get(rank) ?? []).slice(0, NODES_FOUND);
}

export function nodeFinder(explorer) {
  const list = h("ul.matches");
  const choose = (node) => {
    input.value = "";
    fill(list);
    explorer.pick(node);
    explorer.stage.element.focus({ preventScroll: true });
  };
  const match = (node) =>
    h(
      "li",
      h(
        "button",
        { type: "button", onclick: () => choose(node) },
        nodeSwatch(node.kind, node),
        h("span", node.caption),
        h("small", KIND_NAMES[node.kind][0]),
      ),
    );
  const oninput = () => {
    const found = explorer.state ? nodesMatching(input.value, explorer.scene.places) : [];
    fill(
      list,
      found.map(match),
      input.value.trim() && !found.length ? h("li.meta", "Nothing here has that name.") : null,
    );
  };
  const onkeydown = (event) => {
    event.stopPropagation(); // Here, keys are letters.
    const stops = [input, ...list.querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(event.target) + step]?.focus();
    else if (event.key === "Enter" && event.target === input) stops[1]?.click();
    else if (event.key === "Escape") choose(explorer.state?.selected);
    else return;
    event.preventDefault();
  };
  const input = h("input", { type: "search", autocomplete: "off", spellcheck: false, oninput });
  return {
    element: h(".finder", { onkeydown }, input, list),
    focus: () => input.focus(),
    prompt: (words) => Object.assign(input, { placeholder: words, ariaLabel: words }),
  };
}
