import { addressOf } from "./address.js";
import { timeChart } from "./chart.js";
import { clusters, core, owned, solvedShare, topics, topicsWhere, totals } from "./data.js";
import { h } from "./dom.js";
import { count, number, percent } from "./format.js";
import { bestFixes, groupColumns, groupFigures, likelySolvers, resolversCard } from "./groups.js";
import { clusterLink, errorLink, forumLink, titleOf, topicLink } from "./links.js";
import { networkMap } from "./map.js";
import { barList, outcomeLegend, solvedInWords } from "./outcomes.js";
import { card, chooser, columns, empty, heading, leftOut, legend, note } from "./parts.js";
import { sortableTable } from "./table.js";
import { topicsCard } from "./topics.js";

export function clusterList() {
  const all = [...clusters.values()];
  if (!all.length) return [heading("Clusters"), empty("No topics here are alike enough to form a cluster.")];
  const lists = { error: all.filter((cluster) => cluster.error_topics > 0), all };
  const choices = {
    ...(lists.error.length && { error: ["With errors", h("small", number(lists.error.length))] }),
    all: ["All", h("small", number(all.length))],
  };
  const [buttons, pane] = chooser("show", choices, (name) => clusterMapAndTable(name, lists[name]));
  const about = ["Families of topics that share errors, links and words. Open one to see its fixes."];
  return [heading("Error clusters", { about, action: buttons }), pane];
}

function clusterMapAndTable(name, members) {
  const steps = shareSteps();
  const which = name === "all" ? "largest" : "with the most errors";
  const map = networkMap(core.networks[`${name}_clusters`], {
    title: "Map of clusters. The table below lists the same clusters.",
    fill: (id) => `share-${steps.filter((step) => 100 * solvedShare(clusters.get(id)) >= step).length}`,
    stroke: () => ({ tone: "faint", arrows: "" }),
    address: (id) => addressOf("clusters", id),
    tip: (id) => clusterTip(clusters.get(id)),
    caption: (drawn) => [
      "Area shows topics, and lines join the most alike. ",
      drawn < members.length &&
        `Drawn: the ${drawn} ${which}, of ${number(members.length)}. The table has the rest.`,
    ],
  });
  const label = { name: "Cluster", style: "main", value: (c) => c.label, cell: (c) => clusterLink(c.id) };
  const reports = { name: "With errors", style: "minor", value: (c) => c.error_topics };
  const [size, ...outcomes] = groupColumns();
  const table = sortableTable(members, [label, size, reports, ...outcomes], {
    sort: name === "all" ? "-topics" : "-with-errors",
    onPoint: (cluster) => map.pickOut(cluster?.id),
  });
  const rest = leftOut(clusters.size, totals.clusters, ["cluster"], "--cluster ID");
  return [
    card("Map", shareLegend(steps), map.element),
    card(count(members.length, "cluster"), outcomeLegend(), table, rest),
  ];
}

/** The four percentages between five colours, centred on the forum's own solved share. */
function shareSteps() {
  const middle = Math.min(80, Math.max(20, 5 * Math.round(20 * solvedShare(totals))));
  return [-15, -5, 5, 15].map((offset) => middle + offset);
}

function shareLegend(steps) {
  const bounds = [0, ...steps, 100];
  const shades = bounds.slice(1).map((upper, at) => ["dot", `${bounds[at]}–${upper}%`, `share-${at}`]);
  return legend([null, `Solved (${totals.accepted ? "accepted or inferred" : "inferred"})`], ...shades);
}

function clusterTip(cluster) {
  const [main] = owned("cluster_error", cluster.id);
  return [
    h("b", cluster.label),
    h("div", `${count(cluster.topics, "topic")}, ${percent(solvedShare(cluster))} solved`),
    h("div", solvedInWords(cluster)),
    main && errorLink(main.key),
  ];
}

export async function clusterDetail(cluster) {
  const members = topicsWhere((topic) => topic.cluster_id === cluster.id);
  const reported = barList(
    owned("cluster_error", cluster.id),
    errorLink,
    "None of its topics reports an error.",
  );
  const solvers = totals.people > 0 && [h("h3", "Who could help now"), likelySolvers("cluster", cluster.id)];
  return [
    heading(cluster.label, {
      within: "Clusters",
      about: [`Cluster ${cluster.id}`, `${count(cluster.error_topics, "topic")} with an error`],
    }),
    groupFigures(cluster),
    columns(
      card("Errors", outcomeLegend(), reported, solvers),
      card("Best fixes", null, await bestFixes(members), mostCited(cluster)),
    ),
    columns(timeChart("Topics", owned("cluster_period", cluster.id)), resolversCard("cluster", cluster.id)),
    topicsCard("Topics", members, { all: cluster.topics }),
  ];
}

function mostCited({ cited_fix_topic_id: id, cited_fix_title: title, cited_fix_url: url, cited_fix_count }) {
  if (id == null) return null;
  const name = titleOf({ id, title });
  const link = topics.has(id) ? topicLink(id) : (forumLink(url, name) ?? name);
  return note(`Replies in ${count(cited_fix_count, "topic")} point to `, link);
}
