// Finds the known errors in a pasted text, by the phrases of error_phrases.py. All of a phrase must stand on
// one line, so an error is never found for being like another.

import { folded } from "./match.js";

const ASIDE = / \((?:[^()]|\([^()]*\))*\)?/g;
const PHRASE_WORD = /[\p{L}\p{M}\p{N}*]+|(?<=^|\s)'[^\w\s*]{1,2}'/gu; // Also quoted punctuation.
const CLAUSE_END = /[:\].!?;,)](?:\s|$)|["“”‘|]| \(| (?=(?:at|in|on|when|while|after|and|but) )/;
const QUOTED_NAME = /(?<=['`‘])[A-Za-z_][\w:~]*(?=['’(@])/g;

/** A function from a text to the ids of the errors that it reports, those with the longest phrase first. */
export function errorFinder({ phrases, filler, negation }) {
  const [fillers, negations] = [new Set(filler), new RegExp(negation, "g")];
  const spaced = (text) => {
    const plain = folded(text).replace(/[‘’`]/g, "'").replace(negations, "cannot").replaceAll("n't", " not");
    const words = (plain.match(PHRASE_WORD) ?? []).filter((word) => !fillers.has(word));
    return ` ${words.map((word) => `${word} `).join("")}`;
  };
  const known = phrases
    .map(([id, text, also]) => readPhrase(id, spaced(text), spaced(also)))
    .filter(({ runs }) => runs.length > 0)
    .sort((a, b) => b.size - a.size);

  return (text) => {
    const lines = [...new Set(text.split("\n"))].map((line) => ({
      forms: [line, line.replace(ASIDE, ""), withBareNames(line)].map(spaced),
      words: new Set(spaced(line).match(/\p{L}+/gu)),
      clauses: `|${line.split(CLAUSE_END).map(spaced).join("|")}|`,
      names: (line.match(QUOTED_NAME) ?? []).map(spaced),
    }));
    const everything = lines.flatMap((line) => line.forms).join("");
    const likely = known.filter(({ runs }) => runs.every((run) => everything.includes(run)));
    const found = new Set(lines.map((line) => likely.find((phrase) => standsOn(line, phrase))));
    return [...new Set(likely.filter((phrase) => found.has(phrase)).map(({ id }) => id))];
  };
}

/** A signature keeps only the name of a quoted declaration or a library, as in 'void Draw(int)' or libz.so.1. */
function withBareNames(line) {
  const nameIn = (declaration) => declaration.split(/[(<]/)[0].match(/[\w:~]+(?=\W*$|\sconst\W*$)/)?.[0];
  return line
    .replace(/(?<!\w)['`‘"“]([^'’"”]{3,400})['’"”]/g, (quoted, inside) => ` ${nameIn(inside) ?? quoted} `)
    .replace(/(?<=\.so)(?:\.\d+)+/g, "");
}

function readPhrase(id, text, also) {
  const parts = text.split("*");
  const runs = parts.filter((run) => run.trim());
  const edges = { first: parts[0].trim(), last: parts.at(-1).trim() };
  return { id, text, runs, edges, also: also.match(/\p{L}+/gu) ?? [], size: runs.join("").length };
}

function standsOn({ forms, words, clauses, names }, { text, runs, edges, also }) {
  const across = (words) => words.replace(/[^\p{L}\p{M}\p{N} ]/gu, ".").replaceAll(" ", "[ |]+");
  // The mask of a short phrase does not stand for a name from the program: that tells errors apart.
  const isShort = edges.first && !edges.last;
  return (
    forms.some((form) => inOrder(form, runs)) &&
    also.every((word) => words.has(word)) &&
    (!edges.first || new RegExp(`\\| ${across(edges.first)}`).test(clauses)) &&
    (!edges.last || new RegExp(`${across(edges.last)} \\|`).test(clauses)) &&
    !(isShort && names.some((name) => !text.includes(name)))
  );
}

function inOrder(text, runs) {
  let at = 0;
  return runs.every((run) => {
    const start = text.indexOf(run, at);
    at = start + run.length - 1; // The space between two runs belongs to both.
    return start >= 0;
  });
}
