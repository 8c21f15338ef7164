// The reader's place in a view: what they have opened, and how far they have scrolled.
// It is kept in the history, so that it outlasts Back and a reload.

const OPENERS = ["button.more.rows", "button.more.fold"]; // In this order: new rows may hold folds.
const PAUSE = 200; // Milliseconds. Browsers limit how often the history may be written.

const openers = (selector) => [...document.querySelectorAll(selector)];

/** Whether a view is being made. The address is already the new view's, so the old must not write to it. */
export function isBusy() {
  return document.querySelector("main").ariaBusy === "true";
}

/** An opener's `value` is the number of presses that bring it to its state. */
export function keepPlace() {
  if (isBusy()) return;
  const presses = OPENERS.map((selector) => openers(selector).map((button) => Number(button.value)));
  history.replaceState({ scrolled: scrollY, presses }, "");
}

export function restorePlace() {
  if (!history.state?.presses) return scrollToStart();
  for (const [kind, presses] of history.state.presses.entries()) {
    for (const [at, button] of openers(OPENERS[kind]).entries()) {
      for (let left = presses[at]; left > 0; left--) button.click();
    }
  }
  scrollTo(0, history.state.scrolled);
}

/** Scroll to the post that the address names, or else to the top. */
export function scrollToStart() {
  scrollTo(0, 0);
  document.querySelector("main [aria-current]")?.scrollIntoView();
}

let pendingKeep;

export function keepPlaceSoon() {
  clearTimeout(pendingKeep);
  pendingKeep = setTimeout(keepPlace, PAUSE);
}
