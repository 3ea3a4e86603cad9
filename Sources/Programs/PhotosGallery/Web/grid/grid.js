import { clamp, discard, h, hasModifier } from "../core/dom.js";
import { Layout } from "./layout.js";
import { Scroller } from "./scroller.js";
import { Scrubber } from "./scrubber.js";

/**
 * What a grid shows.
 * @typedef {object} Source
 * @property {(width: number) => import("./layout.js").Metrics} metrics
 * @property {(index: number) => string | undefined} key Cells with one key share an element. Undefined until loaded.
 * @property {(index: number) => HTMLElement} cell
 * @property {(cell: HTMLElement, index: number) => void} [update] Sets what can change under one key.
 * @property {(element: HTMLElement, section: import("./layout.js").Section) => void} [heading]
 * @property {(first: number, end: number) => void} [didShow]
 * @property {(index: number, from: number, event: KeyboardEvent) => void} [didMoveCursor]
 */

/** @typedef {{index: number, offset: number}} Anchor A cell, and how far below the top of the view it lies. */

/** How far beyond the view cells are kept, in views. */
const margin = 0.5;

/** Keeps elements only for the cells in and near the view. The focus stays on the grid, which has a cursor. */
export class Grid {
  #source;
  #scroller = new Scroller(() => this.#draw());
  #scrubber = new Scrubber(this.#scroller);
  #resizes = new ResizeObserver(() => this.layOutAgain(this.anchor));
  /** @type {import("./layout.js").Group[]} */
  #groups = [];
  /** @type {Map<string, HTMLElement>} */
  #elements = new Map();
  #drawn = "";
  cursor = 0;
  element = h("div", { class: "grid" }, this.#scroller.element, this.#scrubber.element);
  /** What takes the focus. */
  list = this.#scroller.element;

  /** @param {Source} source */
  constructor(source) {
    this.#source = source;
    this.layout = new Layout([], 0, source.metrics(0));
    this.list.setAttribute("role", "listbox");
    this.list.addEventListener("keydown", (event) => this.#handleKey(event) && event.preventDefault());
    this.list.addEventListener("pointerdown", (event) => {
      this.list.classList.remove("keyed");
      this.cursor = this.indexOf(event) ?? this.cursor;
    });
    this.list.addEventListener("keyup", (event) => event.key === "Tab" && this.moveCursor(this.#cursorInView));
    this.#resizes.observe(this.list);
  }

  dispose() {
    this.#resizes.disconnect();
    discard(this.element);
  }

  /** The first cell in view, and the one after the last. */
  get visible() {
    const { top, viewHeight } = this.#scroller;
    return [this.layout.indexAt(top), this.layout.indexAt(top + viewHeight + this.layout.cellHeight)];
  }

  /** Undefined at the very top, where the view should stay when more arrives. */
  get anchor() {
    const index = Math.min(this.visible[0], this.layout.count - 1);
    return this.#scroller.top > 0 && index >= 0 ? this.anchorAt(index) : undefined;
  }

  /** @param {number} index */
  anchorAt(index) {
    return { index, offset: this.layout.place(index).y - this.#scroller.top };
  }

  /**
   * @param {import("./layout.js").Group[]} groups
   * @param {{index: number, offset?: number}} [anchor] With no offset, the cell's heading comes to the top.
   */
  show(groups, anchor) {
    const width = this.list.clientWidth;
    this.#groups = groups;
    const layout = (this.layout = new Layout(groups, width, this.#source.metrics(width)));
    const y = anchor && layout.count > 0 ? layout.place(clamp(anchor.index, 0, layout.count - 1)).y : 0;
    this.#scroller.scrollTo(y - (anchor ? (anchor.offset ?? layout.metrics.heading) : 0), layout.height);
    this.cursor = clamp(this.cursor, 0, layout.count - 1);
    this.#scrubber.show(layout);
    this.redraw();
  }

  /**
   * Follows a change of the source's metrics.
   * @param {Anchor} [anchor]
   */
  layOutAgain(anchor) {
    this.show(this.#groups, anchor);
  }

  redraw() {
    this.#drawn = "";
    this.#draw();
  }

  /**
   * Puts the cursor on a cell, and scrolls as little as will show it.
   * @param {number} index
   */
  moveCursor(index) {
    if (this.layout.count === 0) return;
    this.cursor = clamp(index, 0, this.layout.count - 1);
    const [{ y, height }, { top, viewHeight }] = [this.layout.place(this.cursor), this.#scroller];
    const isLast = this.cursor === this.layout.count - 1;
    const least = isLast ? this.#scroller.greatestTop : y + height + 8 - viewHeight;
    if (y < top || least > top)
      this.#scroller.scrollTo(Math.min(y - this.layout.metrics.heading, Math.max(top, least)));
    this.redraw();
  }

  /**
   * The cell in which an event happened.
   * @param {{target: EventTarget | null}} event
   */
  indexOf({ target }) {
    const index = target instanceof Element && target.closest("[data-index]")?.getAttribute("data-index");
    return index ? Number(index) : undefined;
  }

  get #cursorInView() {
    this.list.classList.add("keyed");
    const [first, end] = this.visible;
    return this.cursor >= first && this.cursor < end ? this.cursor : first;
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    if (this.layout.count === 0 || hasModifier(event) || event.target !== this.list) return false;
    const wasShown = this.list.classList.contains("keyed");
    if (event.key === "Enter") {
      this.moveCursor(this.#cursorInView);
      /** @type {HTMLElement | null} */ (this.list.querySelector(".cursor"))?.click();
      return true;
    }
    if (!/^(Arrow|Page|Home$|End$)/.test(event.key)) return false;
    const [from, page] = [this.#cursorInView, Math.max(1, Math.floor(this.#scroller.viewHeight / this.layout.rowStep))];
    const rows = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page }[event.key] ?? 0;
    const along = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: this.layout.count - 1 }[event.key];
    // The first arrow only shows where the cursor is.
    this.moveCursor(wasShown || !event.key.startsWith("Arrow") ? (along ?? this.layout.neighbour(from, rows)) : from);
    this.#source.didMoveCursor?.(this.cursor, from, event);
    return true;
  }

  #draw() {
    const { top, viewHeight, shift } = this.#scroller;
    const [first, end] = this.layout.range(top - margin * viewHeight, top + (1 + margin) * viewHeight);
    this.#scrubber.follow();
    if (this.#drawn !== `${first} ${end} ${shift}`) this.#placeElements(first, end, this.#drawn === "");
    this.#drawn = `${first} ${end} ${shift}`;
    this.#source.didShow?.(first, end);
  }

  /**
   * @param {number} first
   * @param {number} end
   * @param {boolean} updatesAll
   */
  #placeElements(first, end, updatesAll) {
    const [source, layout, before] = [this.#source, this.layout, this.#elements];
    const { shift, content } = this.#scroller;
    this.#elements = new Map();
    /**
     * @param {string} key
     * @param {Record<string, number>} box
     * @param {() => HTMLElement} make
     * @param {(element: HTMLElement) => void} update
     */
    const put = (key, { x, y, width, height }, make, update) => {
      const element = before.get(key) ?? content.appendChild(make());
      if (!before.delete(key) || updatesAll) update(element);
      Object.assign(element.style, {
        left: `${x}px`,
        top: `${y - shift}px`,
        width: `${width}px`,
        height: `${height}px`,
      });
      this.#elements.set(key, element);
    };
    this.list.removeAttribute("aria-activedescendant");
    for (let index = first; index < end; index++) {
      const [section, key] = [layout.sectionOf(index), source.key(index)];
      if (source.heading && section.start === index) {
        const box = { ...layout.across(section.column, section.span), y: section.top, height: layout.metrics.heading };
        const make = () => h("div", { class: "heading", "aria-hidden": "true" });
        put(`heading ${index}`, box, make, (element) => source.heading?.(element, section));
      }
      const make = () => (key ? source.cell(index) : h("div", { class: "tile", "aria-label": "Loading" }));
      put(key ?? `blank ${index}`, layout.place(index), make, (cell) => {
        this.#label(cell, index);
        if (key) source.update?.(cell, index);
      });
      if (index === this.cursor) this.list.setAttribute("aria-activedescendant", `cell-${index}`);
    }
    before.forEach(discard);
  }

  /**
   * @param {HTMLElement} cell
   * @param {number} index
   */
  #label(cell, index) {
    const place = { "data-index": index, "aria-posinset": index + 1, "aria-setsize": this.layout.count };
    for (const [name, value] of Object.entries({ id: `cell-${index}`, role: "option", tabindex: -1, ...place })) {
      cell.setAttribute(name, String(value));
    }
    cell.classList.toggle("cursor", index === this.cursor);
    // A focused cell would take the focus with it when it scrolls away. Moving it at once would stop a drag.
    cell.onfocus = () => setTimeout(() => document.activeElement === cell && this.list.focus({ preventScroll: true }));
  }
}
