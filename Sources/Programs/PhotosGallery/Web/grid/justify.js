// Arranges pictures of any shape in rows that fill the width, without cropping them.

/** @typedef {import("./layout.js").Box} Box */

/**
 * @typedef {object} Run Pictures that follow one another under one heading.
 * @property {number[]} shapes The width of each for a height of 1.
 * @property {boolean} hasHeading False if it carries on an earlier run.
 * @property {boolean} isContinued Whether a later run carries it on, so that its last row must be full.
 */

/** @typedef {{width: number, rowHeight: number, gap: number, heading: number, headingWidth: number}} Measures */

/** A line that has room to spare grows by at most this factor, and is otherwise left short. */
const mostGrowth = 1.3;
/** A line shrinks by at most this factor to take in one more run. */
const mostShrinkage = 1.2;
/** So many of a continued run's last rows share its last pictures evenly. */
const balancedRows = 3;

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/**
 * Gives a box for each picture, from the top left corner of the first run, and the height of them all.
 * @param {Run[]} runs
 * @param {Measures} measures
 */
export function justify(runs, measures) {
  const rows = new Rows(measures);
  /** @type {number[][]} Small runs that wait to share a line. */
  let line = [];
  for (const run of runs) {
    const isSmall = run.hasHeading && !run.isContinued && rows.fit([run.shapes]);
    if (!isSmall || !rows.fit([...line, run.shapes])) {
      rows.addSharedLine(line);
      line = [];
    }
    if (isSmall) line.push(run.shapes);
    else rows.addRun(run);
  }
  rows.addSharedLine(line);
  return { boxes: rows.boxes, height: rows.bottom };
}

/** The rows so far, to which more are added at the bottom. */
class Rows {
  /** @type {Box[]} */
  boxes = [];
  bottom = 0;
  #measures;

  /** @param {Measures} measures */
  constructor(measures) {
    this.#measures = measures;
  }

  /**
   * Whether some runs can stand side by side.
   * @param {number[][]} line
   */
  fit(line) {
    return this.#widthOfLine(line, this.#measures.rowHeight / mostShrinkage) <= this.#measures.width;
  }

  /** @param {number[][]} line */
  addSharedLine(line) {
    if (line.length === 0) return;
    const { width, rowHeight, heading, gap } = this.#measures;
    let height = rowHeight;
    if (this.#widthOfLine(line, rowHeight * mostGrowth) >= width) {
      // The headings' own widths make this no simple ratio, so the height is found by halving.
      height = rowHeight / mostShrinkage;
      for (let step = rowHeight / 2; step > 0.01; step /= 2) {
        if (this.#widthOfLine(line, height + step) <= width) height += step;
      }
    }
    this.bottom += heading;
    let x = 0;
    for (const shapes of line) {
      this.#placeRow(shapes, x, height);
      x += this.#widthOfLine([shapes], height) + this.#gapBetweenRuns;
    }
    this.bottom += Math.round(height) + gap;
  }

  /**
   * Rows are filled from the start, so those in view stay as they are when later pictures are loaded.
   * @param {Run} run
   */
  addRun({ shapes, hasHeading, isContinued }) {
    const { width, rowHeight, heading, gap } = this.#measures;
    if (hasHeading) this.bottom += heading;
    const usualSum = width / (rowHeight + gap);
    let restSum = sum(shapes);
    for (let start = 0; start < shapes.length; ) {
      const rowsLeft = Math.max(1, Math.round(restSum / usualSum));
      const wantedSum = isContinued && rowsLeft <= balancedRows ? restSum / rowsLeft : usualSum;
      const row = takeRow(shapes, start, wantedSum);
      start += row.length;
      restSum -= sum(row);
      const fullHeight = Math.max(1, (width - gap * (row.length - 1)) / sum(row));
      const isLeftShort = start === shapes.length && !isContinued && fullHeight > rowHeight * mostGrowth;
      const height = isLeftShort ? rowHeight : Math.min(fullHeight, 2 * rowHeight);
      this.#placeRow(row, 0, height);
      this.bottom += Math.round(height) + gap;
    }
  }

  get #gapBetweenRuns() {
    return 4 * this.#measures.gap;
  }

  /**
   * @param {number[][]} line
   * @param {number} height
   */
  #widthOfLine(line, height) {
    const { gap, headingWidth } = this.#measures;
    const widths = line.map((shapes) => Math.max(headingWidth, sum(shapes) * height + gap * (shapes.length - 1)));
    return sum(widths) + this.#gapBetweenRuns * (line.length - 1);
  }

  /**
   * Pictures start and end on whole pixels, so that all gaps look alike.
   * @param {number[]} shapes
   * @param {number} left
   * @param {number} height
   */
  #placeRow(shapes, left, height) {
    for (const shape of shapes) {
      const x = Math.round(left);
      const right = left + shape * height;
      this.boxes.push({ x, y: this.bottom, width: Math.round(right) - x, height: Math.round(height) });
      left = right + this.#measures.gap;
    }
  }
}

/**
 * The shapes from `start` on whose sum comes nearest to the wanted one, and at least one.
 * @param {number[]} shapes
 * @param {number} start
 * @param {number} wantedSum
 */
function takeRow(shapes, start, wantedSum) {
  let end = start + 1;
  let total = shapes[start];
  // Nearness is a ratio: a row of twice the height is as bad as one of half.
  while (end < shapes.length && total * (total + shapes[end]) < wantedSum ** 2) {
    total += shapes[end];
    end += 1;
  }
  return shapes.slice(start, end);
}
