// Ranks topics by the weights that search_index.py stored.

import { termsOfQuery, wordPairs } from "./search-terms.js";

const PAIR_BONUS = 0.2; // For a title that has two words side by side as the query has them.
const TITLES_READ = 100;
const NEARLY_ALL = 0.99;
const FAR_BEHIND = 0.35; // A topic that scores less than this share of the best is left out, if it lacks a word.

/**
 * Those of the index's `topics` that are like a query, best first. Each has the `share` of the query's words
 * that it holds, with a rare word counting for more.
 */
export function rankedTopics(index, topics, query) {
  const [scores, held] = [new Float32Array(topics.length), new Float32Array(topics.length)];
  let asked = 0;
  for (const stems of termsOfQuery(index, query)) {
    const weights = termWeights(index, stems);
    const rarity = Math.log((topics.length + 1) / (weights.size + 0.5));
    asked += rarity;
    for (const [row, weight] of weights) {
      scores[row] += rarity * weight;
      held[row] += rarity;
    }
  }
  const found = topics.flatMap((topic, row) => {
    const share = held[row] / asked;
    return share > 0 && !topic.filtered_out ? { topic, share, score: scores[row] * Math.sqrt(share) } : [];
  });
  const bestFirst = (a, b) => b.score - a.score || b.topic.id - a.topic.id;
  const pairs = wordPairs(index, query);
  for (const each of found.sort(bestFirst).slice(0, TITLES_READ)) {
    if ([...wordPairs(index, each.topic.title ?? "")].some((pair) => pairs.has(pair)))
      each.score *= 1 + PAIR_BONUS;
  }
  found.sort(bestFirst);
  return found.filter(({ score, share }) => share > NEARLY_ALL || score >= FAR_BEHIND * found[0].score);
}

/** For each row that holds one of these stems, the greatest weight. */
function termWeights({ postings, levels }, stems) {
  const weights = new Map();
  for (const stem of stems) {
    let row = 0;
    for (const posting of postings[stem]) {
      row += Math.floor(posting / levels);
      weights.set(row, Math.max(weights.get(row) ?? 0, (posting % levels) + 0.5));
    }
  }
  return weights;
}
