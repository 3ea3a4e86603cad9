import { clamp } from "../core/dom.js";
import { justify } from "./justify.js";
import { Layout, firstPassing, spaceAtEnd } from "./layout.js";

/**
 * @typedef {object} Block Cells that are arranged together: some whole sections, or a piece of a long one.
 * @property {number} start
 * @property {number} end
 * @property {number} top
 * @property {number} height An estimate, until the block has been near the view.
 */

/** The shape that a cell is taken to have until it is loaded. */
const usualShape = 4 / 3;
/** A picture beyond these shapes would be a sliver, so it is cropped to them. */
const narrowestShape = 1 / 4;
const widestShape = 8;
const leastCellsInBlock = 100;
const leastRowsInBlock = 8;
const blocksKept = 30;

/**
 * Cells in their own shapes, in rows that fill the width. Only the shapes near the view are known, so it keeps a
 * height for each block of a hundred cells or so, and boxes only for the blocks that were last in view.
 */
export class RowLayout extends Layout {
  /** @type {Block[]} */
  #blocks = [];
  /** @type {Map<Block, {boxes: import("./layout.js").Box[], known: number}>} The one last used comes last. */
  #arranged = new Map();
  /** @type {import("./justify.js").Measures} */
  #measures;

  /**
   * @param {import("./layout.js").Group[]} groups
   * @param {number} gridWidth
   * @param {import("./layout.js").Metrics} metrics
   */
  constructor(groups, gridWidth, metrics) {
    super(groups, metrics);
    const { columns, gap, left, right, heading, headingWidth = 0 } = metrics;
    const width = Math.max(1, gridWidth - left - right);
    this.#measures = { width, rowHeight: Math.max(1, Math.round(width / columns)), gap, heading, headingWidth };
    this.#divideIntoBlocks(Math.max(leastCellsInBlock, leastRowsInBlock * columns));
    this.#stackBlocks();
  }

  /** @param {number} index */
  place(index) {
    const block = this.#blocks[this.#blockNumberOf(index)];
    const position = index - block.start;
    const { x, y, width, height } = this.#arranged.get(block)?.boxes[position] ?? this.#estimateBox(block, position);
    return { x: this.metrics.left + x, y: block.top + y, width, height };
  }

  /**
   * @param {number} first
   * @param {number} end
   */
  measure(first, end) {
    const blocks = this.#blocksOf(first, end);
    const changed = blocks.filter((block) => this.#arrange(block));
    for (const block of this.#arranged.keys()) {
      if (this.#arranged.size <= blocks.length + blocksKept) break;
      this.#arranged.delete(block);
    }
    if (changed.length > 0) this.#stackBlocks();
    return changed.length > 0;
  }

  /**
   * @param {number} first
   * @param {number} end
   */
  neededFor(first, end) {
    const blocks = this.#blocksOf(first, end);
    return blocks.length > 0 ? [blocks[0].start, blocks[blocks.length - 1].end] : [first, end];
  }

  get #cellsInRow() {
    return Math.max(1, Math.round(this.metrics.columns / usualShape));
  }

  /** @param {number} size */
  #divideIntoBlocks(size) {
    const { rowHeight, gap, heading } = this.#measures;
    /** @type {Block | undefined} */
    let block;
    for (const { start, count } of this.sections) {
      const pieces = Math.max(1, Math.floor(count / size));
      for (let piece = 0; piece < pieces; piece++) {
        const first = start + piece * size;
        const end = piece === pieces - 1 ? start + count : first + size;
        const rows = (end - first) / this.#cellsInRow;
        // Small sections share lines, so a block that ended before one would leave a line half empty.
        if (!block || block.end - block.start >= (rows < 1 ? 2 * size : size)) {
          block = { start: first, end, top: 0, height: 0 };
          this.#blocks.push(block);
        }
        block.end = end;
        block.height += Math.ceil(
          rows < 1 ? rows * (heading + rowHeight + gap) : Math.ceil(rows) * (rowHeight + gap) + (piece ? 0 : heading),
        );
      }
    }
  }

  #stackBlocks() {
    let top = 0;
    for (const block of this.#blocks) {
      block.top = top;
      top += block.height;
    }
    this.height = top + spaceAtEnd;
  }

  /** @param {number} index */
  #blockNumberOf(index) {
    return firstPassing(this.#blocks.length, (number) => this.#blocks[number].start > index) - 1;
  }

  /**
   * @param {number} first
   * @param {number} end
   */
  #blocksOf(first, end) {
    return this.#blocks.slice(this.#blockNumberOf(Math.max(0, first)), this.#blockNumberOf(end - 1) + 1);
  }

  /**
   * Spreads the cells of a block that is far from the view evenly over its height.
   * @param {Block} block
   * @param {number} position
   */
  #estimateBox({ start, end, height }, position) {
    const cells = this.#cellsInRow;
    const width = this.#measures.width / cells;
    const rowStep = Math.floor(height / Math.ceil((end - start) / cells));
    return { x: (position % cells) * width, y: Math.floor(position / cells) * rowStep, width, height: rowStep };
  }

  /**
   * Arranges a block unless no more of its shapes are known than the last time, and says whether it did.
   * @param {Block} block
   */
  #arrange(block) {
    const before = this.#arranged.get(block);
    this.#arranged.delete(block);
    if (before) this.#arranged.set(block, before);
    const count = block.end - block.start;
    if (before?.known === count) return false;
    const shapes = Array.from({ length: count }, (_, position) => this.metrics.shapeOf?.(block.start + position));
    const known = shapes.filter((shape) => shape !== undefined).length;
    if (before && known <= before.known) return false;

    const clamped = shapes.map((shape) => clamp(shape ?? usualShape, narrowestShape, widestShape));
    const sections = this.sections.slice(this.sectionNumberOf(block.start), this.sectionNumberOf(block.end - 1) + 1);
    const runs = sections.map((section) => ({
      shapes: clamped.slice(Math.max(0, section.start - block.start), section.start + section.count - block.start),
      hasHeading: section.start >= block.start,
      isContinued: section.start + section.count > block.end,
    }));
    const { boxes, height } = justify(runs, this.#measures);
    block.height = height;
    this.#arranged.set(block, { boxes, known });
    return true;
  }
}
