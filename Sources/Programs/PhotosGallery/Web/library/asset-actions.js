import { get, send } from "../core/api.js";
import { announceChange } from "../core/changes.js";
import { h } from "../core/dom.js";
import { clockTime, counted } from "../core/format.js";
import { iconButton } from "../core/icons.js";
import { inBatches } from "../core/listing.js";
import { ask, field, showError, showMenu, toast } from "../core/overlays.js";
import { go } from "../core/router.js";
import { editActions } from "../editor/edit-actions.js";
import { taggingActions } from "../finding/people-actions.js";
import { askForPlace } from "../map/set-place.js";
import { assetSendingActions } from "../family/sending.js";
import { changeAlbum, chooseAlbum } from "./album-actions.js";
import { askForTimeZone } from "./time-zone.js";
import { askToUndo } from "./undo.js";

/** @typedef {import("../core/api.js").Asset} Asset */
/** @typedef {import("../core/overlays.js").Action} Action */

/**
 * @param {string[]} ids
 * @param {object} fields
 */
export function changeAssets(ids, fields) {
  return inBatches(ids, (batch) => send("PATCH", "assets", { ids: batch, ...fields })).finally(announceChange);
}

/**
 * @param {string[]} ids
 * @param {() => void} [didChange]
 */
export function changeTimeZone(ids, didChange) {
  return askForTimeZone(ids, (fields) => changeAssets(ids, fields).then(didChange)).catch(showError);
}

/**
 * One such asset is enough for a change to all of them to be refused.
 * @param {Asset[]} known
 * @param {import("../pages/subject.js").Subject} subject
 */
export function hasReadOnly(known, subject) {
  return subject.isReadOnly || known.some(({ flags }) => flags.includes("readOnly"));
}

/**
 * What can be done with some assets, for the selection and for the viewer.
 * @param {string[]} ids
 * @param {Asset[]} known Those of them that are loaded.
 * @param {import("../pages/subject.js").Subject} subject Where they are shown.
 * @param {() => void} didAct
 * @returns {Record<string, Action | undefined>}
 */
export function assetActions(ids, known, subject, didAct) {
  /** @type {(flag: string) => boolean} */
  const allHave = (flag) => known.length > 0 && known.every(({ flags }) => flags.includes(flag));
  const [items, { album, query }] = [counted(ids.length), subject];
  /** @type {(name: string, value: boolean, report?: string) => () => Promise<void>} */
  const setting = (name, value, report) => () =>
    changeAssets(ids, { [name]: value }).then(() => {
      didAct();
      if (report) toast(report, { undo: () => changeAssets(ids, { [name]: !value }).catch(showError) });
    }, showError);

  const isReadOnly = hasReadOnly(known, subject);
  if (query.album === "recently-deleted" || allHave("deleted")) {
    const restore = setting("deleted", false, `Restored ${items}`);
    return {
      restore: isReadOnly ? undefined : { label: "Restore", icon: "restore", run: restore },
      trash: { label: "Delete for good…", icon: "trash", run: () => confirmPurge(ids.length, async () => ids, didAct) },
    };
  }
  const { shared } = subject;
  const withdraw = () =>
    inBatches(ids, (batch) => send("PATCH", `shared-albums/${shared?.id}`, { remove: batch }))
      .then(didAct, showError)
      .finally(announceChange);
  if (shared && !shared.timeline) return { remove: { label: "Remove from album", icon: "remove", run: withdraw } };
  if (isReadOnly) return {};
  const [isFavorite, isHidden] = [allHave("favorite"), query.album === "hidden" || allHave("hidden")];
  const remove = () =>
    inBatches(ids, (batch) => send("PATCH", `albums/${album?.id}`, { remove: batch }))
      .then(didAct, showError)
      .finally(announceChange);
  const setCover = () => album && changeAlbum(album, { cover: ids[0] }).then(didAct);
  return {
    favorite: { label: isFavorite ? "Unfavourite" : "Favourite", icon: "heart", run: setting("favorite", !isFavorite) },
    addToAlbum: { label: "Add to album…", icon: "albumAdd", run: () => chooseAlbum(ids, didAct) },
    remove: album && { label: "Remove from album", icon: "remove", run: remove },
    cover: album && ids.length === 1 ? { label: "Use as album cover", icon: "album", run: setCover } : undefined,
    like: ids.length === 1 ? { label: "More like this", icon: "search", run: () => go(`/like/${ids[0]}`) } : undefined,
    ...editActions(ids, known, didAct),
    ...taggingActions(ids, subject.person, didAct),
    date: { label: "Change date…", icon: "calendar", run: () => askForNewDate(ids, didAct).catch(showError) },
    zone: { label: "Change time zone…", icon: "globe", run: () => changeTimeZone(ids, didAct) },
    place: { label: "Change place…", icon: "pin", run: () => askForPlace(ids, didAct).catch(showError) },
    hide: isHidden
      ? { label: "Unhide", icon: "show", run: setting("hidden", false, `${items} no longer hidden`) }
      : { label: "Hide", icon: "hide", run: setting("hidden", true, `${items} hidden`) },
    trash: { label: "Delete", icon: "trash", run: setting("deleted", true, `Moved ${items} to Recently Deleted`) },
  };
}

