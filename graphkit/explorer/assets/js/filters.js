// What the filters in the address mean. They choose topics as the commands' options of the same names do.

import { core, wholeTotals } from "./data.js";
import { daysOf } from "./days.js";

/** The day from which the page measures what is recent, if it has dates. */
export const today = wholeTotals.now?.slice(0, 10);

/**
 * The `first` and `last` day and the ids of the `category` and `tag`, where given. `options` has the same as
 * a command's options, and `faults` a sentence for each that means nothing. A focused page has no filters.
 */
export function readFilters(given) {
  const read = { options: [], faults: [] };
  for (const [name, value] of Object.entries(core.focus ? {} : given)) {
    const isDate = name === "since" || name === "until";
    const meant = isDate ? daysOf(value)?.[Number(name === "until")] : choiceNamed(name, value);
    if (meant) {
      read[{ since: "first", until: "last" }[name] ?? name] = meant;
      read.options.push(`--${name} ${forShell(isDate ? value : meant)}`);
    } else {
      read.faults.push(isDate ? `“${value}” is not a date.` : `This page has no ${name} “${value}”.`);
    }
  }
  return read;
}

/** A topic without a date is in no period. */
export function passes(topic, { first, last, category, tag }) {
  return (
    (!first || topic.created_at >= first) &&
    (!last || topic.created_at <= last) &&
    (!category || topic.category.includes(category)) &&
    (!tag || topic.tag.includes(tag))
  );
}

function choiceNamed(name, value) {
  const having = (part) =>
    core.choices[name].find((each) => each[part].toLowerCase() === value.toLowerCase());
  return (having(0) ?? having(1))?.[0];
}

function forShell(word) {
  return /^[\w.+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
