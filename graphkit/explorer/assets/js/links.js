// Links to a view where the page holds the thing, and to the forum where it does not.

import { addressOf } from "./address.js";
import { clusters, core, errors, people, topics } from "./data.js";
import { h } from "./dom.js";

/** Null unless the address is a web address. */
export function forumLink(url, text, style = "") {
  if (!/^https?:\/\//i.test(url ?? "")) return null;
  return h(`a.out${style}`, { href: url, target: "_blank", rel: "noopener noreferrer" }, text);
}

export function titleOf(topic) {
  return topic.title || `Topic ${topic.id}`;
}

export function topicLink(id, text) {
  const topic = topics.get(id);
  if (topic) return h("a", { href: addressOf("threads", id) }, text ?? titleOf(topic));
  const name = text ?? titleOf({ id });
  return forumLink(core.site && `${core.site}/t/${id}`, name) ?? name;
}

export function errorLink(id) {
  const { signature } = errors.get(id);
  return h("a.signature", { href: addressOf("errors", id), title: signature }, signature);
}

export function clusterLink(id) {
  return clusters.has(id) ? h("a", { href: addressOf("clusters", id) }, clusters.get(id).label) : null;
}

export function personLink(name) {
  if (name == null) return null;
  if (people.has(name)) return h("a", { href: addressOf("resolvers", name) }, name);
  const profile = core.site && !core.anonymized ? `${core.site}/u/${encodeURIComponent(name)}` : null;
  return forumLink(profile, name) ?? name;
}

/** The command that writes a page about something that this one leaves out. */
export function exportCommand(option) {
  return h("code", `graphkit export ${option}${core.anonymized ? " --anonymize" : ""}`);
}
