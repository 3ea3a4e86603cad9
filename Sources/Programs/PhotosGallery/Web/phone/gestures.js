/** @typedef {import("../pages/timeline.js").TimelinePage} TimelinePage */

/** How much the distance between two fingers must grow or shrink for one step. */
const pinchStep = 1.3;
const sweepSlack = 10;
/** A sweep scrolls the grid when the finger is this near its top or bottom. */
const scrollingEdge = 70;

/**
 * Pinching zooms. While selecting, a finger that sets off sideways sweeps over a range.
 * @param {TimelinePage} page
 * @param {() => void} cancelHold Keeps a finger that rests from selecting its tile.
 */
export function handleGestures(page, cancelHold) {
  /** @type {{move: (event: TouchEvent) => void, end?: () => void} | undefined} */
  let gesture;
  /** @type {(event: Event) => void} */
  const move = (event) => gesture?.move(/** @type {TouchEvent} */ (event));
  const end = () => {
    gesture?.end?.();
    gesture = undefined;
  };
  /** @param {TouchEvent} event */
  const start = (event) => {
    end();
    if (event.touches.length > 1) cancelHold();
    gesture = event.touches.length === 1 ? sweep(page, event, cancelHold) : pinch(page, event);
    // A touch keeps its first target, whose events no longer rise once the grid has dropped it.
    event.target?.addEventListener("touchmove", move, { passive: false });
    for (const name of ["touchend", "touchcancel"]) event.target?.addEventListener(name, end);
  };
  page.grid.list.addEventListener("touchstart", start, { passive: true });
}

/**
 * @param {TimelinePage} page
 * @param {TouchEvent} first
 */
function pinch({ grid, zoom }, first) {
  /** @type {(event: TouchEvent) => number} */
  const spread = ({ touches }) =>
    Math.hypot(touches[0].clientX - touches[1].clientX, touches[0].clientY - touches[1].clientY);
  const centre = grid.indexOf(first);
  let reference = spread(first);
  /** @param {TouchEvent} event */
  const move = (event) => {
    if (event.touches.length < 2) return;
    if (event.cancelable) event.preventDefault();
    const ratio = spread(event) / reference;
    if (ratio < pinchStep && ratio > 1 / pinchStep) return;
    reference = spread(event);
    zoom.step(ratio - 1, grid.list.clientWidth, centre);
  };
  return { move };
}

/**
 * @param {TimelinePage} page
 * @param {TouchEvent} first
 * @param {() => void} cancelHold
 */
function sweep(page, first, cancelHold) {
  const { grid, selection } = page;
  const origin = grid.indexOf(first);
  const { clientX: startX, clientY: startY } = first.touches[0];
  const wasOn = selection.isOn;
  const before = new Set(selection.ids);
  /** @type {"undecided" | "sweeping" | "scrolling"} */
  let mode = "undecided";
  let finger = { x: startX, y: startY };
  let reached = -1;
  let frame = 0;

  /** A sweep that starts on a selected tile deselects. */
  const follow = () => {
    const { top, bottom } = grid.list.getBoundingClientRect();
    const below = Math.max(0, finger.y - (bottom - scrollingEdge));
    const above = Math.max(0, top + scrollingEdge - finger.y);
    if (Math.abs(finger.y - startY) > 3 * sweepSlack) grid.list.scrollTop += (below - above) / 4;
    frame = requestAnimationFrame(follow);
    selectUpToFinger();
  };
  const selectUpToFinger = () => {
    const index = grid.indexOf({ target: document.elementFromPoint(finger.x, finger.y) });
    if (origin === undefined || index === undefined || index === reached) return;
    reached = index;
    const removes = before.has(page.listing?.at(origin)?.id ?? "");
    selection.ids.clear();
    for (const id of before) selection.ids.add(id);
    for (let place = Math.min(origin, index); place <= Math.max(origin, index); place++) {
      const id = page.listing?.at(place)?.id;
      if (id) selection.ids[removes ? "delete" : "add"](id);
    }
    selection.start();
  };
  /** @param {TouchEvent} event */
  const move = (event) => {
    finger = { x: event.touches[0].clientX, y: event.touches[0].clientY };
    const across = Math.abs(finger.x - startX);
    const down = Math.abs(finger.y - startY);
    if (mode === "undecided" && Math.hypot(across, down) > sweepSlack) {
      cancelHold();
      // After holding a tile, the finger may set off in any direction.
      const sweeps = origin !== undefined && selection.isOn && (across > down || !wasOn);
      mode = sweeps ? "sweeping" : "scrolling";
      if (sweeps) follow();
    }
    if (mode !== "sweeping") return;
    if (event.cancelable) event.preventDefault();
    selectUpToFinger();
  };
  return { move, end: () => cancelAnimationFrame(frame) };
}
