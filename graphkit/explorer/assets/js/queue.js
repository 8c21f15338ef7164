// The first rows of `graphkit queue`.

import { core, rowsOf, topics, totals } from "./data.js";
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
  const rows = rowsOf(core.queue);
  const rest = h(
    "p.note.at-the-end",
    rows.length < total && `This page holds the first ${number(rows.length)}. `,
    totals.now && `Those that have waited over ${days} days are left out. `,
    command("queue --days 0"),
    " lists all.",
  );
  const aside = [count(total, "request"), totals.now && `, as of ${day(totals.now)}`];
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
