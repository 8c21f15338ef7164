import { timeChart } from "./chart.js";
import { core, families, listed, ownedRows, topicsWhere, totals } from "./data.js";
import { h } from "./dom.js";
import { familyFixesCard } from "./fixes.js";
import { count, day } from "./format.js";
import { groupColumns, groupFigures, resolversCard, solversSection } from "./groups.js";
import { clusterLink, correctedMark, errorLink, familyLink } from "./links.js";
import { barList, onlyTheTop, outcomeLegend } from "./outcomes.js";
import { sortableTable } from "./table.js";
import { topicsCard } from "./topics.js";
import { card, columns, empty, heading, leftOut } from "./widgets.js";

export function familyList() {
  const about = ["Topics that share one problem, with or without a pasted error. Open one to see its fixes."];
  const all = listed(families);
  if (!all.length) return [heading("Families", { about }), empty("No family has been found here.")];
  const label = { name: "Family", style: "main", value: (f) => f.label, cell: (f) => familyLink(f.id) };
  const table = sortableTable(all, [label, ...groupColumns()], { sort: "-topics" });
  const rest = leftOut(all.length, totals.groups.family, ["family", "families"], "--family ID");
  return [
    heading("Families", { about }),
    card(count(totals.groups.family, "family", "families"), outcomeLegend(), table, rest),
  ];
}

export async function familyDetail(family) {
  const members = topicsWhere((topic) => topic.family_id === family.id);
  const cluster = clusterLink(family.cluster_id);
  const rows = ownedRows("family_error", family.id);
  const nothing = core.focus ? "None on this page." : "None of its topics pastes an error.";
  const reported = [barList(rows, errorLink, nothing), onlyTheTop(rows, `errors --family ${family.id}`)];
  const solvers = solversSection("family", family.id);
  return [
    heading(family.label, {
      within: "Families",
      node: `Family:${family.id}`,
      about: [
        [`Family ${family.id}`, correctedMark(family)],
        cluster && ["Mostly in the cluster ", cluster],
        family.last_seen && `Last asked ${day(family.last_seen)}`,
      ],
    }),
    groupFigures(family),
    columns(
      await familyFixesCard(family),
      card(
        "Why these belong together",
        null,
        h("p", family.reason),
        h("h3", "Errors in its topics"),
        reported,
        solvers,
      ),
    ),
    topicsCard("Topics", members, { all: family.topics }),
    columns(timeChart("Requests", ownedRows("family_period", family.id)), resolversCard("family", family.id)),
  ];
}
