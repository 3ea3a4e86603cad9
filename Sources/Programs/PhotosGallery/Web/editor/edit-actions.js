import { reasonOf, send } from "../core/api.js";
import { announceChange } from "../core/changes.js";
import { h } from "../core/dom.js";
import { counted } from "../core/format.js";
import { ask, toast } from "../core/overlays.js";
import { recall, store } from "../core/storage.js";

/** @typedef {import("../core/overlays.js").Action} Action */

/**
 * Turning, and copying the light, colour and look of one asset to others.
 * @param {string[]} ids
 * @param {import("../core/api.js").Asset[]} known Those of them that are loaded.
 * @param {() => void} didAct
 * @returns {Record<string, Action | undefined>}
 */
export function editActions(ids, known, didAct) {
  if (known.length === ids.length && known.every(({ mediaType }) => mediaType === "audio")) return {};
  const model = recall("copied-edits");
  const copy = () => {
    store("copied-edits", ids[0]);
    toast("Copied the light, colour and look");
    didAct();
  };
  /** @type {(title: string, fields: object) => () => Promise<void>} */
  const editing = (title, fields) => () => editEach(ids, title, fields).then(didAct);
  const canCopy = ids.length === 1 && known[0]?.flags.includes("edited");
  return {
    rotate: { label: "Rotate", icon: "rotate", run: editing("Rotating", { rotate: 90 }) },
    rotateLeft: { label: "Rotate anticlockwise", icon: "rotateBack", run: editing("Rotating", { rotate: -90 }) },
    copyEdits: canCopy ? { label: "Copy edits", icon: "copy", run: copy } : undefined,
    pasteEdits: model
      ? { label: "Paste edits", icon: "enhance", run: editing("Pasting edits", { copyFrom: model }) }
      : undefined,
  };
}

/**
 * Edits assets one after another, under a dialog that stops the work when it is closed.
 * @param {string[]} ids
 * @param {string} title
 * @param {object} fields
 */
async function editEach(ids, title, fields) {
  const progress = h("progress", { max: ids.length, value: 0, "aria-label": title });
  const dialog = ask({ title: `${title}…` }, progress);
  /** @type {string[]} */
  const problems = [];
  let editedCount = 0;
  for (const id of ids) {
    if (!dialog.open) break;
    try {
      await send("POST", `assets/${id}/edit`, fields);
      editedCount += 1;
    } catch (error) {
      problems.push(reasonOf(error));
    }
    progress.value += 1;
  }
  dialog.close();
  announceChange();
  const failures = problems.length > 0 ? `. ${counted(problems.length)} failed: ${problems[0]}` : "";
  toast(`Edited ${counted(editedCount)}${failures}`, { isError: problems.length > 0 });
}
