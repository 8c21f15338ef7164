import { clusters, errors, families, listed, people, readParcel, topics, topicsWhere } from "./data.js";
import { h, joined } from "./dom.js";
import { count, day, number } from "./format.js";
import { clusterLink, command, errorLink, familyLink, personLink, topicLink } from "./links.js";
import { withKeywords } from "./match.js";
import { kindsInWords, outcomeChip } from "./outcomes.js";
import { errorFinder } from "./search-errors.js";
import { rankedTopics } from "./search-topics.js";
import { card, empty, heading, listOf } from "./widgets.js";

const LONGEST_QUERY = 20_000;
const [FIRST_TOPICS, FIRST_OTHERS, MOST_LOOSE] = [10, 3, 30];
const LIKE_AN_ERROR = /\n|(?:error|exception|fatal|warning)\b[^:]{0,40}:|^\S+: /i;
const [OF_AN_ERROR, OF_A_SENTENCE] = [0.85, 0.5]; // The share of its words that a matching topic holds.

let searchData;

/** The index is unpacked once, when the reader first turns to the search. */
export function prepareSearch() {
  searchData ??= readParcel("index").then((parcel) => ({
    index: parcel.topics,
    errorsIn: errorFinder(parcel.errors),
  }));
  return searchData;
}

export async function searchResults({ q = "" }) {
  const title = heading("Search", {
    about: [
      "Titles, questions and fixes; errors, families, people and clusters. Enter opens the first match.",
    ],
  });
  const query = q.slice(-LONGEST_QUERY).trim(); // A long log ends with its error.
  if (!query) return [title, empty("Describe a problem, type a name, or paste an error with its traceback.")];
  const { index, errorsIn } = await prepareSearch();
  const pasted = errorsIn(query).map((id) => errors.get(id));
  const named = (items, textsOf) => withKeywords(listed(items), textsOf, query);
  const { close, loose } = topicsFound(index, query, pasted);
  const cards = [
    groupsFound("Errors", [...pasted, ...named(errors, (e) => [e.signature, e.example])], errorLink),
    groupsFound("Families", named(families, labelOf), familyLink),
    foundCard("People", named(people, namesOf), personFound),
    foundCard("Topics", close, topicFound, FIRST_TOPICS),
    groupsFound("Clusters", named(clusters, labelOf), clusterLink),
  ];
  const nothing = ["Nothing on this page matches. ", command("ask"), " also searches every reply."];
  return [title, cards.some(Boolean) ? h(".pane.results", cards) : empty(nothing), looseTopics(loose)];
}

const labelOf = (group) => [group.label];
const namesOf = (person) => [person.username, person.name];

/**
 * The topic with that id, then those that report a pasted error, then those that are like the query. Any
 * topic has some word of an unknown error, so one that lacks much of it is kept apart as `loose`.
 */
function topicsFound(index, query, pasted) {
  const all = topicsWhere();
  const ranked = rankedTopics(index, [...topics.values()], query);
  const causes = new Set(pasted.filter((error) => !error.generic).map(({ id }) => id));
  const reports = (topic) => topic.errors.some((id) => causes.has(id));
  const where = (test) => ranked.filter(test).map(({ topic }) => topic);
  const isAnswered = !LIKE_AN_ERROR.test(query) && ranked.some(({ share }) => share >= OF_A_SENTENCE);
  const close = new Set([
    ...all.filter((topic) => String(topic.id) === query),
    ...where(({ topic }) => reports(topic)),
    ...all.filter(reports),
    ...where(({ share }) => isAnswered || share >= OF_AN_ERROR),
  ]);
  return { close: [...close], loose: where(({ topic }) => !close.has(topic)).slice(0, MOST_LOOSE) };
}

function looseTopics(loose) {
  const summary = h("summary", "Topics that hold only some of the words");
  return loose.length > 0 && h("details.card.loose", summary, listOf(loose, topicFound, FIRST_TOPICS));
}

function foundCard(title, items, line, first = FIRST_OTHERS) {
  return items.length > 0 && card(title, h("span.meta", number(items.length)), listOf(items, line, first));
}

function groupsFound(title, groups, link) {
  const line = (group) => foundLine(link(group.id), count(group.topics, "topic"), kindsInWords(group));
  return foundCard(title, [...new Set(groups)], line);
}

function personFound(person) {
  return foundLine(personLink(person.username), person.name, count(person.posts, "post"));
}

function topicFound(topic) {
  return foundLine(topicLink(topic.id), outcomeChip(topic), topic.created_at && day(topic.created_at));
}

function foundLine(link, ...about) {
  return h(".found", link, h("span.meta", joined(about)));
}
