import { timeChart } from "./chart.js";
import { errors, listed, ownedRows, resolved, topicsWhere, totals } from "./data.js";
import { h } from "./dom.js";
import { errorFixesCard } from "./fixes.js";
import { count, day } from "./format.js";
import { groupColumns, groupFigures, likelySolvers, resolversCard } from "./groups.js";
import { clusterLink, correctedMark, errorLink, familyLink } from "./links.js";
import { barList, outcomeLegend } from "./outcomes.js";
import { FIX_NAMES } from "./post.js";
import { sortableTable } from "./table.js";
import { topicsCard } from "./topics.js";
import { card, columns, empty, heading, leftOut, note } from "./widgets.js";

export function errorList() {
  const about = [
    "One signature for each error, whatever the numbers and paths. A * stands for a part that varies.",
  ];
  const all = listed(errors);
  if (!all.length) return [heading("Errors", { about }), empty("No post here reports an error.")];
  const signature = { name: "Error", style: "main", value: (e) => e.signature, cell: (e) => errorLink(e.id) };
  const table = sortableTable(all, [signature, ...groupColumns()], {
    sort: "-topics",
    last: (error) => error.generic,
  });
  const generic = all.some((error) => error.generic);
  return [
    heading("Errors", { about: [...about, generic && "Generic errors, which name no cause, come last."] }),
    card(
      count(totals.groups.error, "signature"),
      outcomeLegend(),
      table,
      leftOut(all.length, totals.groups.error, ["error"], "--error WORDS"),
    ),
  ];
}

export async function errorDetail(error) {
  const members = topicsWhere((topic) => topic.errors.includes(error.id));
  const earlier = members.filter((topic) => Object.hasOwn(FIX_NAMES, topic.ending)).length - resolved(error);
  const cluster = clusterLink(error.cluster_id);
  const pasted = error.example !== error.signature && [
    h("h3", "As someone pasted it"),
    h("pre", error.example),
  ];
  const problems = ownedRows("error_family", error.id);
  const recurring = problems.length > 0 && [h("h3", "Families of its topics"), barList(problems, familyLink)];
  return [
    heading(error.signature, {
      within: "Errors",
      node: `Error:${error.id}`,
      style: ".signature",
      about: [
        error.generic && "Generic: it names no cause, so its topics need not share a problem or a fix",
        correctedMark(error),
        cluster && ["Mostly in the cluster ", cluster],
        error.last_seen && `Last seen ${day(error.last_seen)}`,
      ],
    }),
    groupFigures(error),
    earlier > 0 &&
      note(`These figures leave out the fix of ${count(earlier, "topic")}: it came before the error did.`),
    columns(
      await errorFixesCard(error),
      card("Who could help now", null, likelySolvers("error", error.id), pasted, recurring),
    ),
    columns(timeChart("Requests", ownedRows("error_period", error.id)), resolversCard("error", error.id)),
    topicsCard("Topics that report it", members, { all: error.topics }),
  ];
}
