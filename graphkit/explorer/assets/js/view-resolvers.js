import { addressOf } from "./address.js";
import { timeChart } from "./chart.js";
import { core, owned, people, rankedPeople, topicsWhere, totals } from "./data.js";
import { h } from "./dom.js";
import { count, day, decimal, duration, number, percent } from "./format.js";
import { clusterLink, errorLink, forumLink, personLink } from "./links.js";
import { networkMap } from "./map.js";
import { barList, onlyTheTop, outcomeLegend, solvedInWords } from "./outcomes.js";
import { card, chooser, columns, empty, figures, heading, leftOut, legend } from "./parts.js";
import { sortableTable } from "./table.js";
import { topicsCard } from "./topics.js";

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
      column("Rate", "solve_rate", percent, "Solved over answered: the lower 95% bound", "minor"),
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

export function personDetail(person) {
  const name = person.username;
  const bars = (title, tally, link) => {
    const rows = owned(tally, name);
    return (
      rows.length > 0 &&
      card(title, outcomeLegend("Replied"), [barList(rows, link), onlyTheTop(rows, "export --as csv")])
    );
  };
  const involved = topicsWhere((topic) => topic.asker === name || topic.solvers.includes(name));
  const lists = {
    solved: involved.filter((topic) => topic.asker !== name),
    asked: involved.filter((topic) => topic.asker === name),
  };
  const solved = person.accepted + person.inferred;
  const choices = { ...(solved && { solved: "Solved" }), ...(lists.asked.length && { asked: "Asked" }) };
  const [buttons, pane] = chooser("show", choices, (which) => {
    if (which === "asked") return topicsCard("Topics they asked", lists.asked);
    return which && topicsCard("Topics they solved for others", lists.solved, { all: solved });
  });
  return [
    heading(name, {
      within: "Resolvers",
      about: [
        person.name !== name && person.name,
        count(person.posts, "post"),
        person.last_active && `Last active ${day(person.last_active)}`,
      ],
      action: forumLink(person.url, "Profile on the forum", ".button"),
    }),
    person.rank ? personFigures(person) : empty("Not ranked: only people who reply to others are."),
    columns(
      bars("Clusters they solve", "person_cluster", clusterLink),
      bars("Errors they solve", "person_error", errorLink),
    ),
    columns(
      bars("Whom they helped", "person_asker", personLink),
      timeChart("Topics answered", owned("person_period", name), { rest: "Replied" }),
    ),
    buttons,
    pane,
  ];
}

function personFigures(person) {
  const hours = person.median_hours_to_answer;
  return figures(
    ["Rank", number(person.rank), `score ${decimal(person.score, 1)}`],
    totals.accepted > 0 && [
      "Accepted",
      number(person.accepted),
      `and ${number(person.self_solved)} self-solved`,
    ],
    ["Inferred", number(person.inferred), "unmarked solutions"],
    ["Answered", number(person.topics_answered), `for ${count(person.people_helped, "person", "people")}`],
    ["Solve rate", percent(person.solve_rate), "at least, inferred included"],
    hours != null && ["Time to answer", duration(hours), "median"],
  );
}
