import { addressOf } from "./address.js";
import { timeChart } from "./chart.js";
import { comparisonCard } from "./comparison.js";
import { core, errors, families, listed, ownedRows, rankedPeople, totals } from "./data.js";
import { h } from "./dom.js";
import { topFixesCard } from "./fixes.js";
import { count, day, decimal, duration, number, percent } from "./format.js";
import { gapsCard } from "./gaps.js";
import { likelySolvers, shareFigures } from "./groups.js";
import { errorLink, familyLink, forumLink, personLink } from "./links.js";
import { barList, ENDINGS, endingName, outcomeLegend, resolvedList } from "./outcomes.js";
import { queueCard } from "./queue.js";
import { card, columns, figures, heading, note } from "./widgets.js";

const LEADERS = 6;

export async function overview() {
  const leaders = (items, key) => items.slice(0, LEADERS).map((item) => ({ ...item, key: item[key] }));
  const topFamilies = leaders(listed(families), "id");
  const topErrors = leaders(listed(errors), "id");
  const topResolvers = leaders(rankedPeople(), "username");
  const scores = resolvedList(topResolvers, personLink, { figure: (person) => decimal(person.score, 1) });
  return [
    heading("Overview", {
      about: [
        totals.first && `Topics begun from ${day(totals.first)} to ${day(totals.last)}`,
        !core.site && core.hidden !== "text" && "No links to the forum: build with --base-url to get them",
        !totals.accepted && "No solved marks here: every outcome is read from its thread",
      ],
      action: forumLink(core.site, "Open the forum", ".button"),
    }),
    headlineFigures(),
    columns(outcomesCard(), timeChart("Requests", ownedRows("forum_period", 0), { withShare: true })),
    comparisonCard(),
    queueCard(),
    columns(
      topFamilies.length > 0 &&
        card("Largest families", outcomeLegend(), barList(topFamilies, familyLink), onward("families")),
      topErrors.length > 0 &&
        card("Top errors", outcomeLegend(), barList(topErrors, errorLink), onward("errors")),
    ),
    await topFixesCard(),
    columns(
      spotlight(core.overview.headline),
      topResolvers.length > 0 &&
        card("Top resolvers, by score", outcomeLegend(null), scores, onward("resolvers")),
    ),
    gapsCard(),
  ];
}

function onward(view) {
  return h("a.onward", { href: addressOf(view) }, `All ${view}`);
}

function headlineFigures() {
  const hours = totals.median_hours_to_solution;
  return figures(
    ["Topics", number(totals.topics), count(totals.posts, "post")],
    ["Requests", number(totals.requests), "problems and questions"],
    ...shareFigures(totals),
    hours != null && ["Time to solution", duration(hours), "median"],
    totals.people > 0 && ["Resolvers", number(totals.resolvers), `of ${count(totals.people, "author")}`],
  );
}

function outcomesCard() {
  const endings = Object.keys(ENDINGS).filter(
    (name) => name !== "other" && (name !== "accepted" || totals.accepted),
  );
  const largest = Math.max(1, ...endings.map((ending) => totals[ending]));
  const line = (ending) => {
    const link = h("a", { href: addressOf("threads", null, { status: ending }) }, endingName(ending));
    const bar = h(
      ".bar",
      { style: `width:${(100 * totals[ending]) / largest}%` },
      h(`i.${ending}`, { style: "flex:1" }),
    );
    return h(
      "li",
      h(
        ".tally.ending",
        h("div", totals[ending] ? link : endingName(ending), h("p.meta", ENDINGS[ending][2])),
        h(".track", totals[ending] > 0 && bar),
        h("b", number(totals[ending]), h("p.meta", percent(totals[ending] / totals.requests))),
      ),
    );
  };
  const remarks = [
    totals.other > 0 &&
      `No rate counts the ${count(totals.other, "topic that asks", "topics that ask")} for no help. `,
    totals.corrected_topics > 0 && `Corrections concern ${count(totals.corrected_topics, "topic")}. `,
    "Without a mark, a model reads the outcome, and it can be wrong. Each thread says how sure it is.",
  ];
  return card("How requests ended", null, h("ul.list", endings.map(line)), note(remarks));
}

/** The family or error that overview.py chose. */
function spotlight(headline) {
  if (!headline) return null;
  const { kind, id } = headline;
  const [group, link] =
    kind === "family" ? [families.get(id), familyLink(id)] : [errors.get(id), errorLink(id)];
  const element = card(
    "A recurring problem that lacks answers",
    null,
    h(".headline", link),
    h(
      "p.meta",
      `${number(group.unresolved)} of its ${count(group.requests, "request")} have no fix or answer. `,
      group.unconfirmed > 0 && `The rest has ${count(group.unconfirmed, "unconfirmed answer")}. `,
      group.last_seen && `Last seen ${day(group.last_seen)}.`,
    ),
    h("h3", "Who could help now"),
    likelySolvers(kind, id),
  );
  element.classList.add("spotlight");
  return element;
}
