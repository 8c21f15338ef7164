import { currentAddress, remember } from "./address.js";
import { fill, h } from "./dom.js";
import { number } from "./format.js";
import { gradually } from "./widgets.js";

/**
 * A table that sorts by any column, with the order kept in the address.
 *
 * A column has a `name`, a `value` to sort by and, optionally, a `cell` to show instead, a `hint` and a
 * `style`: "text" (aligned left, sorted from A), "main" (the same, and takes the spare width), "minor"
 * (hidden on a phone). Rows that pass `last` stay below all others in any order.
 */
export function sortableTable(rows, allColumns, { sort, first = 25, onPoint, last = () => false } = {}) {
  const shown = allColumns.filter(Boolean);
  const body = h("tbody");
  const footer = h("div");
  const slug = (column) => column.name.toLowerCase().replaceAll(" ", "-");
  const classes = (column) => (column.style ? `.${column.style}` : "");

  const tableRow = (row) => {
    const cell = (column) => h(`td${classes(column)}`, column.cell?.(row) ?? number(column.value(row)));
    const events = onPoint && { onpointerenter: () => onPoint(row), onpointerleave: () => onPoint(null) };
    return h("tr", events ?? {}, shown.map(cell));
  };

  const sortBy = (order) => {
    const column = shown.find((each) => slug(each) === order.replace(/^-/, ""));
    if (!column) return sortBy(sort);
    const sign = order.startsWith("-") ? -1 : 1;
    for (const [at, head] of heads.entries()) {
      head.ariaSort = shown[at] === column ? (sign < 0 ? "descending" : "ascending") : null;
    }
    const sorted = rows.toSorted(
      (a, b) => last(a) - last(b) || compareValues(column.value(a), column.value(b), sign),
    );
    fill(footer, gradually(fill(body), sorted, tableRow, first));
  };

  const heads = shown.map((column) => {
    const onclick = () => {
      const descending = head.ariaSort ? head.ariaSort === "ascending" : !/text|main/.test(column.style);
      const order = (descending ? "-" : "") + slug(column);
      remember({ sort: order });
      sortBy(order);
    };
    const button = h("button", { type: "button", title: column.hint, onclick }, column.name);
    const head = h(`th${classes(column)}`, { scope: "col" }, button);
    return head;
  });

  sortBy(currentAddress().settings.sort ?? sort);
  return [h(".scroller", h("table", h("thead", h("tr", heads)), body)), footer];
}

const ALPHABET = new Intl.Collator("en");

/** Unknown values come last in either direction. */
function compareValues(a, b, sign) {
  if (a == null || b == null) return (a == null) - (b == null);
  return sign * (typeof a === "string" ? ALPHABET.compare(a, b) : a - b);
}
