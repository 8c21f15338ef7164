import { addressOf } from "./address.js";
import { timeChart } from "./chart.js";
import { core, errors, owned, rankedPeople, solvedShare, totals, unsolved } from "./data.js";
import { h } from "./dom.js";
import { count, day, duration, number, percent } from "./format.js";
import { gapsCard } from "./gaps.js";
import { likelySolvers } from "./groups.js";
import { errorLink, forumLink, personLink } from "./links.js";
import { barList, outcomeLegend, solvedInWords } from "./outcomes.js";
import { card, columns, figures, heading } from "./parts.js";

const LEADERS = 8;

export function overview() {
  const span = totals.first && `${day(totals.first)} to ${day(totals.last)}`;
  const topErrors = [...errors.values()].slice(0, LEADERS).map((error) => ({ ...error, key: error.id }));
  const topResolvers = rankedPeople()
    .slice(0, LEADERS)
    .map((person) => ({ ...person, key: person.username, topics: person.topics_answered }));
  const errorBars = barList(topErrors, errorLink, "No topic reports an error.", LEADERS);
  const resolverBars = barList(topResolvers, personLink, "", LEADERS);
  return [
    heading("Overview", {
      about: [span, !totals.accepted && "No solved marks here: every solution is inferred from its thread"],
      action: forumLink(core.site, "Open the forum", ".button"),
    }),
    headlineFigures(),
    columns(spotlight(), timeChart("Questions", owned("forum_period", 0), { withShare: true })),
    columns(
      card("Top errors", outcomeLegend(), errorBars, onward("errors", "All errors")),
      topResolvers.length > 0 &&
        card("Top resolvers", outcomeLegend("Replied"), resolverBars, onward("resolvers", "All resolvers")),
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
    error !== open[0] && [
      h("h3", "Has a known fix, but is most often left open"),
      h(
        ".tally.open",
        errorLink(open[0].id),
        h("b", `${number(unsolved(open[0]))} of ${number(open[0].topics)}`),
      ),
    ],
  );
  element.classList.add("spotlight");
  return element;
}
