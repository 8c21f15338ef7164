// Light or dark: the system's theme, until the reader chooses.

import { redrawAll } from "./canvas.js";

const THEME_KEY = "graphkit-theme";
const systemTheme = matchMedia("(prefers-color-scheme: dark)");
const rootStyle = document.documentElement.style;

/** Null in a notebook's frame, which may store nothing. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

/** Switching back to the system's theme follows the system again. */
export function switchTheme() {
  const system = systemTheme.matches ? "dark" : "light";
  const next = (rootStyle.colorScheme || system) === "dark" ? "light" : "dark";
  rootStyle.colorScheme = next === system ? "" : next;
  storage()?.setItem(THEME_KEY, rootStyle.colorScheme);
  redrawAll();
}

rootStyle.colorScheme = storage()?.getItem(THEME_KEY) ?? "";
systemTheme.addEventListener("change", redrawAll);
