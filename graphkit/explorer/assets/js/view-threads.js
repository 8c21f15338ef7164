import { addressOf } from "./address.js";
import { postsOf, topicsWhere, totals } from "./data.js";
import { h, joined } from "./dom.js";
import { likelyFix } from "./fixes.js";
import { count, duration, number } from "./format.js";
import { clusterLink, exportCommand, familyLink, fixLink, forumLink, titleOf } from "./links.js";
import { ENDINGS, outcomeChip, sureness } from "./outcomes.js";
import { FIX_NAMES, postCard } from "./post.js";
import { topicsCard } from "./topics.js";
import { replyTree } from "./tree.js";
import { card, chooser, heading, legend, note } from "./widgets.js";

export function threadList() {
  return [
    heading("Threads", { about: ["Open a topic to see who replied to whom, and how it ended."] }),
    topicsCard(count(totals.topics, "topic"), topicsWhere(), { all: totals.topics, first: 25 }),
  ];
}

export async function threadDetail(topic) {
  const posts = await postsOf(topic);
  const lists = { all: posts, path: posts.filter((p) => p.on_path).map((p) => ({ ...p, lane: 0 })) };
  const goal = topic.ending === "unconfirmed" ? "answer" : "solution";
  const hasDetours = posts.filter((post) => post.fix).length === 1 && lists.path.length < posts.length;
  const choices = { all: "Whole thread", ...(hasDetours && { path: `Path to the ${goal}` }) };
  const [buttons, pane] = chooser("show", choices, (name) =>
    replyTree(lists[name], (p) => postCard(topic, p)),
  );
  const [family, cluster] = [familyLink(topic.family_id), clusterLink(topic.cluster_id)];
  return [
    heading(titleOf(topic), {
      within: "Threads",
      node: `Topic:${topic.id}`,
      about: [`Topic ${topic.id}`, family && ["Family: ", family], cluster && ["Cluster: ", cluster]],
      action: forumLink(topic.url, "Read on the forum", ".button"),
    }),
    verdict(topic, goal),
    card(
      count(topic.posts, "post"),
      buttons,
      treeLegend(posts, goal),
      pane,
      missingPosts(topic, posts.length),
    ),
  ];
}

/** The outcome, how sure it is, and why. */
function verdict(topic, goal) {
  const facts = [
    sureness(topic),
    { problem: "A problem", question: "A question" }[topic.intent],
    topic.hours_to_fix != null && `${goal} after ${duration(topic.hours_to_fix)}`,
    topic.pattern,
    topic.fix_kind && `kind of fix: ${topic.fix_kind}`,
  ];
  const why = topic.outcome_evidence ? evidence(topic) : ENDINGS[topic.ending][2];
  const onward = topic.fix_post_number > 1 && [" ", fixLink(topic.id, `Go to the ${goal}`)];
  return h(
    "section.card.verdict",
    h("p", outcomeChip(topic), " ", why, onward),
    h("p.meta", joined(facts)),
    environment(topic),
    likelyFix(topic),
  );
}

/** What the question states. "Windows 11" says the system too, so "Windows" is not repeated. */
function environment({ system, versions }) {
  const isImplied = versions.some((version) => version.startsWith(`${system} `));
  const stated = system && !isImplied ? [system, ...versions] : versions;
  return stated.length > 0 && h("p.meta.environment", `The question names ${stated.join(", ")}.`);
}

/** The evidence as a sentence, in which each "#3" leads to its post. */
function evidence({ id, outcome_evidence: words }) {
  const sentence = `${words[0].toUpperCase()}${words.slice(1)}.`;
  const toPost = (post) => h("a", { href: addressOf("threads", id, { post }) }, `#${post}`);
  return sentence.split(/#(\d+)/).map((part, at) => (at % 2 ? toPost(part) : part));
}

function treeLegend(posts, goal) {
  const any = (property, ...values) => posts.some((post) => values.includes(post[property]));
  return legend(
    any("on_path", true) && ["path", `Path to the ${goal}`],
    any("basis", "explicit", "quote") && ["solid.plain", "Recorded reply"],
    any("basis", "inferred") && ["dashed.plain", "Inferred reply"],
    any("basis", "topic") && ["dotted.plain", "Reply to the topic"],
    ...Object.entries(FIX_NAMES).map(([fix, name]) => any("fix", fix) && [`dot.${fix}`, name]),
  );
}

function missingPosts(topic, held) {
  const remedy = [exportCommand(`--topic ${topic.id}`), " writes a page with all of them."];
  return [
    held < topic.posts && note(`This page holds ${number(held)} of these posts. `, remedy),
    topic.complete === false && note("The dump lacks some posts of this topic."),
  ];
}
