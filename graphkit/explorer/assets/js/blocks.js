// A post as it was written: prose, code, quotes, link previews and images, in their order.

import { core } from "./data.js";
import { h } from "./dom.js";
import { forumLink } from "./links.js";

const WEB_ADDRESS = /(https?:\/\/[^\s<>"…]*[^\s<>"….,;:!?)\]'’”])(?![^\s]*…)/;
const FOLDED_LETTERS = 800;
const FOLDED_LINES = 13;
const LONG_CODE = 60; // Lines.

const BLOCK_KINDS = {
  prose: ({ text, links = [] }) => h("p", withLinks(text, links)),
  code: ({ text }) => codeBlock(text),
  quote: ({ text, author, title, url }) =>
    h(
      "blockquote",
      (author || title) && h("cite", author, author && title && " in ", title && linkOr(url, title)),
      text,
    ),
  preview: ({ text, title, url }) =>
    h(
      ".preview",
      linkOr(url, title || url || "Embedded content"),
      title && url && h("cite", url),
      text && h("p.meta", text),
    ),
  image: ({ text }, postUrl) =>
    h("p.meta", linkOr(postUrl, text && text !== "image" ? `Image: ${text}` : "Image")),
};

/** The page loads no image, so each links to `postUrl`. */
export function written(blocks, postUrl) {
  return h(
    ".written",
    blocks.map((block) => BLOCK_KINDS[block.kind](block, postUrl)),
  );
}

/** The same for a list, where a long post is folded. */
export function writtenFolded(blocks, postUrl) {
  const lines = blocks.flatMap(({ text = "" }) => text.split("\n"));
  const isShort = lines.length <= FOLDED_LINES && lines.join("").length <= FOLDED_LETTERS;
  const element = written(blocks, postUrl);
  return isShort ? element : withFold(element, "Show all of it");
}

/** An element of which only the start shows, and the button that opens it. */
function withFold(element, offer) {
  element.classList.add("folded");
  const toggle = () => {
    const isFolded = element.classList.toggle("folded");
    Object.assign(button, { textContent: isFolded ? offer : "Show less", value: Number(!isFolded) });
  };
  const button = h("button.more.fold", { type: "button", onclick: toggle }, offer);
  return [element, button];
}

function linkOr(url, text) {
  const isRelative = core.site && /^\/(?!\/)/.test(url ?? "");
  return forumLink(isRelative ? new URL(core.site).origin + url : url, text) ?? text;
}

/** `links` are pairs of words and the address that they hide, in the order of the text. */
function withLinks(text, links) {
  const spaced = (piece) => piece.split("\n").map((line, at) => [at > 0 && ["\n", h("span.break")], line]);
  const plain = (part) =>
    part.split(WEB_ADDRESS).map((piece, at) => (at % 2 ? linkOr(piece, piece) : spaced(piece)));
  const parts = [];
  let rest = text;
  for (const [words, url] of links) {
    const at = placeOf(words, rest);
    if (at < 0) continue;
    parts.push(plain(rest.slice(0, at)), linkOr(url, words));
    rest = rest.slice(at + words.length);
  }
  return [parts, plain(rest)];
}

/** Where the words first stand by themselves, so that "here" is not found in "there". */
function placeOf(words, text) {
  const isLetter = (letter = "") => /[\p{L}\p{N}]/u.test(letter);
  for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + 1)) {
    if (!isLetter(text[at - 1]) && !isLetter(text[at + words.length])) return at;
  }
  return text.indexOf(words);
}

function codeBlock(text) {
  const code = h("pre", text);
  const lines = text.split("\n").length;
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code); // A notebook's frame may not use the clipboard.
      button.textContent = "Selected";
    }
  };
  const button = h("button.copy", { type: "button", onclick: copy }, "Copy");
  const isCut = text.endsWith("…"); // Half a command is not worth copying.
  return h(".code", lines > LONG_CODE ? withFold(code, `Show all ${lines} lines`) : code, !isCut && button);
}
