import { get, send } from "../core/api.js";
import { announceChange } from "../core/changes.js";
import { h } from "../core/dom.js";
import { counted } from "../core/format.js";
import { ask, showError, toast } from "../core/overlays.js";

/** @typedef {{id: number, date: string, summary: string}} Change */

/** It asks first, since the last change may be another person's, or a command's. */
export function askToUndo() {
  return get("undo").then(({ changes }) => confirmUndo(changes[0]), showError);
}

/** @param {Change | undefined} change */
function confirmUndo(change) {
  if (!change) return toast("There is nothing to undo");
  const submit = async () => {
    const { left } = await send("POST", "undo", { id: change.id }).finally(announceChange);
    if (left === 0) toast("Undone");
    else toast(`Undone, apart from ${counted(left)} that had been purged or changed again`, { isError: true });
  };
  const sentence = `${change.summary[0].toUpperCase()}${change.summary.slice(1)}.`;
  const time = new Date(change.date).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  ask({ title: "Undo the last change?", confirm: "Undo", submit }, h("p", {}, sentence), h("p", {}, time));
}
