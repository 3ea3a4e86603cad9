import { hasModifier } from "../core/dom.js";
import { go, urlWith } from "../core/router.js";
import { changeAlbum } from "../library/album-actions.js";
import { hasReadOnly } from "../library/asset-actions.js";
import { acceptDrops, dragged, startDrag } from "../library/dragging.js";
import { handleGestures } from "../phone/gestures.js";
import { askForDate } from "./subject.js";

/** @typedef {import("./timeline.js").TimelinePage} TimelinePage */

/**
 * Opening, selecting, dragging and zooming.
 * @param {TimelinePage} page
 */
export function handleTimelinePointer(page) {
  const { grid, selection, subject } = page;
  /** @type {(event: Event) => string | undefined} */
  const idAt = (event) => page.listing?.at(grid.indexOf(event) ?? -1)?.id;

  let [press, isTouch, wasHeld] = [0, false, false];
  grid.list.addEventListener("pointerdown", (event) => {
    const id = idAt(event);
    [isTouch, wasHeld] = [event.pointerType === "touch", false];
    clearTimeout(press);
    if (!isTouch || !id) return;
    press = setTimeout(() => {
      wasHeld = true;
      selection.toggle(id);
    }, 450);
  });
  for (const name of ["pointerup", "pointercancel"]) grid.list.addEventListener(name, () => clearTimeout(press));
  handleGestures(page, () => clearTimeout(press));
  page.zoom.followWheel(grid);
  grid.list.addEventListener("contextmenu", (event) => isTouch && event.preventDefault());

  grid.list.addEventListener("click", (event) => {
    const [target, id] = [/** @type {Element} */ (event.target), idAt(event)];
    const day = target.closest("[data-start]")?.getAttribute("data-start");
    if (day) selection.addRange(Number(day), Number(day) + grid.layout.sectionOf(Number(day)).count, true);
    if (!id) return;
    event.preventDefault();
    if (wasHeld) return;
    const isByKey = event.detail === 0;
    if (event.shiftKey) selection.extendTo(grid.indexOf(event) ?? 0);
    else if ((selection.isOn && !isByKey) || event.ctrlKey || event.metaKey || target.closest(".check"))
      selection.toggle(id);
    else go(urlWith({ photo: id }), { state: { position: page.position, isOverPage: true } });
  });

  grid.list.addEventListener("dragstart", (event) => {
    const id = idAt(event);
    const ids = !id || selection.ids.has(id) ? selection.ids : new Set([id]);
    const known = page.listing?.loaded.filter((asset) => ids.has(asset.id)) ?? [];
    if (!id || isTouch || hasReadOnly(known, subject)) event.preventDefault();
    else startDrag(event, { assets: [...ids] });
  });
  acceptDrops(grid.list, (event) => {
    const [ids, tile, index] = [
      dragged.assets,
      /** @type {Element} */ (event.target).closest(".tile"),
      grid.indexOf(event),
    ];
    if (!subject.album || !ids || !tile || index === undefined) return undefined;
    const { left, width } = tile.getBoundingClientRect();
    const isAfter = event.clientX > left + width / 2;
    return {
      element: tile,
      mark: isAfter ? "after" : "before",
      drop: () => moveBefore(page, ids, index + Number(isAfter)),
    };
  });
}

/**
 * @param {TimelinePage} page
 * @param {string[]} ids
 * @param {number} index
 */
function moveBefore({ subject, listing }, ids, index) {
  const before = listing?.at(index)?.id;
  if (subject.album && (before || index === listing?.total)) changeAlbum(subject.album, { move: ids, before });
}

/**
 * @param {TimelinePage} page
 * @param {KeyboardEvent} event
 */
export function handleTimelineKey(page, event) {
  const { grid, selection, subject } = page;
  if (event.key === "a" && (event.ctrlKey || event.metaKey)) {
    selection.selectAll();
    return true;
  }
  if (hasModifier(event)) return false;
  const hasCursor = grid.list.matches(".keyed:focus");
  const id = hasCursor ? page.listing?.at(grid.cursor)?.id : undefined;
  const { favorite, trash, addToAlbum } = selection.actions(id);
  const view = page.listing?.total ? page.viewTools.actions : undefined;
  /** @type {Record<string, (() => unknown) | false | undefined>} */
  const commands = {
    " ": id !== undefined && (() => selection.toggle(id)),
    "[": id !== undefined && (() => moveBefore(page, [id], grid.cursor - 1)),
    "]": id !== undefined && (() => moveBefore(page, [id], grid.cursor + 2)),
    Escape: selection.isOn && (() => selection.clear()),
    Delete: trash?.run,
    Backspace: trash?.run,
    f: favorite?.run,
    a: addToAlbum?.run,
    "+": view?.larger.run,
    "=": view?.larger.run,
    "-": view?.smaller.run,
    u: view?.layout.run,
    s: view?.slideshow.run,
    g: subject.isDated && (() => askForDate(page.dateInView)),
  };
  const command = commands[event.key];
  if (command) command();
  return Boolean(command);
}
