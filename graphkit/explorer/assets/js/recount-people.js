// People's records under a filter. They repeat analysis/people/resolvers.py and movers.py.

import { core, people, resolved } from "./data.js";
import { addDays } from "./days.js";
import {
  creditOf,
  greatestFirst,
  leastFirst,
  medianOf,
  outcomeSums,
  roundedTo,
  sumOf,
  trendAmong,
} from "./sums.js";

/** Pairs of a person and their new figures. */
export function peopleChanges({ answers, authors, endedOn }) {
  const [answersBy, postsBy] = [answers, authors].map((rows) => Map.groupBy(rows, (row) => row.person));
  const isResolving = (answer) => answer.kind != null;
  const trendOf = trendAmong(answers.filter(isResolving));
  const goneBy = endedOn && addDays(endedOn, -core.days_until_gone);
  const byName = [...people.values()].sort(leastFirst((person) => person.username));
  const changes = byName.map((person) => {
    const own = answersBy.get(person) ?? [];
    const posts = sumOf(postsBy.get(person) ?? [], (row) => row.posts);
    const record = answerRecord(own);
    const { recent_topics, direction } = trendOf(own.filter(isResolving));
    const has_left = goneBy ? person.last_active <= goneBy : person.has_left;
    const isMissed = has_left && resolved(record) >= core.rules.missed_from;
    const movement = isMissed ? "left" : direction === "rising" ? direction : null;
    return [
      person,
      { ...record, posts, has_left, movement, recent_resolved: recent_topics, filtered_out: !posts },
    ];
  });
  changes.sort(
    greatestFirst(
      ([, figures]) => figures.score,
      ([, figures]) => figures.accepted,
      ([, figures]) => figures.topics_answered,
    ),
  );
  let rank = 0;
  for (const [place, [, figures]] of changes.entries()) {
    Object.assign(figures, { place, rank: resolved(figures) > 0 ? ++rank : null });
  }
  return changes;
}

function answerRecord(answers) {
  const { topics, requests, accepted, inferred, unconfirmed } = outcomeSums(answers);
  return {
    accepted,
    inferred,
    unconfirmed,
    topics_answered: topics,
    score: creditOf(answers),
    people_helped: new Set(answers.map((answer) => answer.topic.asker).filter(Boolean)).size,
    solve_rate: roundedTo((accepted + inferred) / (requests + core.rules.unproven), 3),
    median_hours_to_answer: roundedTo(medianOf(answers.map((answer) => answer.hours_to_answer)), 2),
  };
}
