// The tallies of tallies.py under a filter, each worked out when a view asks for it.

import { periodOf } from "./calendar.js";
import { clusters, core, errors, families, people, resolved } from "./data.js";
import { creditOf, greatestFirst, leastFirst, outcomeSums } from "./sums.js";

const HELD_KEYS = { error: errors, family: families, cluster: clusters, person: people };

/** A function from a tally's name and an owner to its rows; to null for a table that is no tally. */
export function tallyOf(rows, calendar) {
  const ends = {
    forum: () => 0,
    period: (row) => periodOf(calendar, row.day),
    error: (row) => row.id,
    family: (row) => row.topic.family_id,
    cluster: (row) => row.topic.cluster_id,
    asker: (row) => row.topic.asker,
    person: (row) => row.person?.username,
  };
  return (name, owner) => {
    const [ownerKind, keyKind] = name.split("_");
    if (!ends[keyKind]) return null;
    const own = rowsToCount(rows, name).filter((row) => ends[ownerKind](row) === owner);
    const tally = [...Map.groupBy(own, ends[keyKind])]
      .filter(([key]) => key != null && (HELD_KEYS[keyKind]?.has(key) ?? true))
      .map(([key, some]) => ({
        key,
        ...outcomeSums(some),
        ...(name.includes("person") && { credit: creditOf(some) }),
      }));
    return keyKind === "period" ? tally : largestKeys(tally, keyKind === "person" && ownerKind !== "asker");
  };
}

function rowsToCount({ topics, reports, answers }, name) {
  if (!name.includes("person")) return name.includes("error") ? reports : topics;
  if (!name.includes("error")) return answers;
  const reportsOf = Map.groupBy(reports, (report) => report.topic);
  return answers.flatMap((answer) =>
    (reportsOf.get(answer.topic) ?? [])
      .filter(({ fixed_before }) => !(fixed_before && name === "error_person"))
      .map(({ id, fixed_before }) => ({ ...answer, id, kind: fixed_before ? null : answer.kind })),
  );
}

function largestKeys(tally, byScore) {
  const [credit, accepted, topics] = ["credit", "accepted", "topics"].map((name) => (row) => row[name]);
  const isOfPeople = tally.some((row) => "credit" in row);
  const order = byScore ? [credit, accepted, topics] : isOfPeople ? [resolved, credit] : [topics, resolved];
  return tally
    .filter((row) => !isOfPeople || resolved(row) > 0)
    .sort(leastFirst((row) => row.key))
    .sort(greatestFirst((row) => !errors.get(row.key)?.generic, ...order))
    .slice(0, core.keys_of_an_owner);
}
