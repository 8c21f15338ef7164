// Finds names and labels by a few typed words.

const KEYWORDS = 6; // A longer text is a sentence, or was pasted.

export function folded(text) {
  return text.normalize("NFKC").toLowerCase();
}

/** The items with a text that holds every word typed, those with exactly that text first. */
export function withKeywords(items, textsOf, query) {
  const wanted = folded(query).trim();
  const typed = wanted.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  if (!typed.length || typed.length > KEYWORDS) return [];
  const texts = (item) => textsOf(item).filter(Boolean).map(folded);
  const found = items.filter((item) => texts(item).some((text) => typed.every((w) => text.includes(w))));
  return [...new Set([...found.filter((item) => texts(item).includes(wanted)), ...found])];
}