/**
 * The button that offers the ways to give some assets to others. Undefined for assets in Recently Deleted.
 * @param {string[]} ids
 * @param {Asset[]} known Those of them that are loaded.
 * @param {import("../pages/subject.js").Subject} subject Where they are shown.
 * @param {() => void} didAct
 */
export function shareButton(ids, known, subject, didAct) {
  if (ids.length === 0 || known.some(({ flags }) => flags.includes("deleted"))) return undefined;
  const areOwn = !hasReadOnly(known, subject);
  return iconButton("share", "Share", (button) => showMenu(button, assetSendingActions(ids, areOwn, didAct)));
}

/** @param {import("../core/listing.js").Listing} listing */
export function emptyTrash(listing) {
  confirmPurge(
    listing.total,
    () => listing.ids(0, listing.total),
    () => {},
  );
}

/**
 * @param {number} count
 * @param {() => Promise<string[]>} ids
 * @param {() => void} didPurge
 */
function confirmPurge(count, ids, didPurge) {
  const submit = async () => {
    await inBatches(await ids(), (batch) => send("POST", "purge", { ids: batch })).finally(announceChange);
    didPurge();
  };
  const options = { title: `Delete ${counted(count)} for good?`, confirm: "Delete", danger: true, submit };
  ask(options, h("p", {}, "This cannot be undone."));
}

/**
 * @param {string[]} ids
 * @param {() => void} didChange
 */
async function askForNewDate(ids, didChange) {
  /** @type {Asset} */
  const first = await get(`assets/${ids[0]}`);
  const value = first.creationDate?.slice(0, "2025-08-17T19:30:00".length);
  const limits = { min: "0001-01-03T00:00", max: "9999-12-29T00:00" };
  const input = h("input", { type: "datetime-local", step: 1, required: true, value, ...limits });
  const canShift = ids.length > 1 && value !== undefined;
  const shifts = h("input", { type: "checkbox", checked: canShift });
  const submit = async () => {
    const shift = (clockTime(input.value) - clockTime(value ?? "")) / 1000;
    await changeAssets(ids, shifts.checked ? { shift } : { date: input.value });
    didChange();
    toast(`Changed the date of ${counted(ids.length)}`, { undo: askToUndo });
  };
  ask(
    { title: ids.length > 1 ? `Change the date of ${counted(ids.length)}` : "Change date", confirm: "Change", submit },
    field(`Date and time of ${first.filename}`, input),
    canShift && h("label", { class: "option" }, shifts, "Move the others by the same amount of time"),
  );
}
