import { clusters, core, errors, families, people, topics, wholeTotals } from "./data.js";
import { h } from "./dom.js";
import { number } from "./format.js";
import { exportCommand } from "./links.js";
import { ENDINGS, endingName } from "./outcomes.js";
import { card, columns, heading, note } from "./widgets.js";

const GLOSSARY = [
  ["Request", "A problem or a question. Only requests count in a rate."],
  ...Object.entries(ENDINGS).map(([ending, [, , meaning]]) => [endingName(ending), meaning]),
  ["Resolved", "Solved or answered."],
  [
    "Sure",
    "The chance that an outcome is right, where a model read it from the thread. Below 50%, the outcome has a question mark.",
  ],
  ["Corrected", "Stated in the graph's corrections file. A topic solved so counts among the confirmed."],
  ["Family", "Topics that share one problem. A cluster is broader: a subject."],
  ["Fix", "A remedy for a family's problem, quoted from the best post that gives it."],
  ["Signature", "An error, with a * for each part that varies."],
  ["Trend", "A group's share of recent topics, against its share of earlier ones."],
];
const SHORTCUTS = [
  [h("kbd", "/"), "Search"],
  [[h("kbd", "1"), " to ", h("kbd", "7")], "Open a view"],
  [[h("kbd", "←"), " ", h("kbd", "→")], "Step through the bars of a chart"],
  [h("kbd", "Tab"), "Every link, sort order and filter. Each drawing has a table or list beside it."],
];

export function aboutPage() {
  const holds = (name, held, all, option) => [
    name,
    held < all
      ? [`${number(held)} of ${number(all)}. For another: `, exportCommand(option)]
      : `All ${number(all)}`,
  ];
  const contents = [
    holds("Topics", topics.size, wholeTotals.topics, "--topic ID"),
    holds("Families", families.size, wholeTotals.groups.family, "--family ID"),
    holds("Errors", errors.size, wholeTotals.groups.error, "--error WORDS"),
    holds("Clusters", clusters.size, wholeTotals.groups.cluster, "--cluster ID"),
    holds("People", people.size, wholeTotals.people, "--user NAME"),
  ];
  const cuts = core.focus
    ? "Every post on it is whole. "
    : "A question, its fix and the path between are never cut. Any other post that is cut says so. ";
  const aliased = "Names are replaced with aliases. A post's link and words still lead to its author.";
  return [
    heading("About this page", { about: ["One file, which needs no network. Its address holds your view."] }),
    columns(
      card(
        "What it holds",
        null,
        definitions(contents),
        note("Figures also count what the page leaves out. ", cuts, core.hidden === "names" && aliased),
      ),
      card("Words", null, definitions(GLOSSARY)),
    ),
    card("Keys", null, definitions(SHORTCUTS)),
    card("Licences", null, document.getElementById("licences").content.cloneNode(true)),
  ];
}

function definitions(pairs) {
  const entries = pairs.map(([term, meaning]) => [h("dt", term), h("dd", meaning)]);
  return h("dl.definitions", entries);
}
