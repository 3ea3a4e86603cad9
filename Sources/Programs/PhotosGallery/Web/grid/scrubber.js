import { clamp, fill, h } from "../core/dom.js";
import { formatMonth, formatShortMonth } from "../core/format.js";
import { icon } from "../core/icons.js";

const leastLabelDistance = 20;

/** The scroll bar of a grid, with the dates along it if the grid has any. */
export class Scrubber {
  #scroller;
  /** @type {import("./layout.js").Layout | undefined} */
  #layout;
  #marks = h("div", { class: "marks", "aria-hidden": "true" });
  #bubble = h("div", { class: "bubble" });
  #thumb = h("div", { class: "thumb" }, icon("scrub"));
  #isDated = false;
  #isPointedAt = false;
  #top = 0;
  #rest = 0;
  element = h("div", { class: "scrubber", role: "slider", tabindex: 0, "aria-orientation": "vertical", hidden: true });

  /** @param {import("./scroller.js").Scroller} scroller */
  constructor(scroller) {
    this.#scroller = scroller;
    const { element } = this;
    element.append(this.#marks, this.#thumb, this.#bubble);
    let grip = 0;
    element.onpointerdown = (event) => {
      element.setPointerCapture(event.pointerId);
      const { top, height } = this.#thumb.getBoundingClientRect();
      grip = this.#thumb.contains(/** @type {Node} */ (event.target)) ? event.clientY - top - height / 2 : 0;
      element.onpointermove?.(event);
    };
    element.onpointermove = (event) => {
      const { top, height } = element.getBoundingClientRect();
      const isHeld = element.hasPointerCapture(event.pointerId);
      const fraction = clamp((event.clientY - top - (isHeld ? grip : 0)) / height, 0, 1);
      this.#isPointedAt = true;
      this.#showDateAt(fraction);
      if (isHeld) scroller.scrollTo(fraction * scroller.greatestTop);
    };
    element.onpointerleave = () => (this.#isPointedAt = false);
    element.addEventListener("wheel", (event) => scroller.element.scrollBy(0, event.deltaY), { passive: true });
    element.onkeydown = (event) => {
      const step = { ArrowUp: -0.01, ArrowDown: 0.01, PageUp: -0.1, PageDown: 0.1, Home: -1, End: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      scroller.scrollTo(scroller.top + step * scroller.greatestTop);
    };
  }

  /** @param {import("./layout.js").Layout} layout */
  show(layout) {
    this.#layout = layout;
    const dated = layout.sections.filter((section) => section.date);
    this.#isDated = dated.length > 0;
    this.element.hidden = this.#scroller.greatestTop === 0;
    this.element.classList.toggle("dated", this.#isDated);
    this.element.setAttribute("aria-label", this.#isDated ? "Date" : "Position");

    const height = this.element.clientHeight;
    const greatestTop = this.#scroller.greatestTop || 1;
    const marks = [];
    let [lastLabelAt, lastYear, lastMonth] = [-Infinity, "", ""];
    const showsMonths = Number(dated[0]?.date?.slice(0, 4)) - Number(dated[dated.length - 1]?.date?.slice(0, 4)) < 3;
    for (const { date = "", start } of dated) {
      const [year, month] = [date.slice(0, 4), date.slice(0, 7)];
      const isNew = year !== lastYear || (showsMonths && month !== lastMonth);
      lastMonth = month;
      if (!isNew) continue;
      const top = Math.max(0, layout.place(start).y - layout.metrics.heading);
      const y = Math.min(1, top / greatestTop) * height;
      if (y - lastLabelAt < leastLabelDistance) continue;
      const mark = year === lastYear ? h("span", {}, formatShortMonth(date)) : h("b", {}, year);
      mark.style.top = `${y}px`;
      marks.push(mark);
      [lastLabelAt, lastYear] = [y, year];
    }
    fill(this.#marks, ...marks);
  }

  /** Moves to where the grid is. */
  follow() {
    const { top, greatestTop } = this.#scroller;
    const fraction = clamp(top / (greatestTop || 1), 0, 1);
    this.#thumb.style.top = `${100 * fraction}%`;
    this.element.setAttribute("aria-valuenow", String(Math.round(100 * fraction)));
    if (this.#isDated) this.element.setAttribute("aria-valuetext", this.#dateAt(fraction));
    if (!this.#isPointedAt) this.#showDateAt(fraction);
    if (top === this.#top) return;
    this.#top = top;
    this.element.classList.add("moving");
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => this.element.classList.remove("moving"), 1500);
  }

  /** @param {number} fraction */
  #dateAt(fraction) {
    const layout = this.#layout;
    if (!layout || !this.#isDated) return "";
    const { date } = layout.sectionOf(
      Math.min(layout.count - 1, layout.indexAt(fraction * this.#scroller.greatestTop)),
    );
    return date?.length === "2025".length ? date : formatMonth(date);
  }

  /** @param {number} fraction */
  #showDateAt(fraction) {
    this.#bubble.textContent = this.#dateAt(fraction);
    this.#bubble.style.top = `${100 * fraction}%`;
  }
}
