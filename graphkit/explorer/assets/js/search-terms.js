// From a query to the stems of search_index.py. The index lists the forum's spellings of each stem.

const UNSPACED = "\\u3040-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af\\u0e00-\\u0e7f"; // Scripts without spaces.
const QUERY_WORD = new RegExp(`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{N}_])+`, "gu");
const NAME_PART = /[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])/g;
const ENDING = /(?:ing|ed|es|s|ly|e)$/;
const SHORTEST_START = 3;
const COMPLETIONS = 30;

/**
 * For each different word of a query, the numbers of the stems that it may stand for: none if the forum
 * never uses it. Stack frames, numbers and stop words are left out.
 */
export function termsOfQuery(index, query) {
  const stopWords = new Set(index.stop_words);
  const words = queryWords(query.replace(new RegExp(index.frame, "gm"), ""));
  const wanted = words.filter((word) => !stopWords.has(word));
  const terms = new Map();
  for (const word of wanted) {
    const stems = stemsOf(index, word);
    terms.set(stems.join() || word, stems);
  }
  return [...terms.values()];
}

/** Each two neighbouring words of a text, stemmed. A longer stop word counts here, as in "falls through". */
export function wordPairs(index, text) {
  const words = queryWords(text).filter((word) => word.length > 3 || !index.stop_words.includes(word));
  const stems = words.map((word) => stemsOf(index, word)[0] ?? word);
  return new Set(stems.slice(1).map((stem, at) => `${stems[at]} ${stem}`));
}

/** An identifier also gives its parts; Chinese and the like give pairs of characters. */
function queryWords(text) {
  const found = [...text.matchAll(QUERY_WORD)].flatMap(([word, unspaced]) => {
    if (unspaced) return Array.from(word.slice(1) || word, (_, at) => word.slice(at, at + 2));
    if (word.length < 2 || /^\d+$/.test(word)) return [];
    const parts = word.match(NAME_PART) ?? [];
    return parts.length > 1 ? [...parts, word] : [word];
  });
  return found.map((word) => word.toLowerCase());
}

/** A word that the forum lacks may be another form of one that it has, or be half typed. */
function stemsOf({ words, terms }, word) {
  const root = word.replace(ENDING, "");
  const forms = [word, root, `${root}e`, root.replace(/(.)\1$/, "$1"), root.replace(/y$/, "i")];
  const known = forms.find((form) => words[placeAmong(words, form)] === form);
  if (known) return [terms[placeAmong(words, known)]];
  if (word.length < SHORTEST_START) return [];
  const [first, end] = [placeAmong(words, word), placeAmong(words, `${word}\uffff`)];
  return [...new Set(terms.slice(first, end))].slice(0, COMPLETIONS);
}

/** Where a word stands, or would stand, in a sorted list. */
function placeAmong(words, word) {
  let [low, high] = [0, words.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (words[middle] < word) low = middle + 1;
    else high = middle;
  }
  return low;
}
