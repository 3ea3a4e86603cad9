import { h } from "../core/dom.js";
import { counted } from "../core/format.js";
import { addToAlbum, changeAlbum } from "./album-actions.js";

/** @typedef {import("../core/api.js").Album} Album */
/** @typedef {{folder: string, index: number}} Place */

/** @type {{assets?: string[], album?: Album & Place}} What is being dragged within the page. */
export let dragged = {};

/** @type {Element | undefined} */
let marked;

/**
 * @param {Element} [element]
 * @param {string} mark
 */
function setMark(element, mark = "") {
  marked?.removeAttribute("data-drop");
  element?.setAttribute("data-drop", mark);
  marked = element;
}

function endDrag() {
  dragged = {};
  setMark();
}

/**
 * @param {DragEvent} event
 * @param {typeof dragged} what
 */
export function startDrag(event, what) {
  dragged = what;
  // An element that scrolls away while it is dragged still gets the event, but no longer passes it on.
  event.target?.addEventListener("dragend", endDrag, { once: true });
  if (!what.assets || what.assets.length === 1) return;
  const label = document.body.appendChild(h("div", { class: "drag-label" }, counted(what.assets.length)));
  event.dataTransfer?.setDragImage(label, 0, 0);
  setTimeout(() => label.remove());
}

/**
 * @param {HTMLElement} element
 * @param {(event: DragEvent) => {element: Element, mark: string, drop: () => unknown} | undefined} targetOf
 */
export function acceptDrops(element, targetOf) {
  element.ondragover = element.ondragenter = (event) => {
    const target = targetOf(event);
    setMark(target?.element, target?.mark);
    if (target) event.preventDefault();
  };
  element.ondragleave = () => setMark();
  element.ondrop = (event) => {
    const target = targetOf(event);
    if (!target) return;
    event.preventDefault();
    endDrag();
    target.drop();
  };
}

/**
 * Lets an album be dragged beside another or into a folder, and lets assets be dropped on it.
 * @param {HTMLElement} element
 * @param {Album} album
 * @param {Place} place
 * @param {"x" | "y"} axis Along which its neighbours lie.
 */
export function makeAlbumDraggable(element, album, place, axis) {
  element.draggable = true;
  element.ondragstart = (event) => startDrag(event, { album: { ...album, ...place } });
  acceptDrops(element, (event) => {
    const { assets, album: moving } = dragged;
    if (assets && album.kind === "album") return { element, mark: "into", drop: () => addToAlbum(album, assets) };
    if (!moving || moving.id === album.id) return undefined;
    const box = element.getBoundingClientRect();
    const part = axis === "x" ? (event.clientX - box.left) / box.width : (event.clientY - box.top) / box.height;
    if (album.kind === "folder" && Math.abs(part - 0.5) < 0.25) {
      return { element, mark: "into", drop: () => changeAlbum(moving, { folder: album.id }) };
    }
    const leavesGapBefore = moving.folder === place.folder && moving.index < place.index;
    const index = place.index + Number(part > 0.5) - Number(leavesGapBefore);
    return { element, mark: part > 0.5 ? "after" : "before", drop: () => changeAlbum(moving, { ...place, index }) };
  });
}
