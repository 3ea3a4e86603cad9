import { clamp } from "../core/dom.js";
import { recall, store } from "../core/storage.js";

const columnCounts = [1, 2, 3, 5, 7, 10, 14, 20, 28];
const usualTileWidth = 170;
const widestTile = 720;
/** How far the wheel turns for one step, in pixels. A mouse's notch is more, and a touchpad sends a few at a time. */
const wheelStep = 40;
/** A wheel that has rested for so long starts a new turn. */
const wheelRestMilliseconds = 400;

/**
 * The numbers of columns that a grid of some width can have, in rising order, and the one that it has at first.
 * @param {number} width
 */
function choicesFor(width) {
  const usual = Math.max(3, Math.round(width / usualTileWidth));
  const narrowestTile = width < 600 ? 36 : 56;
  const others = columnCounts.filter((count) => {
    const isNearUsual = Math.max(count / usual, usual / count) < 1.2;
    return !isNearUsual && width / count >= narrowestTile && width / count <= widestTile;
  });
  return { usual, counts: [...others, usual].sort((a, b) => a - b) };
}

/** How large the tiles of a grid are, and whether they are squares or rows. The browser remembers both. */
export class Zoom {
  #tileWidth = Number(recall("tile-width"));
  #onChange;
  showsRows = recall("layout") === "rows";

  /** @param {(about?: number) => void} onChange Is given the cell that should stay where it is, if there is one. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {number} width */
  columnsFor(width) {
    const { usual, counts } = choicesFor(width);
    if (!(this.#tileWidth > 0)) return usual;
    return clamp(Math.round(width / this.#tileWidth), counts[0], counts[counts.length - 1]);
  }

  /**
   * The columns after one step, or undefined if there is none.
   * @param {number} direction Above zero for larger tiles.
   * @param {number} width
   */
  columnsAfter(direction, width) {
    const { counts } = choicesFor(width);
    const columns = this.columnsFor(width);
    return direction > 0 ? counts.filter((count) => count < columns).pop() : counts.find((count) => count > columns);
  }

  /**
   * @param {number} direction Above zero for larger tiles.
   * @param {number} width
   * @param {number} [about] The cell that stays where it is.
   */
  step(direction, width, about) {
    const columns = this.columnsAfter(direction, width);
    if (!columns) return;
    this.#tileWidth = width / columns;
    store("tile-width", String(this.#tileWidth));
    this.#onChange(about);
  }

  toggleRows() {
    this.showsRows = !this.showsRows;
    store("layout", this.showsRows ? "rows" : null);
    this.#onChange();
  }

  /**
   * Zooms when the wheel turns with the control key, which is also how a pinch on a touchpad arrives.
   * @param {import("./grid.js").Grid} grid
   */
  followWheel(grid) {
    let turned = 0;
    let turnedAt = -Infinity;
    /** @param {WheelEvent} event */
    const onWheel = (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      if (event.timeStamp - turnedAt > wheelRestMilliseconds) turned = 0;
      turnedAt = event.timeStamp;
      turned += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : wheelStep * event.deltaY;
      if (Math.abs(turned) < wheelStep) return;
      this.step(-turned, grid.list.clientWidth, grid.indexOf(event));
      turned = 0;
    };
    grid.list.addEventListener("wheel", onWheel, { passive: false });
  }
}
