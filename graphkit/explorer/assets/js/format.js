// Numbers, shares, days and durations as the page writes them.

const NUMBERS = new Intl.NumberFormat("en");
// Halves are rounded as Python rounds them, so that a share reads as it does in the terminal.
const WHOLE_NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 0, roundingMode: "halfEven" });
const UNKNOWN = "–";

export function number(value) {
  return value == null ? UNKNOWN : NUMBERS.format(value);
}

export function decimal(value, digits) {
  return value == null
    ? UNKNOWN
    : value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

export function count(value, one, many = `${one}s`) {
  return `${number(value)} ${value === 1 ? one : many}`;
}

export function percent(share) {
  return Number.isFinite(share) ? `${WHOLE_NUMBERS.format(100 * share)}%` : UNKNOWN;
}

export function day(time) {
  return time ? new Date(time).toUTCString().slice(5, 16).replace(/^0/, "") : UNKNOWN;
}

/** A sentence from Python, with its dates written as the page writes them. */
export function withDays(sentence) {
  return sentence.replace(/(?<=(?:active|seen) )\d{4}-\d\d-\d\d/g, day);
}

export function duration(hours) {
  if (hours == null) return UNKNOWN;
  if (hours < 1) return `${Math.round(60 * hours)} min`;
  return hours < 48 ? `${Number(hours.toFixed(hours < 10 ? 1 : 0))} h` : `${Math.round(hours / 24)} days`;
}

/** The name of the day, week, month, quarter or year that begins on `start`. */
export function periodName(start, unit) {
  const [year, month] = start.split("-");
  if (unit === "year") return year;
  if (unit === "quarter") return `Q${Math.ceil(month / 3)} ${year}`;
  return unit === "month" ? day(start).replace(/^\d+ /, "") : day(start);
}
