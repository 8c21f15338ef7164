// Word matching for the search. It knows no rules about errors: a pasted error finds its signature because
// it holds the signature's rarer words, in the same order, whatever numbers and paths stand between them.

const LONGEST_QUERY = 20_000;
const LEAST_SHARE = 0.8;
const KEYWORDS = 6; // A query of up to so many words is typed, and every word must match.

function folded(text) {
  return text.normalize("NFKC").toLowerCase();
}

function words(text) {
  return text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** Words, and pairs of neighbours. Numbers do not part two words, since a signature masks them. */
function termsOf(text) {
  const all = words(text);
  const plain = all.filter((word) => !/^\d/.test(word));
  return new Set([...all, ...plain.slice(1).map((word, at) => `${plain[at]} ${word}`)]);
}

/**
 * A function from a query to the items that match it, best first. `textsOf` gives an item's spellings.
 * With `typedOnly`, an item is not found for merely standing somewhere in a pasted text. Otherwise
 * that text must hold the share `least` of a spelling.
 */
export function searcher(items, textsOf, { typedOnly = false, least = LEAST_SHARE } = {}) {
  const spellings = (item) => textsOf(item).filter(Boolean);
  const entries = items.flatMap((item) => spellings(item).map((text) => ({ item, text: folded(text) })));
  const closeTo = closeness(typedOnly ? [] : entries, least);
  return (query) => {
    const text = folded(query.slice(-LONGEST_QUERY)).trim(); // A long log ends with its error.
    const typed = words(text);
    const isTyped = typed.length > 0 && typed.length <= KEYWORDS;
    const withAll = isTyped
      ? entries.filter((entry) => typed.every((word) => entry.text.includes(word)))
      : [];
    const exact = entries.filter((entry) => entry.text === text);
    return [...new Set([...exact, ...withAll, ...closeTo(text)].map(({ item }) => item))];
  };
}

/** A function from a text to the entries that it holds most of, with each term weighted by its rarity. */
function closeness(entries, least) {
  const postings = new Map();
  for (const entry of entries) {
    entry.weight = 0;
    for (const term of termsOf(entry.text)) {
      if (postings.has(term)) postings.get(term).push(entry);
      else postings.set(term, [entry]);
    }
  }
  const rarity = (holders) => Math.log(1 + entries.length / holders.length);
  for (const holders of postings.values()) {
    for (const entry of holders) entry.weight += rarity(holders);
  }

  return (text) => {
    const shared = new Map();
    for (const term of termsOf(text)) {
      const holders = postings.get(term) ?? [];
      for (const entry of holders) shared.set(entry, (shared.get(entry) ?? 0) + rarity(holders));
    }
    // Being held whole counts for more than being long.
    const score = (entry) => shared.get(entry) * (shared.get(entry) / entry.weight) ** 5;
    const close = [...shared.keys()].filter((entry) => shared.get(entry) >= least * entry.weight);
    return close.sort((a, b) => score(b) - score(a));
  };
}
