// What `graphkit gaps` found.

import { core, errors, filtering, rowsOf } from "./data.js";
import { h, joined } from "./dom.js";
import { number, withDays } from "./format.js";
import { clusterLink, command, correctedMark, errorLink, fixLink, personLink, topicLink } from "./links.js";
import { card, chooser, empty, listOf } from "./widgets.js";

// For each kind, its name and what the people it lists are to it.
const GAP_KINDS = {
  unsolved_error: ["Errors that lack answers", "Could help"],
  solved_elsewhere: ["A likely fix elsewhere", "Given there by"],
  rising_error: ["On the rise", "Could help"],
  one_person: ["Rests on one person", "Rests on"],
  resolvers_left: ["Resolvers have left", "Rested on"],
};

export function gapsCard() {
  if (filtering.isOn) {
    return card("Needs attention", null, empty("For these topics alone, run ", command("gaps"), "."));
  }
  const found = core.overview.gaps;
  const kinds = Object.keys(GAP_KINDS).filter((kind) => found[kind]);
  if (!kinds.length) return card("Needs attention", null, empty("Nothing stands out."));
  const choices = kinds.map((kind) => [kind, [GAP_KINDS[kind][0], h("small", number(found[kind]))]]);
  const [buttons, pane] = chooser("gaps", Object.fromEntries(choices), (kind) => {
    const rows = rowsOf(core.gaps, "kind", kind);
    const rest = [`This page holds the first ${rows.length}. `, command("gaps --limit 0"), " lists all."];
    return [listOf(rows, gapLine), rows.length < found[kind] && h("p.note.at-the-end", rest)];
  });
  return card("Needs attention", buttons || h("span.meta", choices[0][1][0]), pane);
}

function gapLine(gap) {
  const fix = gap.fix_topic_id != null && fixLink(gap.fix_topic_id, "See the fix", gap.fix_url);
  const names = joined((gap.people ?? []).map(personLink), ", ");
  return h(
    ".gap",
    h("div", gapSubject(gap), h("p.meta", joined([withDays(gap.detail), fix], " "))),
    names.length > 0 && h("div", h("p.meta", GAP_KINDS[gap.kind][1]), names),
  );
}

function gapSubject(gap) {
  if (gap.kind === "solved_elsewhere") return [topicLink(gap.topic_id, gap.subject), correctedMark(gap)];
  return errors.has(gap.error_id) ? errorLink(gap.error_id) : (clusterLink(gap.cluster_id) ?? gap.subject);
}
