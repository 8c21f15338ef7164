// Who is rising and who has left, by the rules of analysis/people/movers.py.

import { core, rankedPeople, resolved, totals } from "./data.js";
import { h } from "./dom.js";
import { day, number } from "./format.js";
import { personLink } from "./links.js";
import { greatestFirst } from "./sums.js";
import { card, columns, empty, listOf, note } from "./widgets.js";

export function moversCards() {
  if (!totals.now) return null;
  const { recent_days, rising_topics, rising_trend, missed_from } = core.rules;
  const moversCard = (title, movement, order, about, rule) => {
    const movers = rankedPeople()
      .filter((person) => person.movement === movement)
      .sort(greatestFirst(order));
    const line = (person) => h(".found.mover", personLink(person.username), h("span.meta", about(person)));
    const aside = h("span.meta", `As of ${day(totals.now)}`);
    return card(title, aside, movers.length ? listOf(movers, line, 5) : empty("Nobody."), note(rule));
  };
  return columns(
    moversCard(
      "Rising",
      "rising",
      (person) => person.recent_resolved,
      (person) =>
        `${number(person.recent_resolved)} of their ${number(resolved(person))} resolved are recent`,
      `They resolved ${rising_topics} or more requests in the last ${recent_days} days: a share of all that is at least ${rising_trend} times their earlier one.`,
    ),
    moversCard(
      "Have left",
      "left",
      (person) => person.last_active,
      (person) => `${number(resolved(person))} resolved · last active ${day(person.last_active)}`,
      `They resolved ${missed_from} or more requests, and have not posted for ${core.days_until_gone} days. The latest to leave is first.`,
    ),
  );
}
