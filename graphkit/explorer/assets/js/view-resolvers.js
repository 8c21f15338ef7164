import { rankedPeople, totals } from "./data.js";
import { h } from "./dom.js";
import { count, day, decimal, duration, number, percent } from "./format.js";
import { helpNetwork } from "./help-network.js";
import { correctedMark, goneMark, personLink } from "./links.js";
import { moversCards } from "./movers.js";
import { kindsOfFix } from "./outcomes.js";
import { sortableTable } from "./table.js";
import { card, chooser, columns, empty, heading, leftOut } from "./widgets.js";

export function resolverList() {
  const ranked = rankedPeople();
  if (!ranked.length) {
    const why = totals.people
      ? "Nobody has resolved another person's request."
      : "This dump names no authors.";
    return [heading("Resolvers"), empty(`${why} So there is nobody to rank.`)];
  }
  const map = helpNetwork();
  const choices = { solving: "Solving", reach: "Reach", network: "Network" };
  const [buttons, pane] = chooser("show", choices, (name) =>
    sortableTable(ranked, resolverColumns(name), {
      sort: "-score",
      first: 16,
      onPoint: (person) => map.pickOut(person?.username),
    }),
  );
  const marked = totals.accepted ? "an accepted answer counts 1, " : "";
  const basis = `${marked}a confirmed fix counts its confidence, and an unconfirmed answer half of that.`;
  const rest = leftOut(ranked.length, totals.resolvers, ["resolver"], "--user NAME");
  return [
    heading("Resolvers", { about: [`Ranked by requests resolved for other people: ${basis}`] }),
    columns(
      card(count(totals.resolvers, "resolver"), buttons, pane, rest),
      card("Help network", null, map.element),
    ),
    moversCards(),
  ];
}

function resolverColumns(choice) {
  const column = (name, property, format, hint, style) => ({
    name,
    hint,
    style,
    value: (person) => person[property],
    cell: (person) => format(person[property]),
  });
  const places = (digits) => (value) => decimal(value, digits);
  const chosen = {
    solving: kindsOfFix().map(([kind, name]) => column(name, kind, number, "In other people's topics")),
    reach: [
      column("Replied in", "topics_answered", number, "Other people's topics"),
      column("Askers", "people_helped", number, "Different askers they replied to", "minor"),
      column(
        "Rate",
        "solve_rate",
        percent,
        "Accepted and confirmed over requests replied to, damped",
        "minor",
      ),
      column("Replies in", "median_hours_to_answer", duration, "Median time to their first reply"),
    ],
    network: [
      column("PageRank", "pagerank", places(4), "Rank flows from asker to answerer"),
      column("Betweenness", "betweenness", places(4), "How often they link others", "minor"),
      column("Last active", "last_active", day),
    ],
  };
  const name = {
    name: "Person",
    style: "main",
    value: (person) => person.username,
    cell: (person) =>
      h(
        ".ranked",
        h("span", person.rank),
        h("div", personLink(person.username), correctedMark(person), goneMark(person)),
      ),
  };
  return [name, column("Score", "score", places(1)), ...chosen[choice]];
}
