/** @type {(url: URL, startsOver?: boolean) => void} */
let show = () => {};
let willLeave = () => {};

/**
 * Takes over the page's own links, and Back and Forward.
 * @param {(url: URL, startsOver?: boolean) => unknown} route
 * @param {() => void} beforeLeaving
 */
export function onRoute(route, beforeLeaving) {
  [show, willLeave] = [route, beforeLeaving];
  addEventListener("popstate", () => show(new URL(location.href)));
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    if (!link || link.hasAttribute("download") || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(link.href);
  });
}

/**
 * @param {string} url
 * @param {{replace?: boolean, state?: object}} options
 */
export function go(url, { replace = false, state = {} } = {}) {
  const target = new URL(url, location.href);
  const isRepeat = target.href === location.href;
  willLeave();
  if (replace || isRepeat) history.replaceState(state, "", target);
  else history.pushState(state, "", target);
  show(target, isRepeat && !replace && !target.searchParams.has("photo"));
}

/**
 * Keeps values with the present entry of the history, for Back and for a reload.
 * @param {object} values
 */
export function remember(values) {
  history.replaceState({ ...history.state, ...values }, "");
}

/**
 * The present URL with some parameters set, or with null removed.
 * @param {Record<string, string | null>} parameters
 */
export function urlWith(parameters) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(parameters)) {
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  return url.pathname + url.search;
}

/** @param {{id: string, kind?: string, group?: string}} album */
export function albumURL({ id, kind, group }) {
  if (group === "people") return `/people/${id}`;
  if (kind === "group" && id === "people") return "/people";
  return id === "library" ? "/" : `/${kind === "folder" || kind === "group" ? kind : "album"}s/${id}`;
}
