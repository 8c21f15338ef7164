import { addressOf } from "./address.js";
import { core, people, rankedPeople, totals } from "./data.js";
import { h } from "./dom.js";
import { count, day, decimal, duration, number, percent } from "./format.js";
import { personLink } from "./links.js";
import { networkMap } from "./map.js";
import { solvedInWords } from "./outcomes.js";
import { card, chooser, columns, empty, heading, leftOut, legend } from "./widgets.js";
import { sortableTable } from "./table.js";

export function resolverList() {
  const ranked = rankedPeople();
  if (!ranked.length) {
    const why = totals.people ? "Nobody has replied to someone else's topic." : "This dump names no authors.";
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
  const basis = totals.accepted
    ? "an accepted answer counts 1, and an inferred solution counts its confidence."
    : "this forum has no solved marks, so the score rests on inferred solutions alone.";
  const key = legend(
    totals.accepted > 0 && ["solid", "Accepted"],
    ["dashed", "Inferred"],
    ["thin", "Replied"],
  );
  const rest = leftOut(ranked.length, totals.resolvers, ["resolver"], "--user NAME");
  return [
    heading("Resolvers", { about: [`Ranked by problems solved for other people: ${basis}`] }),
    columns(
      card(count(totals.resolvers, "resolver"), buttons, pane, rest),
      card("Help network", key, map.element),
    ),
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
    solving: [
      totals.accepted > 0 && column("Accepted", "accepted", number, "Other people's topics"),
      column("Inferred", "inferred", number, "Other people's topics"),
      column("Answered", "topics_answered", number, "Other people's topics they replied in", "minor"),
      column(
        "Rate",
        "solve_rate",
        percent,
        "Accepted and inferred over answered, damped for few answers",
        "minor",
      ),
    ],
    reach: [
      column("Helped", "people_helped", number, "Different askers they replied to"),
      column("Answers in", "median_hours_to_answer", duration, "Median time to their first reply"),
      column("Last active", "last_active", day, null, "minor"),
    ],
    network: [
      column("PageRank", "pagerank", places(4), "Rank flows from asker to answerer"),
      column("Betweenness", "betweenness", places(4), "How often they link others", "minor"),
    ],
  };
  const name = {
    name: "Person",
    style: "main",
    value: (person) => person.username,
    cell: (person) => h(".ranked", h("span", person.rank), personLink(person.username)),
  };
  return [name, column("Score", "score", places(1)), ...chosen[choice]];
}

function helpNetwork() {
  return networkMap(core.networks.help, {
    title: "Who helps whom. The table of resolvers lists the same people.",
    fill: (name) => (people.get(name).score > 0 ? "share-4" : "share-2"),
    stroke: ({ accepted, inferred }) => ({
      tone: accepted + inferred ? "tie" : "edge",
      dashes: !accepted && inferred > 0 && [4, 4],
      width: Math.min(3, 0.8 + Math.log10(1 + accepted + inferred) * 1.5),
      arrows: { to: { enabled: true, scaleFactor: 0.45 } },
    }),
    address: (name) => addressOf("resolvers", name),
    tip: (name) => {
      const person = people.get(name);
      return [h("b", name), h("div", solvedInWords(person)), h("div", count(person.posts, "post"))];
    },
    caption: (names) => [
      "Arrows run from helper to asker. Area shows score, and grey means none. ",
      `Drawn: ${names.length} of ${count(totals.people, "person", "people")}, each with their strongest ties. `,
      "Open a person for more.",
    ],
  });
}
