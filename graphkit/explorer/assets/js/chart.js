// Requests over time, by outcome.

import { core, totals } from "./data.js";
import { h, showTip } from "./dom.js";
import { count, day, number, percent, periodName } from "./format.js";
import { kindsInWords, outcomeLegend, segments } from "./outcomes.js";
import { card, legend, note } from "./widgets.js";

const TICKS = 4;

/** A card of bars, one a period, or null without dates or a second request. */
export function timeChart(title, tally, { rest, withShare } = {}) {
  const { unit, starts, is_unfinished } = core.calendar;
  if (tally.reduce((sum, row) => sum + row.requests, 0) < 2 || starts.length < 2) return null;
  const periods = starts.map((start, key) => ({
    name: periodName(start, unit),
    unfinished: is_unfinished && key === starts.length - 1,
    ...(tally.find((row) => row.key === key) ?? { requests: 0, accepted: 0, inferred: 0, unconfirmed: 0 }),
  }));
  const peak = periods.reduce((best, period) => (period.requests > best.requests ? period : best));
  const top = roundedUp(peak.requests);
  const summary = `${title} by ${unit}. The peak is ${number(peak.requests)}, in ${peak.name}.`;
  const bars = periods.map((period) => periodColumn(period, top, withShare));
  const unfinished = periods.find((period) => period.unfinished);
  return card(
    `${title}, by ${unit}`,
    outcomeLegend(rest),
    h(
      ".chart",
      plot(".bars", [top, top / 2, 0].map(number), { "aria-label": summary, ...stepping(bars) }, bars),
      withShare && shareLines(periods),
      ticks(periods),
    ),
    unfinished && note(`The last ${unit}, shaded, is unfinished: it is counted up to ${day(totals.now)}.`),
  );
}

function plot(style, scale, attributes, content) {
  const marks = scale.map((mark) => h("span", mark));
  return [h(".scale", marks), h(`.plot${style}`, { role: "img", ...attributes }, content)];
}

/** The attributes that let Tab reach a chart, and the arrow keys its bars. */
function stepping(bars) {
  for (const bar of bars) bar.tabIndex = bar === bars.at(-1) ? 0 : -1;
  const onkeydown = ({ key, target }) => {
    const beside = { ArrowLeft: target.previousSibling, ArrowRight: target.nextSibling };
    beside[key]?.focus();
  };
  return { role: "group", onkeydown };
}

/** The next number that halves into a round one. */
function roundedUp(value) {
  const step = Math.max(2, 10 ** Math.floor(Math.log10(value)));
  return step * Math.ceil(value / step);
}

function periodColumn(period, top, withShare) {
  const { name, requests, unfinished } = period;
  const [title, ...values] = [
    unfinished ? `${name}, so far` : name,
    count(requests, "request"),
    requests > 0 && kindsInWords(period),
    requests > 0 &&
      withShare &&
      `${percent(period.solved_share)} solved, ${percent(period.resolved_share)} solved or answered`,
  ].filter(Boolean);
  const tip = () => [h("b", title), values.map((value) => h("div", value))];
  const column = h(
    unfinished ? ".unfinished" : "div",
    {
      role: "img",
      "aria-label": `${title}: ${values.join(", ")}`,
      onpointermove: (event) => showTip(tip(), event),
      onpointerleave: () => showTip(null),
      onfocus: () => showTip(tip(), column.getBoundingClientRect()), // A tap gives it the focus too.
      onblur: () => showTip(null),
    },
    h(".stack", { style: `height:${(100 * requests) / top}%` }, segments(period, requests)),
  );
  return column;
}

function shareLines(periods) {
  const line = (style, share) => {
    const points = periods.flatMap((period, at) =>
      period.requests && !period.unfinished ? `${at + 0.5} ${1 - period[share]}` : [],
    );
    return points.length > 0 && h(`path.${style}`, { d: `M${points.join("L")}` });
  };
  const lines = h(
    "svg",
    { viewBox: `0 0 ${periods.length} 1`, preserveAspectRatio: "none" },
    line("dashed", "resolved_share"),
    line("solid", "solved_share"),
  );
  const key = legend(["solid", "Solved"], ["dashed", "Solved or answered"]);
  return [
    h("header", h("h3", "Share of requests"), key),
    plot(
      ".lines",
      [1, 0].map(percent),
      { "aria-label": "The share of requests that are solved, and solved or answered" },
      lines,
    ),
  ];
}

function ticks(periods) {
  const step = Math.ceil(periods.length / TICKS);
  const tick = (period, at) =>
    at % step === Math.floor(step / 3) &&
    h("span", { style: `left:${(100 * (at + 0.5)) / periods.length}%` }, period.name);
  return h(".ticks", periods.map(tick));
}
