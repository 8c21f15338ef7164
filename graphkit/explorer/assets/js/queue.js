// The first rows of `graphkit queue`.

import { core, filtering, rowsOf, topics, totals } from "./data.js";
import { h, joined } from "./dom.js";
import { likelyFix } from "./fixes.js";
import { count, day, number } from "./format.js";
import { command, personLink, topicLink } from "./links.js";
import { outcomeChip } from "./outcomes.js";
import { card, empty, listOf } from "./widgets.js";

const FIRST_WAITING = 4;

export function queueCard() {
  if (!core.overview.queue) return null;
  const { total, days } = core.overview.queue;
  const held = rowsOf(core.queue);
  const rows = held.filter((request) => !topics.get(request.topic_id)?.filtered_out);
  const rest = h(
    "p.note.at-the-end",
    held.length < total && `This page holds the first ${number(held.length)} of ${number(total)}. `,
    totals.now && `Those that have waited over ${days} days are left out. `,
    command("queue --days 0"),
    " lists all.",
  );
  const least = filtering.isOn && held.length < total && "At least ";
  const aside = [
    least,
    count(filtering.isOn ? rows.length : total, "request"),
    totals.now && `, as of ${day(totals.now)}`,
  ];
  const content = rows.length ? listOf(rows, waitingLine, FIRST_WAITING) : empty("No recent request waits.");
  return card("Waiting for a helper", h("span.meta", aside), content, rest);
}

function waitingLine(request) {
  const topic = topics.get(request.topic_id);
  const waited = request.days_waiting === 0 ? "under a day" : count(request.days_waiting, "day");
  const names = joined(request.people.map(personLink), ", ");
  return h(
    ".gap",
    h(
      "div",
      topicLink(request.topic_id, request.title),
      h("p.meta", topic && outcomeChip(topic), request.days_waiting != null && ` waiting ${waited}`),
      likelyFix(request),
    ),
    names.length > 0 && h("div", h("p.meta", "Whom to ask"), names),
  );
}
