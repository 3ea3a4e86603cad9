import { get } from "../core/api.js";
import { coalesced, onChange } from "../core/changes.js";
import { fill, h } from "../core/dom.js";
import { counted, formatSize } from "../core/format.js";
import { icon } from "../core/icons.js";
import { ask } from "../core/overlays.js";

/** @typedef {{hasRemote: boolean, count: number, bytes: number, names: string[], problems: string[]}} Backlog */

/** An upload ends without a change to the library, so the server is asked again after this many milliseconds. */
const pauses = { whileWaiting: 2000, otherwise: 30_000 };

/** A button that says what is not yet safe in the remote. It is hidden while the library has none. */
export function backlogButton() {
  /** @type {Backlog | undefined} */
  let backlog;
  let timer = 0;
  const button = h("button", { class: "backlog", hidden: true, onclick: () => backlog && showDetails(backlog) });
  const refresh = coalesced(async () => {
    clearTimeout(timer);
    // The page has its own banner for a server that does not answer.
    if (!document.hidden) backlog = await get("remote").catch(() => backlog);
    button.hidden = !backlog?.hasRemote;
    if (backlog && button.textContent !== headline(backlog)) fill(button, icon("cloud"), headline(backlog));
    const isWaiting = backlog && (backlog.count > 0 || backlog.problems.length > 0);
    button.classList.toggle("troubled", Boolean(backlog?.problems.length));
    timer = setTimeout(refresh, isWaiting ? pauses.whileWaiting : pauses.otherwise);
  });
  onChange(refresh);
  return button;
}

/** @param {Backlog} backlog */
function headline({ count, problems }) {
  if (count > 0) return `${counted(count)} not yet in the remote`;
  return problems.length > 0 ? "The sync has a problem" : "All is in the remote";
}

/** @param {Backlog} backlog */
function showDetails(backlog) {
  const { count, bytes, names, problems } = backlog;
  const rest = count - names.length;
  const lines = [...names, ...(names.length > 0 && rest > 0 ? [`and ${rest.toLocaleString()} more`] : [])];
  ask(
    { title: headline(backlog) },
    ...problems.map((problem) => h("p", { class: "problem" }, problem)),
    h("p", {}, count > 0 ? `Only on this machine: ${formatSize(bytes)}` : "No file waits to be uploaded."),
    lines.length > 0 && h("ul", { class: "backlog-names" }, ...lines.map((line) => h("li", {}, line))),
  );
}
