import { clamp, h } from "../core/dom.js";

/** Browsers cap an element's height, and lose precision well before that. */
const mostHeight = 1_000_000;

/**
 * Native scrolling over any height. The element holds a stretch of the whole, which starts at `shift` and is moved
 * before the view gets near either end, so a pixel scrolled is always a pixel.
 */
export class Scroller {
  content = h("div", { class: "content", role: "presentation" });
  element = h("div", { class: "scroller", tabindex: 0 }, this.content);
  shift = 0;
  height = 0;

  /** @param {() => void} onScroll */
  constructor(onScroll) {
    this.element.addEventListener("scroll", () => {
      if (this.#needsShift) this.#centreOn(this.top);
      onScroll();
    });
  }

  get top() {
    return this.shift + this.element.scrollTop;
  }

  get viewHeight() {
    return this.element.clientHeight;
  }

  get greatestTop() {
    return Math.max(0, this.height - this.viewHeight);
  }

  /**
   * @param {number} top
   * @param {number} height
   */
  scrollTo(top, height = this.height) {
    this.height = height;
    this.content.style.height = `${Math.min(height, mostHeight)}px`;
    // Setting the position ends a fling, so it is left alone when it is right.
    if (top === this.top && !this.#needsShift) return;
    this.#centreOn(clamp(top, 0, this.greatestTop));
  }

  /** Whether the view is near an end of the stretch that is no end of the whole, or the stretch reaches too far. */
  get #needsShift() {
    const isNearEnd = Math.abs(this.element.scrollTop - mostHeight / 2) > 0.4 * mostHeight;
    return (isNearEnd && this.#shiftFor(this.top) !== this.shift) || this.shift > this.#shiftFor(this.height);
  }

  /** @param {number} top */
  #shiftFor(top) {
    return clamp(Math.round(top - mostHeight / 2), 0, this.height - mostHeight);
  }

  /** @param {number} top */
  #centreOn(top) {
    this.shift = this.#shiftFor(top);
    this.element.scrollTop = top - this.shift;
  }
}
