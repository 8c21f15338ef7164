// A table of topics, which can be narrowed to one outcome.

import { totals } from "./data.js";
import { h, joined } from "./dom.js";
import { day, number, percent } from "./format.js";
import { forumLink, personLink, titleOf, topicLink } from "./links.js";
import { ENDINGS, kindsOfFix, outcomeChip, sureness } from "./outcomes.js";
import { sortableTable } from "./table.js";
import { card, chooser, empty, leftOut } from "./widgets.js";

/** A card with a table of topics. `all` is how many the forum has, if the page may hold fewer. */
export function topicsCard(title, members, { all = members.length, first = 10 } = {}) {
  const lists = { all: members, ...Object.groupBy(members, (topic) => topic.ending) };
  const names = { all: "All", ...Object.fromEntries(kindsOfFix()) };
  const narrowing = Object.keys(ENDINGS).filter((ending) => lists[ending]?.length < members.length);
  const choice = (name) => [name, [names[name] ?? ENDINGS[name][0], h("small", number(lists[name].length))]];
  const choices = Object.fromEntries(["all", ...narrowing].map(choice));
  const [buttons, pane] = chooser("status", choices, (name) => topicTable(lists[name], first));
  return card(title, buttons, pane, leftOut(members.length, all, ["topic"], "--topic ID"));
}

function topicTable(members, first) {
  if (!members.length) return empty("None on this page.");
  const dated = totals.first != null;
  const solvers = (topic) => joined([...new Set(topic.solvers)].map(personLink), ", ");
  const shown = [
    {
      name: "Topic",
      style: "main",
      value: titleOf,
      cell: (topic) => [
        topicLink(topic.id),
        "\u00a0",
        forumLink(topic.url, h("span.unseen", "On the forum")),
      ],
    },
    {
      name: "Outcome",
      style: "text.outcome",
      value: (topic) => Object.keys(ENDINGS).indexOf(topic.ending),
      cell: outcomeChip,
    },
    {
      name: "Sure",
      style: "minor",
      value: (topic) => topic.outcome_confidence,
      cell: (topic) => (sureness(topic) ? percent(topic.outcome_confidence) : ""),
      hint: "The chance that the outcome is right, where no mark or correction states it",
    },
    totals.people > 0 && {
      name: "Fix or answer by",
      style: "text.minor",
      value: (t) => t.solvers[0],
      cell: solvers,
    },
    { name: "Posts", style: "minor", value: (topic) => topic.posts },
    {
      name: "Chain",
      style: "minor",
      value: (t) => t.longest_chain,
      hint: "Posts on its longest reply chain",
    },
    dated && {
      name: "Asked",
      style: "minor.date",
      value: (t) => t.created_at,
      cell: (t) => day(t.created_at),
    },
  ];
  return sortableTable(members.toReversed(), shown, { sort: dated ? "-asked" : "-posts", first });
}
