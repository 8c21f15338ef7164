import { clusters, errors, families, people, topics } from "./data.js";
import { h, joined } from "./dom.js";
import { count, day, number } from "./format.js";
import { clusterLink, errorLink, familyLink, personLink, topicLink } from "./links.js";
import { searcher } from "./match.js";
import { kindsInWords, outcomeChip } from "./outcomes.js";
import { card, empty, heading, listOf } from "./widgets.js";

const CODE_NAME = / \(\w+\)$/; // As in "Segmentation fault (SIGSEGV)".
const groupSummary = (group) => [count(group.topics, "topic"), kindsInWords(group)];

// Items are listed most important first, which is the order of equally good matches.
const SEARCHED = [
  {
    name: "Errors",
    items: () => [...errors.values()],
    texts: (error) => [
      error.signature,
      error.signature.replace(CODE_NAME, ""),
      error.example,
      ...error.wordings,
    ],
    line: (error) => [errorLink(error.id), groupSummary(error)],
  },
  {
    name: "Families",
    items: () => [...families.values()],
    texts: (family) => [family.label],
    line: (family) => [familyLink(family.id), groupSummary(family)],
  },
  {
    name: "People",
    items: () => [...people.values()],
    texts: (person) => [person.username, person.name],
    typedOnly: true,
    line: (person) => [personLink(person.username), [person.name, count(person.posts, "post")]],
  },
  {
    name: "Clusters",
    items: () => [...clusters.values()],
    texts: (cluster) => [cluster.label],
    typedOnly: true,
    line: (cluster) => [clusterLink(cluster.id), groupSummary(cluster)],
  },
  {
    name: "Topics",
    byId: (text) => /^\d+$/.test(text) && topics.get(Number(text)),
    items: () => [...topics.values()].sort((a, b) => b.cited - a.cited || b.id - a.id),
    texts: (topic) => [topic.title],
    least: 0.4, // A title is seldom repeated word for word.
    line: (topic) => [topicLink(topic.id), [outcomeChip(topic), topic.created_at && day(topic.created_at)]],
  },
];

export function searchResults({ q = "" }) {
  const cards = SEARCHED.map((kind) => {
    kind.search ??= searcher(kind.items(), kind.texts, kind);
    const found = [...new Set([kind.byId?.(q.trim()), ...kind.search(q)])].filter(Boolean);
    const line = (item) => {
      const [link, about] = kind.line(item);
      return h(".found", link, h("span.meta", joined(about)));
    };
    return found.length > 0 && card(kind.name, h("span.meta", number(found.length)), listOf(found, line, 5));
  });
  const nothing = q.trim()
    ? ["Nothing on this page matches. ", h("code", "graphkit ask"), " also searches the text of posts."]
    : "Type a few words or a name, or paste an error with its traceback.";
  return [
    heading("Search", {
      about: ["Errors, families, people, clusters and titles. Enter opens the first match."],
    }),
    cards.some(Boolean) ? h(".pane.results", cards) : empty(nothing),
  ];
}
