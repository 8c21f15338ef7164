import { currentAddress, remember } from "./address.js";
import { fill, h } from "./dom.js";
import { number } from "./format.js";
import { fillGradually } from "./widgets.js";

/**
 * A table that sorts by any column, with the order kept in the address.
 *
 * A column has a `name`, a `value` to sort by and, optionally, a `cell` to show instead, a `hint` and a
 * `style`: "text" (aligned left, sorted from A), "main" (the same, and takes the spare width), "minor"
 * (hidden on a phone, unless it is sorted by). Rows that pass `last` stay below all others in any order.
 */
export function sortableTable(rows, allColumns, { sort, first = 25, onPoint, last = () => false } = {}) {
  const shown = allColumns.filter(Boolean);
  const [body, footer] = [h("tbody"), h("div")];
  let order;

  const tableRow = (row) => {
    const cell = (column) =>
      h(`td${classesOf(column, order)}`, column.cell?.(row) ?? number(column.value(row)));
    const events = onPoint && { onpointerenter: () => onPoint(row), onpointerleave: () => onPoint(null) };
    return h("tr", events ?? {}, shown.map(cell));
  };

  const sortBy = (wanted) => {
    order = wanted;
    const { column, descending } = order;
    for (const [at, head] of heads.entries()) {
      head.ariaSort = shown[at] === column ? (descending ? "descending" : "ascending") : null;
    }
    menu.selectedIndex = shown.indexOf(column);
    turn.textContent = descending ? "↓ Descending" : "↑ Ascending";
    const sorted = rows.toSorted(
      (a, b) => last(a) - last(b) || compareValues(column.value(a), column.value(b), descending ? -1 : 1),
    );
    fill(footer, fillGradually(fill(body), sorted, tableRow, first));
  };

  const choose = (column) => {
    const descending = column === order.column ? !order.descending : !/text|main/.test(column.style);
    remember({ sort: (descending ? "-" : "") + slugOf(column) });
    sortBy({ column, descending });
  };

  const heads = shown.map((column) => {
    const button = h(
      "button",
      { type: "button", title: column.hint, onclick: () => choose(column) },
      column.name,
    );
    return h(`th${classesOf(column)}`, { scope: "col" }, button);
  });
  const options = shown.map((column) => h("option", column.name));
  const menu = h("select", { onchange: () => choose(shown[menu.selectedIndex]) }, options);
  const turn = h("button", { type: "button", onclick: () => choose(order.column) });

  sortBy(orderNamed(currentAddress().settings.sort, shown) ?? orderNamed(sort, shown));
  return [
    rows.length > 1 && h(".sorter", h("label", "Sort by ", menu), turn),
    h(".scroller", h("table", h("thead", h("tr", heads)), body)),
    footer,
  ];
}

function slugOf(column) {
  return column.name.toLowerCase().replaceAll(" ", "-");
}

function classesOf(column, order) {
  return [column.style, column === order?.column && "sorted"]
    .map((name) => (name ? `.${name}` : ""))
    .join("");
}

/** The order that a name such as "-topics" stands for, if the table has that column. */
function orderNamed(name, shown) {
  const column = shown.find((each) => slugOf(each) === name?.replace(/^-/, ""));
  return column && { column, descending: name.startsWith("-") };
}

const ALPHABET = new Intl.Collator("en");

/** Unknown values come last in either direction. */
function compareValues(a, b, sign) {
  if (a == null || b == null) return (a == null) - (b == null);
  return sign * (typeof a === "string" ? ALPHABET.compare(a, b) : a - b);
}
