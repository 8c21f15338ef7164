import { currentAddress } from "./address.js";
import { postsOf, topics, totals } from "./data.js";
import { h, joined } from "./dom.js";
import { count, day, duration, number } from "./format.js";
import { clusterLink, errorLink, exportCommand, forumLink, personLink, titleOf, topicLink } from "./links.js";
import { statusChip } from "./outcomes.js";
import { card, chooser, heading, legend, note } from "./widgets.js";
import { topicsCard } from "./topics.js";
import { replyTree } from "./tree.js";

const REPLY_BASES = {
  explicit: (parent) => `replies to ${parent}`,
  quote: (parent) => `quotes ${parent}`,
  inferred: (parent) => `probably replies to ${parent}`,
  topic: () => "replies to the topic",
};

export function threadList() {
  return [
    heading("Threads", {
      about: ["Open a topic to see who replied to whom, and how it reached its solution."],
    }),
    topicsCard(count(totals.topics, "topic"), [...topics.values()], { all: totals.topics, first: 25 }),
  ];
}

export async function threadDetail(topic) {
  const posts = await postsOf(topic);
  const lists = {
    all: posts,
    path: posts.filter((p) => p.leads_to_solution).map((p) => ({ ...p, lane: 0 })),
  };
  const solutions = posts.filter((post) => post.solution).length;
  const hasDetours = solutions === 1 && lists.path.length < posts.length;
  const choices = { all: "Whole thread", ...(hasDetours && { path: "Path to the solution" }) };
  const [buttons, pane] = chooser("show", choices, (name) =>
    replyTree(lists[name], (p) => postCard(topic, p)),
  );
  const cluster = clusterLink(topic.cluster_id);
  return [
    heading(titleOf(topic), {
      within: "Threads",
      about: [
        statusChip(topic.status, topic.confidence),
        topic.hours_to_solution != null && `Solved in ${duration(topic.hours_to_solution)}`,
        `Topic ${topic.id}`,
        cluster && ["In ", cluster],
      ],
      action: forumLink(topic.url, "Read on the forum", ".button"),
    }),
    card(count(topic.posts, "post"), buttons, treeLegend(posts), pane, missingPosts(topic, posts.length)),
  ];
}

function treeLegend(posts) {
  const any = (property, ...values) => posts.some((post) => values.includes(post[property]));
  return legend(
    any("leads_to_solution", true) && ["path", "Path to the solution"],
    any("basis", "explicit", "quote") && ["solid.plain", "Recorded reply"],
    any("basis", "inferred") && ["dashed.plain", "Inferred reply"],
    any("basis", "topic") && ["dotted.plain", "Reply to the topic"],
    any("solution", "accepted") && ["dot.accepted", "Accepted answer"],
    any("solution", "inferred") && ["dot.guess", "Inferred solution"],
  );
}

function missingPosts(topic, held) {
  const remedy = [exportCommand(`--topic ${topic.id}`), " holds up to 1,000, and "];
  const whole = [h("code", `graphkit chains --topic ${topic.id}`), " draws them all."];
  return [
    held < topic.posts && note(`This page holds ${number(held)} of these posts. `, remedy, whole),
    topic.complete === false && note("The dump lacks some posts of this topic."),
  ];
}

function postCard(topic, post) {
  const about = [
    post.post_number === 1 ? "asks" : REPLY_BASES[post.basis]?.(`#${post.parent_number}`),
    post.created_at && day(post.created_at),
    post.likes > 0 && count(post.likes, "like"),
    forumLink(topic.url && `${topic.url}/${post.post_number}`, `#${post.post_number}`),
  ];
  const isWanted = currentAddress().settings.post === String(post.post_number);
  return h(
    `article.post${post.solution ? `.${post.solution}` : ""}`,
    { "aria-label": `Post ${post.post_number}`, "aria-current": isWanted || null },
    h(
      "header",
      h("b", personLink(post.username) ?? "Unknown author"),
      post.solution && statusChip(post.solution, post.confidence),
      h("span.meta", joined(about)),
    ),
    post.hidden ? h("p.meta", "Hidden on the forum.") : post.text && h("p", post.text),
    post.code && h("pre", post.code),
    post.errors.map((id) => h("p.reported", errorLink(id))),
    post.references.length > 0 &&
      h("p.meta", "Links to ", joined(post.references.map((id) => topicLink(id)))),
    post.solution === "inferred" && h("p.meta", `Why this is taken for the solution: ${post.evidence}`),
  );
}
