import { Layout, spaceAtEnd } from "./layout.js";

/** Cells of one size, in columns. It keeps a record for each group and none for a cell. Small groups share a line. */
export class ColumnLayout extends Layout {
  /** @type {{top: number, column: number}[]} Where each section starts. */
  #origins = [];
  #columnStep;
  #cellHeight;

  /**
   * @param {import("./layout.js").Group[]} groups
   * @param {number} width
   * @param {import("./layout.js").Metrics} metrics
   */
  constructor(groups, width, metrics) {
    super(groups, metrics);
    const { columns, gap, left, right, heading, headingWidth = 0, aspect = 1, caption = 0 } = metrics;
    this.#columnStep = (width - left - right + gap) / columns;
    this.#cellHeight = Math.max(1, Math.round((this.#columnStep - gap) * aspect)) + caption;
    const headingColumns = Math.ceil(headingWidth / Math.max(1, this.#columnStep));

    let top = 0;
    let bottom = 0;
    let column = columns;
    for (const { count } of this.sections) {
      const span = Math.max(count, headingColumns);
      if (column + span > columns) {
        top = bottom;
        column = 0;
      }
      this.#origins.push({ top, column });
      bottom = top + heading + Math.ceil(count / columns) * (this.#cellHeight + gap);
      column += span;
    }
    this.height = bottom + spaceAtEnd;
  }

  /** @param {number} index */
  place(index) {
    const { columns, heading, gap, left } = this.metrics;
    const number = this.sectionNumberOf(index);
    const origin = this.#origins[number];
    const position = index - this.sections[number].start;
    const column = origin.column + (position % columns);
    // Columns start on whole pixels, so that all gaps look alike.
    const x = Math.round(column * this.#columnStep);
    return {
      x: left + x,
      y: origin.top + heading + Math.floor(position / columns) * (this.#cellHeight + gap),
      width: Math.round((column + 1) * this.#columnStep) - x - gap,
      height: this.#cellHeight,
    };
  }
}
