import { clusters, core, errors, people, topics, totals } from "./data.js";
import { h } from "./dom.js";
import { number } from "./format.js";
import { exportCommand } from "./links.js";
import { card, columns, heading, note } from "./widgets.js";

const GLOSSARY = [
  ["Accepted", "Marked as the answer on the forum."],
  ["Inferred", "Not marked, but the thread suggests it is the fix. The percentage is the confidence."],
  ["Unsolved", "Neither. The asker may have found a fix and not said so."],
  ["Signature", "An error, with a * for each part that varies."],
  ["Trend", "A group's share of recent topics, against its share of earlier ones."],
];
const SHORTCUTS = [
  [h("kbd", "/"), "Search"],
  [[h("kbd", "1"), " to ", h("kbd", "5")], "Open a view"],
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
    holds("Topics", topics.size, totals.topics, "--topic ID"),
    holds("Errors", errors.size, totals.errors, "--error WORDS"),
    holds("Clusters", clusters.size, totals.clusters, "--cluster ID"),
    holds("People", people.size, totals.people, "--user NAME"),
  ];
  const aliased = "Names are replaced with aliases. A post's link and words still lead to its author.";
  return [
    heading("About this page", { about: ["One file, which needs no network. Its address holds your view."] }),
    columns(
      card(
        "What it holds",
        null,
        definitions(contents),
        note("Figures count the whole forum. Posts are cut to excerpts. ", core.anonymized && aliased),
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
