// One post of a thread, with its role.

import { currentAddress } from "./address.js";
import { written } from "./blocks.js";
import { core } from "./data.js";
import { h, joined } from "./dom.js";
import { count, day } from "./format.js";
import { errorLink, exportCommand, forumLink, personLink, postUrl, topicLink } from "./links.js";

const REPLY_BASES = {
  explicit: (parent) => `replies to ${parent}`,
  quote: (parent) => `quotes ${parent}`,
  inferred: (parent) => `probably replies to ${parent}`,
  topic: () => "replies to the topic",
};
const ROLES = {
  question: "Question",
  request_for_details: "Asks for details",
  details: "Details",
  answer: "Answer",
  confirmation: "Confirmation",
  rejection: "Did not help",
  same_problem: "Same problem",
};
export const FIX_NAMES = {
  accepted: "Accepted solution",
  inferred: "Confirmed solution",
  unconfirmed: "Answer, unconfirmed",
};

export function postCard(topic, post) {
  const url = postUrl(topic, post);
  const about = [
    REPLY_BASES[post.basis]?.(`#${post.parent_number}`),
    post.created_at && day(post.created_at),
    post.likes > 0 && count(post.likes, "like"),
    forumLink(url, `#${post.post_number}`),
  ];
  const isWanted = currentAddress().settings.post === String(post.post_number);
  return h(
    `article.post${post.fix ? `.${post.fix}` : ""}`,
    { "aria-label": `Post ${post.post_number}`, "aria-current": isWanted || null },
    h(
      "header",
      h("b", personLink(post.username) ?? "Unknown author"),
      roleChips(topic, post),
      h("span.meta", joined(about)),
    ),
    post.blocks.length > 0 && !post.hidden ? written(post.blocks, url) : h("p.meta", whyEmpty(post)),
    post.cut > 0 && cutNote(topic, post),
    post.errors.map((id) => h(".reported", errorLink(id))),
    post.references.length > 0 &&
      h("p.meta", "Links to ", joined(post.references.map((id) => topicLink(id)))),
  );
}

function whyEmpty(post) {
  if (post.hidden) return "Hidden on the forum.";
  return core.hidden === "text" ? "Its text is left out." : "The dump holds no text for this post.";
}

function roleChips(topic, { role, fix }) {
  return [
    ROLES[role] && !(fix && role === "answer") && h("span.chip.role", ROLES[role]),
    fix && fixChip(topic, fix),
  ];
}

export function fixChip(topic, fix) {
  const byCorrection = topic.outcome_basis === "corrected" && fix !== "accepted";
  return h(`span.chip.${fix}`, byCorrection ? "The fix, by a correction" : FIX_NAMES[fix]);
}

function cutNote(topic, post) {
  const gone = `Cut: ${count(post.cut, "more character")}${post.code_is_cut ? ", with code" : ""}. `;
  const forum = forumLink(postUrl(topic, post), "Read it on the forum");
  return h("p.meta.cut", gone, forum && [forum, ", or run "], exportCommand(`--topic ${topic.id}`));
}
