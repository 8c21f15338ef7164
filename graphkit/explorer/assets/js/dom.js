// Elements are built, never parsed from strings, so forum text cannot become markup.

/** An element, from a selector such as "a.chip", its attributes (optional) and its children. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = ["svg", "path"].includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag || "div");
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

/** Replace an element's children. Lists are flattened, and null and false are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

/** The parts that are there, with a separator between them. */
export function joined(parts, separator = " · ") {
  return parts.filter(Boolean).map((part, index) => [index > 0 && separator, part]);
}

/** Show a tip beside a point of the window or, without content, hide it. */
export function showTip(content, point) {
  const tip = fill(document.getElementById("tip"), content);
  tip.hidden = !content;
  if (!content) return;
  const left = Math.min(point.x + 14, document.documentElement.clientWidth - tip.offsetWidth - 8);
  const fitsBelow = point.y + tip.offsetHeight + 24 < innerHeight;
  tip.style.translate = `${Math.max(8, left)}px ${point.y + (fitsBelow ? 16 : -tip.offsetHeight - 12)}px`;
}
