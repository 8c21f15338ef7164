// Shows the view that the address names, and runs the controls around it.
// page.py joins all modules into one script, so their top-level names must differ.

import { addressOf, currentAddress, currentFilters, go, remember } from "./address.js";
import { clusters, core, errors, families, personNamed, topics, totals } from "./data.js";
import { fill, showTip } from "./dom.js";
import { showFilters } from "./filter-bar.js";
import { explorersReady } from "./graph-explorer.js";
import { exportCommand } from "./links.js";
import { keepPlaceSoon, restorePlace } from "./place.js";
import { recount } from "./recount.js";
import { searchBox, showQuery, typedQuery } from "./search-box.js";
import { switchTheme } from "./theme.js";
import { aboutPage } from "./view-about.js";
import { clusterDetail, clusterList } from "./view-clusters.js";
import { errorDetail, errorList } from "./view-errors.js";
import { familyDetail, familyList } from "./view-families.js";
import { graphView } from "./view-graph.js";
import { overview } from "./view-overview.js";
import { personDetail } from "./view-person.js";
import { resolverList } from "./view-resolvers.js";
import { prepareSearch, searchResults } from "./view-search.js";
import { threadDetail, threadList } from "./view-threads.js";
import { empty, heading } from "./widgets.js";

const byNumber = (items) => (id) => items.get(Number(id));
const VIEWS = new Map([
  ["families", { list: familyList, detail: familyDetail, find: byNumber(families), option: "--family ID" }],
  ["errors", { list: errorList, detail: errorDetail, find: (id) => errors.get(id), option: "--error ID" }],
  [
    "clusters",
    { list: clusterList, detail: clusterDetail, find: byNumber(clusters), option: "--cluster ID" },
  ],
  ["resolvers", { list: resolverList, detail: personDetail, find: personNamed, option: "--user NAME" }],
  ["threads", { list: threadList, detail: threadDetail, find: byNumber(topics), option: "--topic ID" }],
]);

const main = document.querySelector("main");
const tabs = [...document.querySelectorAll("nav a")];
const viewLinks = document.querySelectorAll(".top a, footer a"); // They carry the filters along.

function contentOf({ view, id, settings }) {
  if (view === "search") return searchResults(settings);
  if (view === "graph") return graphView(id);
  if (view === "about") return aboutPage();
  if (id === null || !VIEWS.has(view)) {
    const subject = core.focus ?? (!view && core.start);
    if (subject) return contentOf({ view: subject[0], id: subject[1] });
    if (!totals.topics) return [heading("No topics"), empty("No topic on this page passes these filters.")];
    return (VIEWS.get(view)?.list ?? overview)();
  }
  const { detail, find, option } = VIEWS.get(view);
  const item = find(id);
  if (item?.filtered_out && view !== "threads") return outsideFilters(item);
  const remedy = ["If the forum has it, ", exportCommand(option), " writes a page about it."];
  return item ? detail(item) : [heading("Not on this page"), empty(remedy)];
}

function outsideFilters({ label, signature, username }) {
  return [heading(label ?? signature ?? username), empty("No topic here passes these filters.")];
}

let latestTurn = 0;

async function showView() {
  const turn = ++latestTurn;
  const address = currentAddress();
  main.ariaBusy = true;
  await recount(currentFilters());
  const content = await contentOf(address);
  if (turn !== latestTurn) return; // The reader has moved on meanwhile.
  fill(main, content);
  showTip(null);
  showFilters(main);
  for (const link of viewLinks) link.setAttribute("href", addressOf(link.hash.match(/\w*(?=\?|$)/)[0]));
  const current = addressOf(address.view || core.start?.[0] || "overview");
  for (const tab of tabs) tab.ariaCurrent = tab.hash === current ? "page" : null;
  document.title = `${main.querySelector("h1").textContent} · ${core.name}`;
  if (address.view !== "search" || document.activeElement !== searchBox) {
    showQuery(address.settings.q);
    if (!document.activeElement.closest(".filters")) main.focus({ preventScroll: true });
  }
  await explorersReady(main);
  if (turn !== latestTurn) return;
  restorePlace();
  main.ariaBusy = false;
}

function search() {
  if (currentAddress().view !== "search") return go(addressOf("search", null, { q: typedQuery() }));
  history.replaceState(null, ""); // New results have no place yet.
  remember({ q: typedQuery() });
  showView();
}

function followLink(event) {
  const address = event.target.closest("a[href^='#']")?.getAttribute("href");
  if (!address || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(address);
}

function obeyKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.target.matches("select, .filters input")) return;
  if (event.target === searchBox) {
    if (event.key === "Enter") main.querySelector(".results a")?.click();
    if (event.key === "Escape") main.focus({ preventScroll: true });
  } else if (event.key === "/") {
    event.preventDefault();
    searchBox.select();
  } else {
    tabs[event.key - 1]?.click();
  }
}

// This event comes with every change of the address. `hashchange` comes later, and a timer may run in between.
addEventListener("popstate", showView);
addEventListener("click", followLink);
addEventListener("click", keepPlaceSoon);
addEventListener("scroll", keepPlaceSoon);
addEventListener("keydown", obeyKey);
searchBox.addEventListener("focus", prepareSearch);
searchBox.addEventListener("input", search);
document.getElementById("theme").addEventListener("click", switchTheme);
document.getElementById("skip").addEventListener("click", () => main.focus());
history.scrollRestoration = "manual";
showView();
