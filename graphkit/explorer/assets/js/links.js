// Links to a view where the page holds the thing, and to the forum where it does not.

import { addressOf } from "./address.js";
import { clusters, core, errors, families, people, topics, topicUrl } from "./data.js";
import { h } from "./dom.js";

/** Null unless the address is a web address. */
export function forumLink(url, text, style = "") {
  if (!/^https?:\/\//i.test(url ?? "")) return null;
  return h(`a.out${style}`, { href: url, target: "_blank", rel: "noopener noreferrer" }, text);
}

export function titleOf(topic) {
  return topic.title || `Topic ${topic.id}`;
}

export function postUrl(topic, post) {
  return topic.url && `${topic.url}/${post.post_number}`;
}

export function topicLink(id, text) {
  const topic = topics.get(id);
  if (topic) return h("a", { href: addressOf("threads", id) }, text ?? titleOf(topic));
  const name = text ?? titleOf({ id });
  return forumLink(topicUrl(id), name) ?? name;
}

/** A link to a topic's fix or answer. `url` is its address on the forum. */
export function fixLink(id, text, url) {
  return postLink({ topic_id: id, post_number: topics.get(id)?.fix_post_number, url }, text);
}

export function postLink({ topic_id, post_number, url }, text) {
  if (!topics.has(topic_id)) return forumLink(url, text) ?? text;
  return h("a", { href: addressOf("threads", topic_id, { post: post_number }) }, text);
}

export function correctedMark(thing) {
  const title = "A line in the graph's corrections file concerns this";
  return thing?.corrected ? [" ", h("span.chip.corrected", { title }, "Corrected")] : null;
}

export function goneMark(person) {
  const title = `No post for ${core.days_until_gone} days or more`;
  return person.has_left ? [" ", h("span.chip", { title }, "Inactive")] : null;
}

export function errorLink(id) {
  const { signature, generic } = errors.get(id);
  const link = h("a.signature", { href: addressOf("errors", id), title: signature }, signature);
  const marks = [
    generic && h("span.chip", { title: "It names no cause" }, "Generic"),
    correctedMark(errors.get(id)),
  ];
  return marks.some(Boolean) ? h("div.named", link, marks) : link;
}

export function familyLink(id) {
  if (!families.has(id)) return null;
  const link = h("a", { href: addressOf("families", id) }, families.get(id).label);
  return h("span.named", link, correctedMark(families.get(id)));
}

export function clusterLink(id) {
  return clusters.has(id) ? h("a", { href: addressOf("clusters", id) }, clusters.get(id).label) : null;
}

export function personLink(name) {
  if (name == null) return null;
  if (people.has(name)) return h("a", { href: addressOf("resolvers", name) }, name);
  const profile = core.site && !core.hidden ? `${core.site}/u/${encodeURIComponent(name)}` : null;
  return forumLink(profile, name) ?? name;
}

/** A command, with the filters of this page's view. */
export function command(words) {
  return h("code", ["graphkit", words, core.filters].filter(Boolean).join(" "));
}

/** The command that writes a page about something that this one leaves out. */
export function exportCommand(option) {
  const hiding = { names: "--anonymize", text: "--no-text" }[core.hidden];
  return command(["export", option, hiding].filter(Boolean).join(" "));
}
