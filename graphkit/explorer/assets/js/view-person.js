import { timeChart } from "./chart.js";
import { owned, topicsWhere, totals } from "./data.js";
import { count, day, decimal, duration, number, percent } from "./format.js";
import { clusterLink, errorLink, forumLink, personLink } from "./links.js";
import { barList, onlyTheTop, outcomeLegend } from "./outcomes.js";
import { card, chooser, columns, empty, figures, heading } from "./widgets.js";
import { topicsCard } from "./topics.js";

export function personDetail(person) {
  const name = person.username;
  const bars = (title, tally, link) => {
    const rows = owned(tally, name);
    return (
      rows.length > 0 &&
      card(title, outcomeLegend("Replied"), [barList(rows, link), onlyTheTop(rows, "export --as csv")])
    );
  };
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
    personTopics(person),
  ];
}

function personTopics({ username, accepted, inferred, topics_answered }) {
  const answered = topicsWhere((topic) => topic.answerers.includes(username));
  const solved = answered.filter((topic) => topic.solvers.includes(username));
  const asked = topicsWhere((topic) => topic.asker === username);
  const lists = {
    Solved: ["Topics they solved for others", solved, { all: accepted + inferred }],
    Answered: ["Topics they answered", answered, { all: topics_answered }],
    Asked: ["Topics they asked", asked, { all: asked.length }],
  };
  const names = Object.keys(lists).filter((name) => lists[name][2].all > 0);
  const choices = Object.fromEntries(names.map((name) => [name, name]));
  return names.length > 0 && chooser("show", choices, (name) => topicsCard(...lists[name]));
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
    ["Solve rate", percent(person.solve_rate), "damped; counts inferred"],
    hours != null && ["Time to answer", duration(hours), "median"],
  );
}
