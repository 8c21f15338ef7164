import { timeChart } from "./chart.js";
import { errors, owned, solvedShare, topicsWhere, totals } from "./data.js";
import { h } from "./dom.js";
import { count, day, number } from "./format.js";
import { bestFixes, groupColumns, groupFigures, likelySolvers, resolversCard } from "./groups.js";
import { clusterLink, errorLink } from "./links.js";
import { outcomeLegend } from "./outcomes.js";
import { card, chooser, columns, empty, heading, leftOut } from "./widgets.js";
import { sortableTable } from "./table.js";
import { topicsCard } from "./topics.js";

export function errorList() {
  const all = [...errors.values()];
  const lists = { all, unsolved: all.filter((error) => solvedShare(error) === 0) };
  const choices = {
    all: ["All", h("small", number(all.length))],
    unsolved: ["Never solved", h("small", number(lists.unsolved.length))],
  };
  const signature = { name: "Error", style: "main", value: (e) => e.signature, cell: (e) => errorLink(e.id) };
  const [buttons, pane] = chooser("show", choices, (name) =>
    lists[name].length
      ? sortableTable(lists[name], [signature, ...groupColumns()], { sort: "-topics" })
      : empty("None."),
  );
  const rest = leftOut(errors.size, totals.errors, ["error"], "--error WORDS");
  return [
    heading("Errors", {
      about: [
        "One signature for each error, whatever the numbers and paths. A * stands for a part that varies.",
      ],
      action: buttons,
    }),
    card(count(totals.errors, "signature"), outcomeLegend(), pane, rest),
  ];
}

export async function errorDetail(error) {
  const members = topicsWhere((topic) => topic.errors.includes(error.id));
  const cluster = clusterLink(error.cluster_id);
  const pasted = error.example !== error.signature && [
    h("h3", "As someone pasted it"),
    h("pre", error.example),
  ];
  return [
    heading(error.signature, {
      within: "Errors",
      style: ".signature",
      about: [cluster && ["Mostly in ", cluster], error.last_seen && `Last seen ${day(error.last_seen)}`],
    }),
    groupFigures(error),
    columns(
      card("Who could fix it", null, likelySolvers("error", error.id), pasted),
      card("Best fixes", null, await bestFixes(members)),
    ),
    columns(timeChart("Topics", owned("error_period", error.id)), resolversCard("error", error.id)),
    topicsCard("Topics that report it", members, { all: error.topics }),
  ];
}
