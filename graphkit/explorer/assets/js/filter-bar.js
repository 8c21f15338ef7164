// The controls of the filters, above every view. They only change the address.

import { addressOf, currentAddress, currentFilters, FILTER_NAMES, go } from "./address.js";
import { core, filtering, topics, totals, wholeTotals } from "./data.js";
import { addDays } from "./days.js";
import { fill, h, joined } from "./dom.js";
import { readFilters, today } from "./filters.js";
import { count, number } from "./format.js";
import { exportCommand } from "./links.js";

const OTHER_DAYS = "other";
const UNDRAWN = { steps: null, camera: null, node: null }; // A drawing begins again under other filters.
const filterBar = document.querySelector(".filters");
let filterControls;

/** Set the controls to the address. They are made once, so that they keep the keyboard's focus. */
export function showFilters(view) {
  if (core.focus) return;
  filterControls ??= makeControls();
  const { period, days, first, last, category, tag, clear, status } = filterControls;
  const given = currentFilters();
  const read = readFilters(given);
  if (!days.contains(document.activeElement)) {
    period.value = `${given.since ?? ""}/${given.until ?? ""}`;
    if (period.selectedIndex < 0) period.value = OTHER_DAYS;
    days.hidden = period.value !== OTHER_DAYS;
    [first.value, last.value] = [read.first ?? "", read.last ?? ""];
  }
  [category.value, tag.value] = [read.category ?? "", read.tag ?? ""];
  clear.hidden = Object.keys(given).length === 0;
  fill(
    status,
    joined([...read.faults.map((fault) => h("b", `${fault} It is ignored.`)), ...remarks(read, view)], " "),
  );
}

function remarks({ first, last }, view) {
  if (!filtering.isOn) return [];
  const { view: name, id } = currentAddress();
  const held = `${number(topics.size)} of ${count(wholeTotals.topics, "topic")}`;
  return [
    `${number(totals.topics)} of ${count(topics.size, "topic")}.`,
    topics.size < wholeTotals.topics &&
      h("b", `These figures are not whole: the page holds only ${held}. `, exportCommand(), " counts all."),
    name === "threads" && topics.get(Number(id))?.filtered_out && "This one is not among them.",
    name === "resolvers" && (first || last) && "An answer counts by the day its topic began.",
    view.querySelector("figure") && "A line in a drawing, and a path, may come from any topic.",
  ];
}

function setFilters(changes) {
  const { view, id, settings } = currentAddress();
  go(addressOf(view, id, { ...settings, ...UNDRAWN, ...changes }));
}

function makeControls() {
  const menu = (name, options, onchange) =>
    h(
      "select",
      { "aria-label": name, onchange },
      options.map(([value, text]) => h("option", { value }, text)),
    );
  const [category, tag] = Object.entries({ category: "All categories", tag: "All tags" }).map(([name, all]) =>
    menu(name, [["", all], ...core.choices[name]], ({ target }) => setFilters({ [name]: target.value })),
  );
  // While a year is being typed, the input holds the year 2, then 20.
  const [first, last] = ["since", "until"].map((name) =>
    h("input", {
      type: "date",
      onchange: ({ target }) => target.value[0] !== "0" && setFilters({ [name]: target.value }),
    }),
  );
  const days = h(".days", h("label", "From ", first), h("label", "to ", last));
  const period = menu("period", periodChoices(), () => {
    days.hidden = period.value !== OTHER_DAYS;
    const [since, until] = period.value.split("/");
    if (days.hidden) setFilters({ since, until });
  });
  const none = Object.fromEntries(FILTER_NAMES.map((name) => [name, null]));
  const clear = h("button", { type: "button", onclick: () => setFilters(none) }, "Clear");
  const status = h("p", { role: "status" });
  const offered = [
    today && period,
    core.choices.category.length > 1 && category,
    core.choices.tag.length > 0 && tag,
  ];
  fill(filterBar, offered[0], days, offered.slice(1), clear, status);
  filterBar.hidden = !offered.some(Boolean);
  return { period, days, first, last, category, tag, clear, status };
}

/** Each as "since/until", and its name. */
function periodChoices() {
  if (!today) return [["/", "All time"]];
  const years = new Set([...topics.values()].map((topic) => topic.created_at?.slice(0, 4)));
  return [
    ["/", "All time"],
    ...[7, 30, 90, 365].map((days) => [`${addDays(today, 1 - days)}/`, `Last ${days} days`]),
    ...[...years]
      .filter(Boolean)
      .sort()
      .reverse()
      .map((year) => [`${year}/${year}`, year]),
    [OTHER_DAYS, "Other days…"],
  ];
}
