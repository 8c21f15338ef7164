// What is said of a node: in a tip, and in the details beside the drawing.

import { addressOf } from "./address.js";
import { writtenFolded } from "./blocks.js";
import { postOf, topics, topicUrl } from "./data.js";
import { fill, h, joined } from "./dom.js";
import { fixWithId } from "./fixes.js";
import { count, day, percent } from "./format.js";
import { tiesOfKind } from "./graph-neighbours.js";
import { KIND_NAMES } from "./graph-styles.js";
import { correctedMark, forumLink, goneMark, postUrl } from "./links.js";
import { kindsInWords, outcomeBar, outcomeChip } from "./outcomes.js";
import { fixChip } from "./post.js";

export const VIEW_OF_KIND = {
  User: "resolvers",
  Topic: "threads",
  Error: "errors",
  Family: "families",
  Cluster: "clusters",
};

const topicOfPost = (post) => tiesOfKind(post, "IN_TOPIC.out")[0].to;
const authorOfPost = (post) => tiesOfKind(post, "POSTED.in")[0]?.from.caption;

/** A node's name away from the drawing, where a post needs its topic. */
export function fullCaption(node) {
  return node.kind === "Post" ? `${node.caption} in ${topicOfPost(node).caption}` : node.caption;
}

export function nodeTip(node) {
  const { kind, record } = node;
  const facts = [
    KIND_NAMES[kind][0],
    kind === "Post" && authorOfPost(node),
    kind === "Topic" && record && outcomeChip(record),
    record?.topics && count(record.topics, "topic"),
    record?.rank && kindsInWords(record),
  ];
  return [h("b", fullCaption(node)), h("div", joined(facts))];
}

/** The link to a node's own view, if the page has one. */
export function ownViewLink(node) {
  const [topic, post] = node.kind === "Post" ? node.id.split(".") : [];
  const href = post
    ? addressOf("threads", topic, { post })
    : node.record && addressOf(VIEW_OF_KIND[node.kind], node.id);
  return (
    href && h("a.own-view", { href }, post || node.kind === "Topic" ? "Read the thread" : "Open its page")
  );
}

export function nodeFacts(node) {
  const { kind, record } = node;
  if (kind === "Link") return h("p", forumLink(node.id, "Open the link"));
  if (kind === "Post") return whenRead(postFacts(node));
  if (kind === "Fix") return whenRead(fixWithId(node.id));
  if (kind === "User") return record ? personFacts(record) : h("p.meta", "This page has no figures on them.");
  if (kind !== "Topic") return groupFacts(record);
  return record
    ? topicFacts(record)
    : h("p.meta", "Its posts are not on this page. ", forumLink(topicUrl(node.id), "Read it on the forum"));
}

/** An element that is filled once a parcel is unpacked. */
function whenRead(content) {
  const element = h(".facts", { "aria-busy": true });
  content.then((children) => Object.assign(fill(element, children), { ariaBusy: false }));
  return element;
}

async function postFacts(node) {
  const [id, number] = node.id.split(".").map(Number);
  const topic = topics.get(id);
  const post = await postOf(topic, number);
  const chip = node.how && fixChip(topic, node.how);
  const about = h(
    "p.meta",
    chip,
    chip && " ",
    joined([authorOfPost(node), post?.created_at && day(post.created_at)]),
  );
  if (!post || post.hidden)
    return [about, h("p.meta", post ? "Hidden on the forum." : "Its text is not on this page.")];
  const cut = post.cut > 0 && h("p.meta.cut", `Cut: ${count(post.cut, "more character")}.`);
  return [about, writtenFolded(post.blocks, postUrl(topic, post)), cut];
}

function personFacts(person) {
  const about = [
    person.rank && `Rank ${person.rank}`,
    count(person.posts, "post"),
    person.last_active && `last active ${day(person.last_active)}`,
  ];
  return [
    h("p.meta", joined(about), correctedMark(person), goneMark(person)),
    person.rank && h("p", `Resolved for others: ${kindsInWords(person)}`),
  ];
}

function topicFacts(topic) {
  const about = [
    count(topic.posts, "post"),
    topic.asker && `begun by ${topic.asker}`,
    topic.created_at && day(topic.created_at),
  ];
  return [h("p", outcomeChip(topic)), h("p.meta", joined(about))];
}

function groupFacts(group) {
  const about = [
    count(group.topics, "topic"),
    count(group.requests, "request"),
    group.generic && "generic: it names no cause",
  ];
  return [
    h("p.meta", joined(about), correctedMark(group)),
    group.requests > 0 && [
      outcomeBar(group),
      h("p", `${percent(group.resolved_share)} solved or answered: ${kindsInWords(group)}`),
    ],
  ];
}
