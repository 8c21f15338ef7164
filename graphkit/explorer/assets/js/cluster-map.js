import { addressOf } from "./address.js";
import { clusters, core, errors, owned, totals } from "./data.js";
import { h } from "./dom.js";
import { count, number, percent } from "./format.js";
import { errorLink } from "./links.js";
import { networkMap } from "./map.js";
import { kindsInWords } from "./outcomes.js";
import { legend } from "./widgets.js";

/** The map of the clusters with an "error", or of "all", of which there are `total`. */
export function clusterMap(which, total) {
  const steps = shareSteps();
  const order = which === "all" ? "largest" : "with the most errors";
  return networkMap(core.networks[`${which}_clusters`], {
    title: "Map of clusters. The table below lists the same clusters.",
    fill: (id) => {
      const share = clusters.get(id).resolved_share ?? totals.resolved_share;
      return `share-${steps.filter((step) => 100 * share >= step).length}`;
    },
    figure: (id) => number(clusters.get(id).topics),
    stroke: ({ to }) => ({
      tone: errors.has(to) ? "edge" : "faint",
      width: errors.has(to) ? 1 : 2,
      arrows: "",
    }),
    address: (id) => addressOf(clusters.has(id) ? "clusters" : "errors", id),
    tip: (id) => groupTip(clusters.get(id) ?? errors.get(id)),
    caption: (ids) => {
      const drawn = ids.filter((id) => clusters.has(id)).length;
      return [
        "A circle is a cluster, sized by its topics and joined to those most like it. ",
        drawn < ids.length && "Its most common errors are in boxes. ",
        drawn < total && `Drawn: the ${drawn} ${order}, of ${number(total)}. The table has the rest.`,
      ];
    },
  });
}

export function shareLegend() {
  const bounds = [0, ...shareSteps(), 100];
  const shades = bounds.slice(1).map((upper, at) => ["dot", `${bounds[at]}–${upper}%`, `share-${at}`]);
  return legend([null, "Requests solved or answered"], ...shades);
}

/** The four percentages between five colours. The middle colour is the forum's own share. */
function shareSteps() {
  const middle = Math.min(94, Math.max(6, 100 * totals.resolved_share));
  const width = Math.min(10, Math.min(middle, 100 - middle) / 3);
  return [-1.5, -0.5, 0.5, 1.5].map((offset) => Math.round(middle + offset * width));
}

function groupTip(group) {
  const [main] = owned("cluster_error", group.id);
  return [
    h("b", group.label ?? group.signature),
    h("div", `${count(group.topics, "topic")}, ${count(group.requests, "request")}`),
    group.requests > 0 &&
      h("div", `${percent(group.resolved_share)} solved or answered: ${kindsInWords(group)}`),
    main && errorLink(main.key),
  ];
}
