// What worked: the remedies that fixes.py chose, and the fix posts of a group's best topics.

import { writtenFolded } from "./blocks.js";
import { errors, filtering, postOf, readParcel, resolved, topics } from "./data.js";
import { h, joined } from "./dom.js";
import { count, percent } from "./format.js";
import {
  correctedMark,
  familyLink,
  fixLink,
  personLink,
  postLink,
  postUrl,
  titleOf,
  topicLink,
} from "./links.js";
import { outcomeChip, sureness } from "./outcomes.js";
import { card, empty, listOf } from "./widgets.js";

const FIRST_FIXES = 3;
// For each count of a fix's topics, the style and the words of its chip.
const SUPPORTS = {
  accepted: ["accepted", "Accepted in"],
  inferred: ["inferred", "Confirmed in"],
  stated: ["corrected", "The fix by a correction in"],
  unconfirmed: ["unconfirmed", "Unconfirmed in"],
};
const LIKELY_FIXES = {
  marked: "accepted there",
  confirmed: "confirmed there",
  unconfirmed: "unconfirmed",
  corrected: "set by a correction",
};

let allFixes;

async function fixesWhere(test) {
  allFixes ??= await readParcel("fixes");
  return (filtering.fixes?.(allFixes) ?? allFixes).filter(test);
}

export async function familyFixesCard(family) {
  const fixes = await fixesWhere((fix) => fix.family_id === family.id);
  if (!fixes.length) return bestTopicsCard("Its best resolved topics", family);
  return fixesCard(fixes, (fix) => remedy(fix));
}

/** The fixes that are given for an error in families, and then in topics that have no family. */
export async function errorFixesCard(error) {
  const fixes = await fixesWhere((fix) => fix.errors.includes(error.id));
  if (!fixes.length) return bestTopicsCard("Resolved topics that report it", error);
  const isApart = (topic) => topic?.error_id === error.id && topic.family_id == null;
  const others = error.best_fix_topic_ids.filter((id) => isApart(topics.get(id)));
  const more = others.length > 0 && [h("h3", "In topics of no family"), await fixPosts(others, error)];
  return fixesCard(fixes, (fix) => remedy(fix, familyLink(fix.family_id)), more);
}

/** One remedy, for the details beside a graph. */
export async function fixWithId(id) {
  return (await fixesWhere((fix) => fix.id === id)).map((fix) => remedy(fix));
}

/** The forum's best supported fixes, if they solved anything. */
export async function topFixesCard() {
  const fixes = (await fixesWhere((fix) => fix.confirmed > 0)).slice(0, FIRST_FIXES);
  const item = (fix) => h("li", h("h3", familyLink(fix.family_id)), remedy(fix));
  return fixes.length > 0 && card("Best supported fixes", null, h("ul.top-fixes", fixes.map(item)));
}

export async function bestTopicsCard(title, group, ...more) {
  const why = resolved(group)
    ? "Its resolved topics name no post as their fix."
    : "No topic gives a fix or answer for it.";
  const ids = group.best_fix_topic_ids;
  return card(title, null, ids.length ? await fixPosts(ids, group) : empty(why), more);
}

/** The fix of another topic that is likely to help a request, if there is one. */
export function likelyFix(request) {
  const { likely_fix_topic_id: id, likely_fix_title: title, likely_fix_url: url } = request;
  if (id == null) return null;
  const known = `${LIKELY_FIXES[request.likely_fix_basis]}; ${percent(request.likely_fix_chance)} likely to help`;
  return h("p.meta.likely", "Might help: ", fixLink(id, titleOf({ id, title }), url), ` (${known})`);
}

function fixesCard(fixes, render, more) {
  const aside = fixes.length > 1 && h("span.meta", `${fixes.length}, the best supported first`);
  return card("Fixes", aside, listOf(fixes, render, FIRST_FIXES), more);
}

function remedy(fix, family) {
  const [quoted, ...others] = fix.posts;
  const line = (post) => h("li", source(post), ` (${post.how_known})`);
  return h(
    ".remedy",
    support(fix),
    writtenFolded(fix.blocks, quoted.url),
    h(
      "p.meta",
      joined([
        source(quoted),
        fix.is_quoted_outside && "outside the filters",
        family && ["Family: ", family],
      ]),
    ),
    others.length > 0 &&
      h(
        "details.meta",
        h("summary", `Also in ${count(others.length, "other topic")}`),
        h("ul", others.map(line)),
      ),
  );
}

function source(post) {
  const title = titleOf({ id: post.topic_id, title: post.title });
  return [post.username ? [personLink(post.username), " in "] : "In ", postLink(post, title)];
}

/** In how many topics it is given, with each way of knowing apart. */
function support(fix) {
  const isDiagnosis = fix.kind === "diagnosis";
  const chip = (style, words, times) =>
    times > 0 && h(`span.chip.${style}`, `${words} ${count(times, "topic")}`);
  const chips = isDiagnosis
    ? chip("role", "To find the cause, in", fix.offered)
    : Object.entries(SUPPORTS).map(([name, look]) => chip(...look, fix[name]));
  const about = [
    fix.linked > 0 && `linked from ${count(fix.linked, "topic")}`,
    !isDiagnosis && fix.kind && `kind: ${fix.kind}`,
  ];
  return h("p.meta.support", chips, !fix.stated && correctedMark(fix), h("span", joined(about)));
}

async function fixPosts(topicIds, group) {
  return h("ul.list.fixes", await Promise.all(topicIds.map((id) => fixPost(id, group))));
}

async function fixPost(id, group) {
  const topic = topics.get(id);
  if (!topic) return h("li", topicLink(id), h("p.meta", "Not on this page."));
  const post = await postOf(topic, topic.fix_post_number);
  const isAside = errors.has(group.id) && topic.error_id !== group.id;
  const cited = topic.cited > 0 && `linked from ${count(topic.cited, "topic")}`;
  return h(
    "li",
    fixLink(id, titleOf(topic)),
    h("p.meta", outcomeChip(topic), " ", joined([sureness(topic), personLink(post.username), cited])),
    isAside && h("p.meta", "This is not its question's main error, so the fix may be for another."),
    writtenFolded(post.blocks, postUrl(topic, post)),
  );
}
