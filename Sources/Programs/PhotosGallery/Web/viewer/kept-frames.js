import { clamp } from "../core/dom.js";

/** @typedef {import("./filmstrip.js").Side} Side */

/** The frames of a video that a trim keeps. They are counted, since in many videos they do not all last equally long. */
export class KeptFrames {
  #times;
  #duration;
  /** The numbers of the first and the last frame that are kept, from zero. */
  edges;

  /**
   * @param {number[]} times When each frame starts, in order. There is at least one.
   * @param {number} duration
   */
  constructor(times, duration) {
    this.#times = times;
    this.#duration = duration;
    this.edges = { start: 0, end: times.length - 1 };
  }

  get total() {
    return this.#times.length;
  }

  get count() {
    return this.edges.end - this.edges.start + 1;
  }

  get startTime() {
    // Sound can begin before the first frame does.
    return this.edges.start === 0 ? 0 : this.#times[this.edges.start];
  }

  get endTime() {
    return this.#endOf(this.edges.end);
  }

  /**
   * Moves one edge to a frame, but never past the other edge.
   * @param {Side} side
   * @param {number} frame
   */
  moveEdge(side, frame) {
    const { start, end } = this.edges;
    this.edges[side] = side === "start" ? clamp(frame, 0, end) : clamp(frame, start, this.total - 1);
  }

  /**
   * The frame that is on show at a time.
   * @param {number} time
   */
  frameAt(time) {
    let low = 0;
    let high = this.total - 1;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.#times[middle] <= time) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /**
   * A time at which a player surely shows a frame, however it rounds.
   * @param {number} frame
   */
  timeWithin(frame) {
    const start = Math.max(0, this.#times[frame]);
    return Math.min(start + 0.01, (start + this.#endOf(frame)) / 2, this.#duration);
  }

  /** @param {number} frame */
  #endOf(frame) {
    return this.#times[frame + 1] ?? Math.max(this.#duration, this.#times[frame] + 0.002);
  }
}
