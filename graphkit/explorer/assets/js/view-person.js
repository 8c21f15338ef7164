import { timeChart } from "./chart.js";
import { ownedRows, resolved, topicsWhere, totals } from "./data.js";
import { count, day, decimal, duration, number } from "./format.js";
import { clusterLink, correctedMark, errorLink, familyLink, forumLink, personLink } from "./links.js";
import { onlyTheTop, outcomeLegend, resolvedList } from "./outcomes.js";
import { topicsCard } from "./topics.js";
import { card, chooser, columns, empty, figures, heading } from "./widgets.js";

export function personDetail(person) {
  const name = person.username;
  const bars = (title, tally, link) => {
    const rows = ownedRows(tally, name);
    return (
      rows.length > 0 &&
      card(title, outcomeLegend(null), [resolvedList(rows, link), onlyTheTop(rows, "export --as csv")])
    );
  };
  return [
    heading(name, {
      within: "Resolvers",
      node: `User:${name}`,
      about: [
        correctedMark(person),
        person.name !== name && person.name,
        count(person.posts, "post"),
        person.last_active && `Last active ${day(person.last_active)}`,
      ],
      action: forumLink(person.url, "Profile on the forum", ".button"),
    }),
    person.rank
      ? personFigures(person)
      : empty(
          "Not ranked: a resolver is someone whose post is the fix or answer of another person's request.",
        ),
    columns(
      bars("What they resolved, by cluster", "person_cluster", clusterLink),
      bars("By family", "person_family", familyLink),
    ),
    columns(
      bars("By error in the topic", "person_error", errorLink),
      bars("By asker", "person_asker", personLink),
    ),
    columns(
      timeChart("Requests replied to", ownedRows("person_period", name), { rest: "Only replied" }),
      bars("Who resolved their requests", "asker_person", personLink),
    ),
    personTopics(person),
  ];
}

function personTopics(person) {
  const { username, topics_answered } = person;
  const replied = topicsWhere((topic) => topic.answerers.includes(username));
  const theirs = replied.filter((topic) => topic.solvers.includes(username));
  const asked = topicsWhere((topic) => topic.asker === username);
  const lists = {
    Resolved: ["Requests of others that they resolved", theirs, { all: resolved(person) }],
    Replied: ["Topics of others that they replied in", replied, { all: topics_answered }],
    Began: ["Topics that they began", asked, { all: asked.length }],
  };
  const names = Object.keys(lists).filter((name) => lists[name][2].all > 0);
  const choices = Object.fromEntries(names.map((name) => [name, name]));
  return names.length > 0 && chooser("show", choices, (name) => topicsCard(...lists[name]));
}

function personFigures(person) {
  const hours = person.median_hours_to_answer;
  return figures(
    ["Rank", number(person.rank), `score ${decimal(person.score, 1)}`],
    totals.accepted > 0 && ["Accepted", number(person.accepted), "marked on the forum"],
    ["Confirmed", number(person.inferred), "in the thread"],
    ["Unconfirmed", number(person.unconfirmed), "answers"],
    [
      "Replied in",
      number(person.topics_answered),
      `topics of ${count(person.people_helped, "person", "people")}`,
    ],
    hours != null && ["Time to reply", duration(hours), "median"],
  );
}
