// The address bar holds the view, the selection and the settings: #/errors/4f2a?sort=-topics

import { keepPlace, scrollToStart } from "./place.js";

export const FILTER_NAMES = ["since", "until", "category", "tag"];

/** The filters stay as they are, unless the settings change them. */
export function addressOf(view, id, settings = {}) {
  const all = Object.entries({ ...currentFilters(), ...settings });
  const query = new URLSearchParams(all.filter(([, value]) => value)).toString();
  return `#/${view}${id == null ? "" : `/${encodeURIComponent(id)}`}${query && `?${query}`}`;
}

export function currentAddress() {
  const [, view, id, query] = location.hash.match(/^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/);
  const settings = Object.fromEntries(new URLSearchParams(query));
  return { view, id: id ? new URLSearchParams(`id=${id}`).get("id") : null, settings };
}

export function currentFilters() {
  const { settings } = currentAddress();
  return Object.fromEntries(
    FILTER_NAMES.filter((name) => settings[name]).map((name) => [name, settings[name]]),
  );
}

/** Open another view, and keep the place in this one for Back. */
export function go(address) {
  if (address === location.hash) return scrollToStart();
  keepPlace();
  location.hash = address;
}

/** Change settings of this view, without a step in the history. */
export function remember(changes) {
  const { view, id, settings } = currentAddress();
  const page = location.href.split("#")[0]; // In a notebook's frame, a bare hash would mean the notebook.
  history.replaceState(history.state, "", page + addressOf(view, id, { ...settings, ...changes }));
}
