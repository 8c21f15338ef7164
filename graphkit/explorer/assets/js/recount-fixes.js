// How well each fix is supported under a filter. It repeats analysis/fixes/support.py.

import { topics } from "./data.js";
import { greatestFirst, isSolved, sumOf } from "./sums.js";

/** The fixes that are given in a topic that passes. Each keeps its text, which may come from another. */
export function recountedFixes(fixes, { links }) {
  const linksTo = Map.groupBy(links, (link) => link.target);
  const isInside = (post) => topics.has(post.topic_id) && !topics.get(post.topic_id).filtered_out;
  const recounted = fixes
    .filter((fix) => fix.posts.some(isInside))
    .map((fix) => ({
      ...fix,
      ...supportOf(fix, fix.posts.filter(isInside), linksTo),
      posts: fix.posts.filter((post, at) => at === 0 || isInside(post)),
      is_quoted_outside: !isInside(fix.posts[0]),
    }));
  const support = [
    (fix) => fix.kind !== "diagnosis",
    (fix) => fix.confirmed,
    (fix) => fix.offered,
    (fix) => fix.linked,
  ];
  const ofFamily = Map.groupBy(recounted.sort(greatestFirst(...support)), (fix) => fix.family_id);
  const rank = (fix) => ofFamily.get(fix.family_id).indexOf(fix);
  return recounted.sort(
    greatestFirst(
      ...support,
      (fix) => -rank(fix),
      (fix) => -fix.family_id,
    ),
  );
}

function supportOf(fix, posts, linksTo) {
  const own = posts.map((post) => topics.get(post.topic_id));
  const solving = posts.filter((post, at) => post.basis !== "diagnosis" && isSolved(own[at]));
  const known = (some, basis) => sumOf(some, (post) => post.basis === basis);
  const linking = new Set(own.flatMap(({ id }) => linksTo.get(id) ?? []).map((link) => link.topic));
  const kinds = [...Map.groupBy(own.map((topic) => topic.fix_kind).filter(Boolean), (kind) => kind)];
  const commonest = kinds.sort(greatestFirst(([, uses]) => uses.length))[0]?.[0];
  return {
    kind: posts[0].basis === "diagnosis" ? "diagnosis" : commonest,
    offered: posts.length,
    confirmed: solving.length,
    unconfirmed: posts.length - solving.length,
    accepted: known(posts, "marked"),
    inferred: known(posts, "confirmed"),
    stated: known(solving, "corrected"),
    corrected: own.some((topic) => topic.corrected),
    linked: sumOf([...linking], (topic) => !own.includes(topic)),
    errors: fix.errors.filter((id) => own.some((topic) => topic.error_id === id)),
  };
}
