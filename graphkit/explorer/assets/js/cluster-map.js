// The map of subjects. A cluster opens to its families, and a family to its topics.

import { number } from "./format.js";
import { interleavedTies, tiesOfKind } from "./graph-neighbours.js";
import { nodesOfKind } from "./graph-store.js";
import { shareSteps } from "./graph-styles.js";
import { networkMap, restOfList, strongestTies } from "./map.js";
import { legend } from "./widgets.js";

/** The map that begins with the clusters with most "error" topics, or with the largest of "all". */
export function clusterMap(which) {
  return networkMap("Map of clusters", "Cluster", () => {
    const all = nodesOfKind("Cluster");
    const isByErrors = which === "error";
    const listed = isByErrors ? all.toSorted((a, b) => b.record.error_topics - a.record.error_topics) : all;
    const leading = listed.filter(({ record }) => !isByErrors || record.about_errors);
    return {
      name: which,
      isMap: true,
      isCore: (node) => node.kind === "Cluster",
      inward: ["FAMILY_IN.in", "IN_FAMILY.in", "IN_CLUSTER.in"],
      first: (frame) => firstClusters(leading, frame),
      ...restOfList(listed, "ALIKE", ["cluster", "clusters"]),
      caption: ({ places }) => {
        const drawn = all.filter((node) => places.has(node)).length;
        const order = isByErrors ? "those with the most errors" : "the largest";
        return [
          "A circle is a cluster, sized by its topics and joined to those most like it. ",
          "Double-click it for its families, and a family for its topics. ",
          drawn < all.length && `Drawn: ${drawn} of ${number(all.length)}, ${order} first.`,
        ];
      },
    };
  });
}

/** The first clusters and, in any room that they leave, their most common errors. */
function firstClusters(leading, frame) {
  const shown = leading.slice(0, frame.nodes);
  const room = Math.floor(0.6 * (frame.nodes - shown.length));
  const theirs = shown.map((cluster) => tiesOfKind(cluster, "ERROR_IN.in"));
  return [[...strongestTies("ALIKE", shown), ...interleavedTies(theirs, room)], shown];
}

export function shareLegend() {
  const bounds = [0, ...shareSteps(), 100];
  const shades = bounds.slice(1).map((upper, at) => ["dot", `${bounds[at]}–${upper}%`, `share-${at}`]);
  return legend([null, "Requests solved or answered"], ...shades);
}
