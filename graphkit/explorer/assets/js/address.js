// The address bar holds the view, the selection and the settings: #/errors/4f2a?sort=-topics

export function addressOf(view, id, settings = {}) {
  const query = new URLSearchParams(Object.entries(settings).filter(([, value]) => value)).toString();
  return `#/${view}${id == null ? "" : `/${encodeURIComponent(id)}`}${query && `?${query}`}`;
}

export function currentAddress() {
  const [, view, id, query] = location.hash.match(/^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/);
  const settings = Object.fromEntries(new URLSearchParams(query));
  return { view, id: id ? new URLSearchParams(`id=${id}`).get("id") : null, settings };
}

/** Open another view, and remember how far this one was scrolled, for Back. */
export function go(address) {
  history.replaceState({ scrolled: scrollY }, "");
  location.hash = address;
}

/** Change settings of this view, without a step in the history. */
export function remember(changes) {
  const { view, id, settings } = currentAddress();
  const page = location.href.split("#")[0]; // In a notebook's frame, a bare hash would mean the notebook.
  history.replaceState(history.state, "", page + addressOf(view, id, { ...settings, ...changes }));
}
