// What every vis-network drawing shares: the theme's colours, and redrawing when those or its size change.

import { h } from "./dom.js";

const drawings = new Map();
const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) redraw(target);
});

/** The colour that a CSS variable has in the current theme. */
function colour(name) {
  const probe = document.body.appendChild(h("i", { style: `color:var(--${name})` }));
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/** A function from a CSS variable's name to its colour. Make a new one when the theme changes. */
export function palette() {
  const known = new Map();
  return (name) => known.get(name) ?? known.set(name, colour(name)).get(name);
}

export function labelFont(size, color) {
  return { size, color, face: getComputedStyle(document.body).fontFamily };
}

/** An element that `draw(element)` fills with a network, once it has a size and whenever that changes. */
export function drawing(selector, attributes, draw) {
  const element = h(selector, attributes);
  drawings.set(element, { draw });
  sizes.observe(element);
  return element;
}

/** Resolves once an element is on the page and has a size. */
export function whenSized(element) {
  return new Promise((done) =>
    new ResizeObserver((_, observer) => done(observer.disconnect())).observe(element),
  );
}

/** A network at life size, so that its labels are as large as they were laid out. */
export function fixedNetwork(element, data, centre) {
  const network = new vis.Network(element, data, {
    autoResize: false,
    physics: false,
    layout: { improvedLayout: false },
  });
  network.moveTo({ position: centre, scale: 1 });
  element.firstChild.removeAttribute("tabindex"); // The keyboard uses the table or list beside it.
  return network;
}

export function redrawAll() {
  for (const element of drawings.keys()) redraw(element);
}

function redraw(element) {
  const entry = drawings.get(element);
  entry?.network?.destroy();
  if (element.isConnected) {
    entry.network = entry.draw(element);
  } else {
    drawings.delete(element);
    sizes.unobserve(element);
  }
}
