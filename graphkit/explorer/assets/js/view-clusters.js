import { timeChart } from "./chart.js";
import { clusterMap, shareLegend } from "./cluster-map.js";
import { clusters, listed, ownedRows, topics, topicsWhere, totals } from "./data.js";
import { h } from "./dom.js";
import { bestTopicsCard } from "./fixes.js";
import { count, number } from "./format.js";
import { groupColumns, groupFigures, resolversCard, solversSection } from "./groups.js";
import { clusterLink, errorLink, familyLink, forumLink, titleOf, topicLink } from "./links.js";
import { barList, onlyTheTop, outcomeLegend } from "./outcomes.js";
import { sortableTable } from "./table.js";
import { topicsCard } from "./topics.js";
import { card, chooser, columns, empty, heading, leftOut, note } from "./widgets.js";

export function clusterList() {
  const all = listed(clusters);
  if (!all.length) return [heading("Clusters"), empty("No topics here are alike enough to form a cluster.")];
  const lists = { error: all.filter((cluster) => cluster.about_errors), all };
  const choices = {
    ...(lists.error.length > 0 &&
      lists.error.length < all.length && { error: ["Of errors", h("small", number(lists.error.length))] }),
    all: ["All", h("small", number(all.length))],
  };
  const [buttons, pane] = chooser("show", choices, (name) => clusterMapAndTable(name, lists[name]));
  const about = [
    "Subjects: topics that share words, errors and links. A family is finer, and holds one problem.",
  ];
  return [heading("Clusters", { about, action: buttons }), pane];
}

function clusterMapAndTable(name, members) {
  const map = clusterMap(name);
  const label = { name: "Cluster", style: "main", value: (c) => c.label, cell: (c) => clusterLink(c.id) };
  const reports = { name: "With errors", style: "minor", value: (c) => c.error_topics };
  const [size, ...outcomes] = groupColumns();
  const table = sortableTable(members, [label, size, reports, ...outcomes], {
    sort: name === "all" ? "-topics" : "-with-errors",
    onPoint: (cluster) => map.pickOut(cluster?.id),
  });
  const rest = leftOut(listed(clusters).length, totals.groups.cluster, ["cluster"], "--cluster ID");
  return [
    card("Map", shareLegend(), map.element),
    card(count(members.length, "cluster"), outcomeLegend(), table, rest),
  ];
}

export async function clusterDetail(cluster) {
  const members = topicsWhere((topic) => topic.cluster_id === cluster.id);
  const rows = ownedRows("cluster_error", cluster.id);
  const reported = [
    barList(
      rows,
      errorLink,
      cluster.error_topics ? "None on this page." : "None of its topics reports an error.",
    ),
    onlyTheTop(rows, `errors --cluster ${cluster.id}`),
  ];
  const problems = ownedRows("cluster_family", cluster.id);
  const recurring = problems.length > 0 && [
    h("h3", "Families"),
    barList(problems, familyLink),
    onlyTheTop(problems, `families --cluster ${cluster.id}`),
  ];
  const solvers = solversSection("cluster", cluster.id);
  return [
    heading(cluster.label, {
      within: "Clusters",
      node: `Cluster:${cluster.id}`,
      about: [`Cluster ${cluster.id}`, `${count(cluster.error_topics, "topic")} with an error`],
    }),
    groupFigures(cluster),
    columns(
      card("Errors", outcomeLegend(), reported, recurring, solvers),
      await bestTopicsCard("Its best resolved topics", cluster, mostCited(cluster)),
    ),
    columns(
      timeChart("Requests", ownedRows("cluster_period", cluster.id)),
      resolversCard("cluster", cluster.id),
    ),
    topicsCard("Topics", members, { all: cluster.topics }),
  ];
}

function mostCited({ cited_fix_topic_id: id, cited_fix_title: title, cited_fix_url: url, cited_fix_count }) {
  if (id == null) return null;
  const name = titleOf({ id, title });
  const link = topics.has(id) ? topicLink(id) : (forumLink(url, name) ?? name);
  return note(`Replies in ${count(cited_fix_count, "topic")} point to `, link);
}
