import { clamp } from "../core/dom.js";

/**
 * @typedef {object} Metrics
 * @property {number} columns In rows, this only sets their height, which is about that of so many squares.
 * @property {number} gap
 * @property {number} left
 * @property {number} right
 * @property {number} heading The height of a heading, or of the space above a grid that has none.
 * @property {number} [headingWidth] The room that a heading needs before another may stand beside it.
 * @property {number} [aspect] A cell's height for a width of 1.
 * @property {number} [caption] More height, below that.
 * @property {(index: number) => number | undefined} [shapeOf] A cell's width for a height of 1, once it is loaded.
 *   With this, the cells keep their shapes and lie in rows.
 */

/** @typedef {{count: number, date?: string}} Group */
/** @typedef {Group & {start: number}} Section */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

export const spaceAtEnd = 88;

/**
 * The first number below `count` that passes a test which all later ones pass too, or else `count`.
 * @param {number} count
 * @param {(number: number) => boolean} test
 */
export function firstPassing(count, test) {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Where each cell lies. A subclass places the cells, line after line, and this class finds them again. */
export class Layout {
  /** @type {Section[]} */
  sections = [];
  count = 0;
  height = 0;

  /**
   * @param {Group[]} groups
   * @param {Metrics} metrics
   */
  constructor(groups, metrics) {
    this.metrics = metrics;
    for (const { count, date } of groups) {
      if (count === 0) continue;
      this.sections.push({ count, date, start: this.count });
      this.count += count;
    }
  }

  /**
   * @abstract
   * @param {number} _index
   * @returns {Box}
   */
  place(_index) {
    throw new TypeError("A layout must place its cells");
  }

  /**
   * Takes in the shapes of some cells, and says whether that has moved anything.
   * @param {number} _first
   * @param {number} _end
   */
  measure(_first, _end) {
    return false;
  }

  /**
   * The cells that must be loaded before these have their final places.
   * @param {number} first
   * @param {number} end
   */
  neededFor(first, end) {
    return [first, end];
  }

  /** @param {number} index */
  sectionNumberOf(index) {
    return firstPassing(this.sections.length, (number) => this.sections[number].start > index) - 1;
  }

  /** @param {number} index */
  sectionOf(index) {
    return this.sections[this.sectionNumberOf(index)];
  }

  /**
   * A heading reaches to the next section on its line, or else to the edge.
   * @param {Section} section
   * @param {number} gridWidth
   * @returns {Box}
   */
  placeHeading({ start, count }, gridWidth) {
    const { heading, gap, right } = this.metrics;
    const { x, y } = this.place(start);
    const next = start + count < this.count ? this.place(start + count) : undefined;
    const end = next?.y === y ? next.x - gap : gridWidth - right;
    return { x, y: y - heading, width: end - x, height: heading };
  }

  /**
   * The first cell that reaches below a height, or `count`.
   * @param {number} y
   */
  indexAt(y) {
    return firstPassing(this.count, (index) => {
      const box = this.place(index);
      return box.y + box.height > y;
    });
  }

  /**
   * The first cell that starts below a height, or `count`.
   * @param {number} y
   */
  indexBelow(y) {
    return firstPassing(this.count, (index) => this.place(index).y > y);
  }

  /**
   * The first cell between two heights, and the one after the last. A cell counts as soon as its heading could show.
   * @param {number} top
   * @param {number} bottom
   */
  range(top, bottom) {
    return [this.indexAt(top), this.indexBelow(bottom + this.metrics.heading)];
  }

  /**
   * The cell in the line above or below.
   * @param {number} index
   * @param {1 | -1} direction
   */
  neighbour(index, direction) {
    const { y } = this.place(index);
    return this.nearestInLine(index, direction < 0 ? this.indexAt(y) - 1 : this.indexBelow(y));
  }

  /**
   * The cell that lies most nearly above or below one cell, in the line of another.
   * @param {number} index
   * @param {number} other
   */
  nearestInLine(index, other) {
    /** @type {(cell: number) => number} */
    const middleOf = (cell) => this.place(cell).x + this.place(cell).width / 2;
    const middle = middleOf(index);
    const { y } = this.place(clamp(other, 0, this.count - 1));
    const end = this.indexBelow(y);
    let nearest = this.indexAt(y);
    for (let cell = nearest + 1; cell < end; cell++) {
      if (Math.abs(middleOf(cell) - middle) < Math.abs(middleOf(nearest) - middle)) nearest = cell;
    }
    return nearest;
  }
}
