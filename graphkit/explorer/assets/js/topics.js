import { isSolved, totals } from "./data.js";
import { h, joined } from "./dom.js";
import { day, number } from "./format.js";
import { forumLink, personLink, titleOf, topicLink } from "./links.js";
import { statusChip } from "./outcomes.js";
import { card, chooser, empty, leftOut } from "./widgets.js";
import { sortableTable } from "./table.js";

const TOPIC_FILTERS = {
  all: ["All", () => true],
  unsolved: ["Unsolved", (topic) => !isSolved(topic)],
  accepted: ["Accepted", (topic) => topic.status === "accepted"],
  inferred: ["Inferred", (topic) => topic.status === "inferred"],
};

/** A card with a table of topics. `all` is how many the forum has, if the page may hold fewer. */
export function topicsCard(title, members, { all = members.length, first = 10 } = {}) {
  const lists = {};
  const choices = {};
  for (const [name, [text, test]] of Object.entries(TOPIC_FILTERS)) {
    lists[name] = members.filter(test);
    const narrows = lists[name].length > 0 && lists[name].length < members.length;
    if (name === "all" || narrows) choices[name] = [text, h("small", number(lists[name].length))];
  }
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
      name: "Status",
      style: "text",
      value: (topic) => topic.status,
      cell: (topic) => statusChip(topic.status, topic.confidence),
    },
    totals.people > 0 && {
      name: "Solved by",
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
    dated && { name: "Asked", style: "minor", value: (t) => t.created_at, cell: (t) => day(t.created_at) },
  ];
  return sortableTable(members.toReversed(), shown, { sort: dated ? "-asked" : "-posts", first });
}
