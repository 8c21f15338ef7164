// Word matching for the search. It knows no rules about errors: a pasted error finds its signature because
// it holds the signature's rarer words, in the same order, whatever numbers and paths stand between them.

const LONGEST_QUERY = 20_000;
const KEYWORDS = 6; // A query of up to so many words is typed, and every word must match.

function words(text) {
  return (
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}

/** Words, and pairs of neighbours. Numbers do not part two words, since a signature masks them. */
function termsOf(text) {
  const all = words(text);
  const plain = all.filter((word) => !/^\d/.test(word));
  return new Set([...all, ...plain.slice(1).map((word, at) => `${plain[at]} ${word}`)]);
}

/**
 * A function from a query to the items that match it, best first. `textsOf` gives an item's spellings.
 * With `typedOnly`, an item is not found for merely standing somewhere in a pasted text.
 */
export function searcher(items, textsOf, typedOnly = false) {
  const entries = items.flatMap((item) =>
    textsOf(item)
      .filter(Boolean)
      .map((text) => ({ item, text, weight: 0 })),
  );
  const postings = new Map();
  for (const entry of entries) {
    for (const term of termsOf(entry.text)) postings.get(term)?.push(entry) ?? postings.set(term, [entry]);
  }
  const rarity = (term) => Math.log(1 + entries.length / postings.get(term).length);
  for (const [term, holders] of postings) {
    const weight = rarity(term);
    for (const entry of holders) entry.weight += weight;
  }

  return (query) => {
    const text = query.slice(-LONGEST_QUERY); // A long log ends with its error.
    const shared = new Map();
    for (const term of termsOf(text)) {
      const weight = postings.has(term) && rarity(term);
      for (const entry of postings.get(term) ?? []) shared.set(entry, (shared.get(entry) ?? 0) + weight);
    }
    const typed = words(text);
    const keywords = typed.length > 0 && typed.length <= KEYWORDS ? withAll(entries, typed) : [];
    const close = [...shared]
      .map(([entry, weight]) => ({ entry, weight, cover: weight / entry.weight }))
      .filter(({ cover }) => cover >= 0.3)
      .sort((a, b) => b.weight * b.cover ** 5 - a.weight * a.cover ** 5);
    const exact = close.filter(({ entry, cover }) => cover > 0.99 && keywords.includes(entry));
    const ordered = [
      ...exact.map(({ entry }) => entry),
      ...keywords,
      ...(typedOnly ? [] : close).map(({ entry }) => entry),
    ];
    return [...new Set(ordered.map(({ item }) => item))];
  };
}

/** The entries that hold every word, or a word that contains it, in their given order. */
function withAll(entries, typed) {
  return entries.filter((entry) => {
    entry.folded ??= entry.text.normalize("NFKC").toLowerCase();
    return typed.every((word) => entry.folded.includes(word));
  });
}
