// Topics over time, by outcome.

import { core, solvedShare, totals } from "./data.js";
import { h, showTip } from "./dom.js";
import { count, number, percent, periodName } from "./format.js";
import { outcomeLegend, segments, solvedInWords } from "./outcomes.js";
import { card, legend } from "./widgets.js";

const TICKS = 4;

/** A card of bars, one a period, or null for a forum without dates. */
export function timeChart(title, tally, { rest, withShare } = {}) {
  const { unit, starts } = core.calendar;
  if (!tally.length || starts.length < 2) return null;
  const periods = starts.map((start, key) => ({
    name: periodName(start, unit),
    ...(tally.find((row) => row.key === key) ?? { topics: 0, accepted: 0, inferred: 0 }),
  }));
  const peak = periods.reduce((best, period) => (period.topics > best.topics ? period : best));
  const top = roundedUp(peak.topics);
  const summary = `${title} by ${unit}. The peak is ${number(peak.topics)}, in ${peak.name}.`;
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
  const step = Math.max(2, 2 * 10 ** Math.floor(Math.log10(value / 2)));
  return step * Math.ceil(value / step);
}

function periodColumn(period, top) {
  const share =
    period.topics > 0 && h("div", `${percent(solvedShare(period))} solved: ${solvedInWords(period)}`);
  const tip = [h("b", period.name), h("div", count(period.topics, "topic")), share];
  const events = { onpointermove: (event) => showTip(tip, event), onpointerleave: () => showTip(null) };
  return h("div", events, h(".stack", { style: `height:${(100 * period.topics) / top}%` }, segments(period)));
}

function shareLines(periods) {
  const highest = Math.max(...periods.map((period) => solvedShare(period) || 0));
  const top = [0.1, 0.25, 0.5, 1].find((share) => share >= highest);
  const line = (style, share) => {
    const points = periods.flatMap((period, at) =>
      period.topics ? `${at + 0.5} ${1 - share(period) / top}` : [],
    );
    return h(`path.${style}`, { d: `M${points.join("L")}` });
  };
  const marked = totals.accepted > 0;
  const lines = h(
    "svg",
    { viewBox: `0 0 ${periods.length} 1`, preserveAspectRatio: "none" },
    line("dashed", solvedShare),
    marked && line("solid", (period) => period.accepted / period.topics),
  );
  const key = legend(marked && ["solid", "Accepted"], [
    "dashed",
    marked ? "Accepted or inferred" : "Inferred",
  ]);
  return [
    h("header", h("h3", "Solved share"), key),
    plot(".lines", "Solved share", [top, 0].map(percent), lines),
  ];
}

function ticks(periods) {
  const step = Math.ceil(periods.length / TICKS);
  const tick = (period, at) =>
    at % step === Math.floor(step / 3) &&
    h("span", { style: `left:${(100 * (at + 0.5)) / periods.length}%` }, period.name);
  return h(".ticks", periods.map(tick));
}
