// What worked: the remedies that fixes.py chose, and the fix posts of a group's best topics.

import { writtenFolded } from "./blocks.js";
import { postsOf, readParcel, resolved, topics } from "./data.js";
import { h, joined } from "./dom.js";
import { count } from "./format.js";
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
// For the basis of the post that is quoted, the style and the words of its chip.
const FIX_BASES = {
  marked: ["accepted", "Accepted"],
  confirmed: ["inferred", "Confirmed"],
  unconfirmed: ["unconfirmed", "Unconfirmed"],
  corrected: ["corrected", "By a correction"],
  diagnosis: ["role", "Diagnosis"],
};

let allFixes;

async function fixesWhere(test) {
  allFixes ??= await readParcel("fixes");
  return allFixes.filter(test);
}

export async function familyFixesCard(family) {
  const fixes = await fixesWhere((fix) => fix.family_id === family.id);
  if (!fixes.length) return bestTopicsCard("Its best resolved topics", family);
  return fixesCard(fixes, remedy);
}

/** The fixes of topics that are about an error, and then other topics in which it stands. */
export async function errorFixesCard(error) {
  const title = "Resolved topics that report it";
  const fixes = await fixesWhere((fix) => fix.errors.includes(error.id));
  if (!fixes.length) return bestTopicsCard(title, error);
  const given = fixes.flatMap((fix) => fix.posts.map((post) => post.topic_id));
  const others = error.best_fix_topic_ids.filter((id) => !given.includes(id));
  const more = others.length > 0 && [h("h3", `Other ${title.toLowerCase()}`), await fixPosts(others)];
  return fixesCard(fixes, (fix) => [remedy(fix), ofFamily(fix)], more);
}

/** The forum's best supported fixes, if they solved anything. */
export async function topFixesCard() {
  const fixes = (await fixesWhere((fix) => fix.confirmed > 0)).slice(0, FIRST_FIXES);
  const item = (fix) => h("li", h("h3", familyLink(fix.family_id)), remedy(fix));
  return fixes.length > 0 && card("Fixes that worked most often", null, h("ul.top-fixes", fixes.map(item)));
}

export async function bestTopicsCard(title, group, ...more) {
  const why = resolved(group)
    ? "No post gives a fix: its resolved topics name none, or one that came before this did."
    : "None of its topics has a fix or answer.";
  const ids = group.best_fix_topic_ids;
  return card(title, null, ids.length ? await fixPosts(ids) : empty(why), more);
}

function fixesCard(fixes, render, more) {
  const aside = fixes.length > 1 && h("span.meta", `${fixes.length}, the best supported first`);
  return card("Fixes", aside, listOf(fixes, render, FIRST_FIXES), more);
}

function remedy(fix) {
  const [quoted, ...others] = fix.posts;
  const [style, name] = FIX_BASES[quoted.basis];
  const kind = quoted.basis !== "diagnosis" && fix.kind && `kind: ${fix.kind}`;
  const line = (post) => h("li", source(post), ` (${post.how_known})`);
  return h(
    ".remedy",
    h(
      "p.meta",
      h(`span.chip.${style}`, name),
      quoted.basis !== "corrected" && correctedMark(fix),
      " ",
      joined([fix.support, kind]),
    ),
    writtenFolded(fix.blocks, quoted.url),
    h("p.meta", source(quoted)),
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

function ofFamily(fix) {
  const family = familyLink(fix.family_id);
  return family && h("p.meta", "Counted in the family ", family);
}

async function fixPosts(topicIds) {
  return h("ul.list.fixes", await Promise.all(topicIds.map(fixPost)));
}

async function fixPost(id) {
  const topic = topics.get(id);
  if (!topic) return h("li", topicLink(id), h("p.meta", "Not on this page."));
  const post = (await postsOf(topic)).find((each) => each.post_number === topic.fix_post_number);
  const cited = topic.cited > 0 && `linked from ${count(topic.cited, "topic")}`;
  return h(
    "li",
    fixLink(id, titleOf(topic)),
    h("p.meta", outcomeChip(topic), " ", joined([sureness(topic), personLink(post.username), cited])),
    writtenFolded(post.blocks, postUrl(topic, post)),
  );
}
