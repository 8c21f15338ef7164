import { addressOf } from "./address.js";
import { timeChart } from "./chart.js";
import {
  core,
  errors,
  isSolved,
  owned,
  rankedPeople,
  solvedShare,
  topicsWhere,
  totals,
  unsolved,
} from "./data.js";
import { h } from "./dom.js";
import { count, day, duration, number, percent } from "./format.js";
import { gapsCard } from "./gaps.js";
import { likelySolvers } from "./groups.js";
import { errorLink, forumLink, personLink, topicLink } from "./links.js";
import { barList, outcomeLegend, solvedInWords } from "./outcomes.js";
import { card, columns, figures, heading } from "./widgets.js";

const LEADERS = 8;

export function overview() {
  const span = totals.first && `${day(totals.first)} to ${day(totals.last)}`;
  const topErrors = [...errors.values()].slice(0, LEADERS).map((error) => ({ ...error, key: error.id }));
  const topResolvers = rankedPeople()
    .filter((person) => person.score > 0)
    .slice(0, LEADERS)
    .map(({ username, accepted, inferred }) => {
      const figure = totals.accepted ? `${number(accepted)} + ${number(inferred)}` : number(inferred);
      return { key: username, topics: accepted + inferred, accepted, inferred, figure };
    });
  const errorBars = barList(topErrors, errorLink, "No topic reports an error.", LEADERS);
  const resolverBars = barList(topResolvers, personLink, "", LEADERS);
  return [
    heading("Overview", {
      about: [
        span,
        !core.site && "No links to the forum: build with --base-url to get them",
        !totals.accepted && "No solved marks here: every solution is inferred from its thread",
      ],
      action: forumLink(core.site, "Open the forum", ".button"),
    }),
    headlineFigures(),
    columns(spotlight(), timeChart("Questions", owned("forum_period", 0), { withShare: true })),
    columns(
      card("Top errors", outcomeLegend(), errorBars, onward("errors", "All errors")),
      topResolvers.length > 0 &&
        card("Top resolvers", outcomeLegend(null), resolverBars, onward("resolvers", "All resolvers")),
    ),
    gapsCard(),
  ];
}

function onward(view, text) {
  return h("a.onward", { href: addressOf(view) }, text);
}

function headlineFigures() {
  const hours = totals.median_hours_to_solution;
  return figures(
    ["Topics", number(totals.topics), count(totals.posts, "post")],
    ["Solved", percent(solvedShare(totals)), solvedInWords(totals)],
    hours != null && ["Time to solution", duration(hours), "median"],
    ["No answer", percent(totals.unanswered / totals.topics), count(totals.unanswered, "topic")],
    ["Errors", number(totals.errors), `in ${count(totals.error_topics, "topic")}`],
    totals.people > 0 && ["Resolvers", number(totals.resolvers), `of ${count(totals.people, "author")}`],
  );
}

function stillOpen(error) {
  const waiting = topicsWhere((topic) => !isSolved(topic) && topic.errors.includes(error.id));
  const latest = waiting.slice(-2).reverse();
  return [h("h3", "Latest topics"), latest.map((topic) => h("p", topicLink(topic.id)))];
}

/** The answer to a maintainer's first question: which error is most often unsolved, and who could fix it? */
function spotlight() {
  const open = [...errors.values()].filter(unsolved).sort((a, b) => unsolved(b) - unsolved(a));
  if (!open.length) return null;
  const neverSolved = open.find((error) => solvedShare(error) === 0 && error.topics > 1);
  const error = neverSolved ?? open[0];
  const verdict = neverSolved
    ? `Reported in ${count(error.topics, "topic")}, and solved in none.`
    : `Unsolved in ${number(unsolved(error))} of ${count(error.topics, "topic")}.`;
  const element = card(
    "Most common unsolved error",
    null,
    h("p.headline", errorLink(error.id)),
    h("p.meta", verdict),
    h("h3", "Who could fix it"),
    likelySolvers("error", error.id),
    error === open[0]
      ? stillOpen(error)
      : [
          h("h3", "Has a known fix, but is most often left open"),
          h(
            ".found",
            errorLink(open[0].id),
            h("span.meta", `${number(unsolved(open[0]))} of ${count(open[0].topics, "topic")}`),
          ),
        ],
  );
  element.classList.add("spotlight");
  return element;
}
