// The figures of errors, families and clusters under a filter. They repeat analysis/totals.py.

import { clusters, core, errors, families, topics, topicUrl } from "./data.js";
import {
  greatestFirst,
  isSolved,
  latestOf,
  leastFirst,
  medianOf,
  outcomeSums,
  roundedTo,
  sumOf,
  trendAmong,
} from "./sums.js";

/** For each kind of group, pairs of a record and its new figures. */
export function groupChanges(rows) {
  const trendOf = trendAmong(rows.topics);
  const changes = (records, members, keyOf, more) => {
    const byKey = Map.groupBy(members, keyOf);
    const byName = [...records.values()].sort(leastFirst((group) => group.signature ?? group.id));
    const inOrder = byName.sort(
      greatestFirst(
        (group) => !group.generic,
        (group) => byKey.get(group.id)?.length ?? 0,
        (group) => sumOf(byKey.get(group.id) ?? [], (row) => row.reports),
      ),
    );
    return inOrder.map((group, place) => {
      const own = byKey.get(group.id) ?? [];
      const figures = { ...outcomesOfGroup(own), ...trendOf(own), ...more(own, group) };
      return [group, { ...figures, place, filtered_out: own.length === 0 }];
    });
  };
  const links = Map.groupBy(rows.links, ({ topic }) => topic.cluster_id);
  return {
    error: changes(errors, rows.reports, (row) => row.id, homeCluster),
    family: changes(families, rows.topics, (row) => row.topic.family_id, homeCluster),
    cluster: changes(
      clusters,
      rows.topics,
      (row) => row.topic.cluster_id,
      (own, cluster) => ({
        ...errorsOfCluster(own),
        ...citedFix(links.get(cluster.id) ?? [], cluster),
      }),
    ),
  };
}

function outcomesOfGroup(own) {
  const counting = own.filter((row) => !row.fixed_before).map((row) => row.topic);
  const inReplies = new Set(own.filter((row) => row.in_reply).map((row) => row.topic));
  const best = counting
    .filter((topic) => topic.fix_post_number != null)
    .sort(
      greatestFirst(
        (topic) => !inReplies.has(topic),
        isSolved,
        (topic) => topic.cited,
        (topic) => topic.outcome_confidence ?? 0,
        (topic) => topic.id,
      ),
    );
  return {
    ...outcomeSums(own),
    median_hours_to_solution: roundedTo(medianOf(counting.map((topic) => topic.hours_to_solution)), 2),
    last_seen: latestOf(own.map((row) => row.last ?? row.day)),
    best_fix_topic_ids: best.slice(0, core.rules.best_fixes).map((topic) => topic.id),
  };
}

function homeCluster(own) {
  const inside = [...Map.groupBy(own, ({ topic }) => topic.cluster_id)];
  return { cluster_id: inside.find(([, some]) => 2 * some.length > own.length)?.[0] ?? null };
}

function errorsOfCluster(own) {
  const error_topics = sumOf(own, ({ topic }) => topic.errors.length > 0);
  const troubled = sumOf(
    own,
    ({ topic }) => (topic.intent ?? "problem") === "problem" || topic.error_id != null,
  );
  return { error_topics, about_errors: error_topics > 0 && 2 * troubled > own.length };
}

function citedFix(links, cluster) {
  const byTarget = [...Map.groupBy(links, (link) => link.target)];
  const [id, citing] =
    byTarget.sort(
      greatestFirst(
        ([, some]) => some.length,
        ([target]) => -target,
      ),
    )[0] ?? [];
  const named = id !== cluster.cited_fix_topic_id && {
    cited_fix_title: topics.get(id)?.title,
    cited_fix_url: topicUrl(id),
  };
  return { cited_fix_topic_id: id, cited_fix_count: citing?.length ?? 0, ...named };
}
