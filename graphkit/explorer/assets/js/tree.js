// The branches of a reply tree, drawn beside its posts.

import { drawing, fixedNetwork, labelFont, palette } from "./canvas.js";
import { h } from "./dom.js";

const POSTS_A_CANVAS = 20; // Browsers refuse a very tall canvas, so a long thread gets several.
const RADIUS = 13;
const NODE_DROP = 26; // From the top of a post to the middle of its first line.

/** `posts` are in the order of the outline, and `render` makes the element of one. */
export function replyTree(posts, render) {
  const elements = posts.map(render);
  const lanes = Math.max(1, ...posts.map((post) => post.lane));
  const tree = h(".tree", { style: `--lanes:${lanes}` });
  for (let first = 0; first < posts.length; first += POSTS_A_CANVAS) {
    const last = Math.min(first + POSTS_A_CANVAS, posts.length) - 1;
    const branches = drawing(".branches", { "aria-hidden": true }, (element) => {
      const { top, height, width } = element.getBoundingClientRect();
      const laneWidth = (width - 2 * RADIUS - 12) / lanes;
      const place = (row) => ({
        x: RADIUS + 2 + posts[row].lane * laneWidth,
        y: elements[row].getBoundingClientRect().top - top + NODE_DROP,
      });
      const centre = { x: width / 2, y: height / 2 };
      return fixedNetwork(element, crossing(posts, first, last, place), centre);
    });
    tree.append(h(".stretch", branches, h("div", elements.slice(first, last + 1))));
  }
  return tree;
}

/** The edges that pass the rows from `first` to `last`, and their nodes. */
function crossing(posts, first, last, place) {
  const rowOf = new Map(posts.map((post, row) => [post.post_number, row]));
  const replies = posts
    .map((post, row) => [rowOf.get(post.parent_number), row])
    .filter(([parent, row]) => parent <= last && row >= first);
  const tone = palette();
  const nodes = [...new Set([first, ...replies.flat()])].map((row) => postNode(posts[row], place(row), tone));
  const edges = replies.map(([, row]) => replyEdge(posts[row], tone));
  return { nodes, edges: edges.sort((a, b) => a.width - b.width) };
}

function postNode(post, position, tone) {
  const background = tone(post.fix ?? "surface");
  const border = tone(post.on_path ? "accepted" : "edge");
  const ink = tone(post.fix === "accepted" ? "surface" : "ink");
  return {
    id: post.post_number,
    label: String(post.post_number),
    ...position,
    shape: "circle",
    margin: 1,
    widthConstraint: 2 * RADIUS - 2,
    borderWidth: 2,
    color: { background, border },
    shapeProperties: { borderDashes: { inferred: [4, 3], unconfirmed: [1, 3] }[post.fix] ?? false },
    font: labelFont(post.post_number > 99 ? 9 : 12, ink),
  };
}

function replyEdge(post, tone) {
  return {
    from: post.parent_number,
    to: post.post_number,
    width: post.on_path ? 3 : 1.5,
    color: tone(post.on_path ? "accepted" : "edge"),
    dashes: { inferred: [6, 7], topic: [1, 6] }[post.basis] ?? false,
    smooth: { type: "vertical", roundness: 1 },
  };
}
