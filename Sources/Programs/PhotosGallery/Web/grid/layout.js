import { clamp } from "../core/dom.js";

/**
 * @typedef {object} Metrics
 * @property {number} columns
 * @property {number} gap
 * @property {number} left
 * @property {number} right
 * @property {number} heading The height of a heading, or of the space above a grid that has none.
 * @property {number} [aspect] A cell's height for a width of 1.
 * @property {number} [caption] More height, below that.
 */

/** @typedef {{count: number, date?: string}} Group */
/** @typedef {Group & {start: number, top: number, column: number, span: number}} Section */

const spaceAtEnd = 88;

/**
 * The first number below `count` that passes a test which all later ones pass too, or else `count`.
 * @param {number} count
 * @param {(number: number) => boolean} test
 */
function firstPassing(count, test) {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Where each cell lies. It keeps a record for each group and none for a cell. Small groups share a row. */
export class Layout {
  /** @type {Section[]} */
  sections = [];
  count = 0;

  /**
   * @param {Group[]} groups
   * @param {number} width
   * @param {Metrics} metrics
   */
  constructor(groups, width, metrics) {
    const { columns, gap, left, right, heading, aspect = 1, caption = 0 } = metrics;
    this.metrics = metrics;
    this.columnStep = (width - left - right + gap) / columns;
    this.cellHeight = Math.max(1, Math.round((this.columnStep - gap) * aspect)) + caption;
    this.rowStep = this.cellHeight + gap;

    let [top, bottom, column] = [0, 0, columns];
    for (const { count, date } of groups) {
      if (count === 0) continue;
      if (column + count > columns) [top, column] = [bottom, 0];
      const previous = this.sections[this.sections.length - 1];
      if (column > 0) previous.span = previous.count;
      this.sections.push({ count, date, start: this.count, top, column, span: columns - column });
      bottom = top + heading + Math.ceil(count / columns) * this.rowStep;
      column += count;
      this.count += count;
    }
    this.height = bottom + spaceAtEnd;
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
   * Columns start on whole pixels, so that all gaps look alike.
   * @param {number} column
   * @param {number} span
   */
  across(column, span) {
    const x = Math.round(column * this.columnStep);
    return { x: this.metrics.left + x, width: Math.round((column + span) * this.columnStep) - x - this.metrics.gap };
  }

  /** @param {number} index */
  place(index) {
    const { start, top, column } = this.sectionOf(index);
    const { columns, heading } = this.metrics;
    const y = top + heading + Math.floor((index - start) / columns) * this.rowStep;
    return { ...this.across(column + ((index - start) % columns), 1), y, height: this.cellHeight };
  }

  /**
   * The first cell that reaches below a height, or `count`.
   * @param {number} y
   */
  indexAt(y) {
    return firstPassing(this.count, (index) => this.place(index).y + this.cellHeight > y);
  }

  /**
   * The first cell between two heights, and the one after the last. A cell counts as soon as its heading could show.
   * @param {number} top
   * @param {number} bottom
   */
  range(top, bottom) {
    return [this.indexAt(top), this.indexAt(bottom + this.cellHeight + this.metrics.heading)];
  }

  /**
   * The nearest cell some rows up or down.
   * @param {number} index
   * @param {number} rows
   */
  neighbour(index, rows) {
    const { x } = this.place(index);
    let first = this.indexAt(this.place(index).y);
    /** @type {(start: number) => number} */
    const nextRow = (start) => this.indexAt(this.place(start).y + this.cellHeight);
    for (let step = 0; step < Math.abs(rows); step++) {
      first = this.indexAt(this.place(clamp(rows < 0 ? first - 1 : nextRow(first), 0, this.count - 1)).y);
    }
    return Math.min(nextRow(first) - 1, first + Math.round((x - this.metrics.left) / this.columnStep));
  }
}
