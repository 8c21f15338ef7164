// The pieces that views are made of.

import { addressOf, currentAddress, remember } from "./address.js";
import { core } from "./data.js";
import { fill, h, joined } from "./dom.js";
import { count, number } from "./format.js";
import { exportCommand } from "./links.js";

const ROWS_A_PRESS = 50;

/** A view's title. `within` is the view that lists its kind, such as "Errors", and `node` its key in the graph. */
export function heading(title, { within, about = [], action, node, style = "" } = {}) {
  const crumb =
    within && !core.focus ? h("a.crumb", { href: addressOf(within.toLowerCase()) }, within) : null;
  const toGraph = node && h("a.button", { href: addressOf("graph", node) }, "Show in the graph");
  const actions = toGraph ? h(".tools", toGraph, action) : action;
  return h("header.heading", h("div", crumb, h(`h1${style}`, title), h("p", joined(about))), actions);
}

export function card(title, aside, ...content) {
  return h("section.card", h("header", h("h2", title), aside), content);
}

export function columns(...cards) {
  return cards.some(Boolean) && h(".columns", cards);
}

/** A row of headline figures, each [name, value, remark]. */
export function figures(...items) {
  const figure = ([name, value, remark]) => h("div", h("dt", name), h("dd.value", value), h("dd", remark));
  return h("dl.figures", items.filter(Boolean).map(figure));
}

export function empty(...text) {
  return h("p.empty", text);
}

export function note(...text) {
  return h("p.note", text);
}

/** Says so when the page holds only some of a list, and how to get the rest. */
export function leftOut(held, all, noun, option) {
  const remedy = ["For one that is missing, run ", exportCommand(option), "."];
  return held < all && note(`This page holds ${number(held)} of ${count(all, ...noun)}. `, remedy);
}

/** A legend, from entries of a swatch's class, its meaning and, optionally, its colour's name. */
export function legend(...entries) {
  const entry = ([style, meaning, tone]) =>
    h("li", style && h(`i.${style}`, { style: tone && `background:var(--${tone})` }), meaning);
  return h("ul.legend", entries.filter(Boolean).map(entry));
}

/** Buttons that choose what a pane shows. The choice is kept in the address, under `setting`. */
export function chooser(setting, choices, render) {
  const pane = h(".pane");
  const names = Object.keys(choices);
  const show = (chosen) => {
    for (const button of buttons) button.ariaPressed = button.value === chosen;
    fill(pane, render(chosen));
  };
  const choose = (name) => {
    remember({ [setting]: name === names[0] ? null : name });
    show(name);
  };
  const buttons = names.map((name) =>
    h("button", { type: "button", value: name, onclick: () => choose(name) }, choices[name]),
  );
  const wanted = currentAddress().settings[setting];
  show(names.includes(wanted) ? wanted : names[0]);
  return [names.length > 1 && h(".chooser", { role: "group" }, buttons), pane];
}

/** Fill `list` with the first items, and return the button that adds more. */
export function fillGradually(list, items, render, first) {
  const onclick = ({ isTrusted }) => {
    const shown = list.children.length;
    more.value = Number(more.value) + 1;
    add(ROWS_A_PRESS);
    if (!isTrusted) return; // It is place.js that presses.
    list.children[shown].tabIndex = -1;
    list.children[shown].focus({ preventScroll: true }); // So that Tab goes on to the new rows.
  };
  const more = h("button.more.rows", { type: "button", onclick });
  const add = (step) => {
    list.append(...items.slice(list.children.length, list.children.length + step).map(render));
    const left = items.length - list.children.length;
    more.textContent = `Show more (${number(left)} left)`;
    more.hidden = left === 0;
  };
  add(first);
  return more;
}

export function listOf(items, render, first = 6) {
  const list = h("ul.list");
  return [list, fillGradually(list, items, (item) => h("li", render(item)), first)];
}
