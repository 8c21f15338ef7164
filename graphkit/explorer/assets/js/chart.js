// Requests over time, by outcome.

import { core } from "./data.js";
import { h, showTip } from "./dom.js";
import { count, number, percent, periodName } from "./format.js";
import { kindsInWords, outcomeLegend, segments } from "./outcomes.js";
import { card, legend } from "./widgets.js";

const TICKS = 4;

/** A card of bars, one a period, or null for a forum without dates. */
export function timeChart(title, tally, { rest, withShare } = {}) {
  const { unit, starts } = core.calendar;
  if (!tally.some((row) => row.requests) || starts.length < 2) return null;
  const periods = starts.map((start, key) => ({
    name: periodName(start, unit),
    ...(tally.find((row) => row.key === key) ?? { requests: 0, accepted: 0, inferred: 0, unconfirmed: 0 }),
  }));
  const peak = periods.reduce((best, period) => (period.requests > best.requests ? period : best));
  const top = roundedUp(peak.requests);
  const summary = `${title} by ${unit}. The peak is ${number(peak.requests)}, in ${peak.name}.`;
  const bars = periods.map((period) => periodColumn(period, top));
  return card(
    `${title} by ${unit}`,
    outcomeLegend(rest),
    h(
      ".chart",
      plot(".bars", summary, [top, top / 2, 0].map(number), bars),
      withShare && shareLines(periods),
      ticks(periods),
    ),
  );
}

function plot(style, summary, scale, content) {
  const marks = scale.map((mark) => h("span", mark));
  return [h(".scale", marks), h(`.plot${style}`, { role: "img", "aria-label": summary }, content)];
}

/** The next number that halves into a round one. */
function roundedUp(value) {
  const step = Math.max(2, 10 ** Math.floor(Math.log10(value)));
  return step * Math.ceil(value / step);
}

function periodColumn(period, top) {
  const { name, requests } = period;
  const tip = [
    h("b", name),
    h("div", count(requests, "request")),
    requests > 0 && h("div", kindsInWords(period)),
  ];
  const events = { onpointermove: (event) => showTip(tip, event), onpointerleave: () => showTip(null) };
  return h(
    "div",
    events,
    h(".stack", { style: `height:${(100 * requests) / top}%` }, segments(period, requests)),
  );
}

function shareLines(periods) {
  const line = (style, share) => {
    const points = periods.flatMap((period, at) =>
      period.requests ? `${at + 0.5} ${1 - period[share]}` : [],
    );
    return h(`path.${style}`, { d: `M${points.join("L")}` });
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
      "The share of requests that are solved, and solved or answered",
      [1, 0].map(percent),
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
