import { clamp, discard, h, hasModifier } from "../core/dom.js";
import { ColumnLayout } from "./column-layout.js";
import { RowLayout } from "./row-layout.js";
import { Scroller } from "./scroller.js";
import { Scrubber } from "./scrubber.js";

/** @typedef {import("./layout.js").Box} Box */
/** @typedef {import("./layout.js").Group} Group */
/** @typedef {import("./layout.js").Metrics} Metrics */

/**
 * What a grid shows.
 * @typedef {object} Source
 * @property {(width: number) => Metrics} metrics
 * @property {(index: number) => string | undefined} key Cells with one key share an element. Undefined until loaded.
 * @property {(index: number) => HTMLElement} cell
 * @property {(cell: HTMLElement, index: number, box: Box) => void} [update] Sets what can change under one key.
 * @property {(groups: Group[], metrics: Metrics, width: number) => Group[]} [regroup] Suits the groups to the cells.
 * @property {(element: HTMLElement, section: import("./layout.js").Section, width: number) => void} [heading]
 * @property {(first: number, end: number) => void} [didShow] Is told which cells should be loaded.
 * @property {() => void} [didLayOut]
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
  #resizes = new ResizeObserver(() => this.layOutAgain());
  /** @type {Group[]} */
  #groups = [];
  #width = 0;
  /** @type {Anchor & {top: number} | undefined} The cell that the view was last put at, and where that left it. */
  #pin;
  /** Whether the pin is only what happened to be loaded when rows were measured. */
  #isPinIncidental = false;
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
    /** @type {import("./layout.js").Layout} */
    this.layout = new ColumnLayout([], 0, source.metrics(0));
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
    return [this.layout.indexAt(top), this.layout.indexBelow(top + viewHeight)];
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
   * @param {Group[]} groups
   * @param {{index: number, offset?: number}} [anchor] With no offset, the cell's heading comes to the top.
   */
  show(groups, anchor) {
    const width = this.list.clientWidth;
    const metrics = this.#source.metrics(width);
    const shownGroups = this.#source.regroup?.(groups, metrics, width) ?? groups;
    this.#groups = groups;
    this.#width = width;
    this.layout = new (metrics.shapeOf ? RowLayout : ColumnLayout)(shownGroups, width, metrics);
    const last = this.layout.count - 1;
    const wanted = anchor && { index: clamp(anchor.index, 0, last), offset: anchor.offset ?? metrics.heading };
    this.#scrollToAnchor(last >= 0 ? wanted : undefined);
    this.#isPinIncidental = false;
    this.cursor = clamp(this.cursor, 0, last);
    this.#scrubber.show(this.layout);
    this.#source.didLayOut?.();
    this.redraw();
  }

  /**
   * Follows a change of the source's metrics, and keeps the place.
   * @param {number} [about] The cell that stays where it is.
   */
  layOutAgain(about) {
    if (this.#isPinIncidental) this.#pin = undefined;
    this.show(this.#groups, about === undefined ? this.#steadyAnchor : this.anchorAt(about));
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
    this.#measure(this.cursor, this.cursor + 1);
    const { y, height } = this.layout.place(this.cursor);
    const { top, viewHeight } = this.#scroller;
    const isLast = this.cursor === this.layout.count - 1;
    const least = isLast ? this.#scroller.greatestTop : y + height + 8 - viewHeight;
    if (y < top || least > top)
      this.#scroller.scrollTo(Math.min(y - this.layout.metrics.heading, Math.max(top, least)));
    this.#pin = this.#scroller.top > 0 ? { ...this.anchorAt(this.cursor), top: this.#scroller.top } : undefined;
    this.#isPinIncidental = false;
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
    const from = this.#cursorInView;
    // The first arrow only shows where the cursor is.
    this.moveCursor(wasShown || !event.key.startsWith("Arrow") ? this.#cellAfterKey(event.key, from) : from);
    this.#source.didMoveCursor?.(this.cursor, from, event);
    return true;
  }

  /**
   * @param {string} key
   * @param {number} from
   */
  #cellAfterKey(key, from) {
    const { layout } = this;
    const { viewHeight } = this.#scroller;
    const { y } = layout.place(from);
    /** @type {Record<string, () => number>} */
    const moves = {
      ArrowLeft: () => from - 1,
      ArrowRight: () => from + 1,
      ArrowUp: () => layout.neighbour(from, -1),
      ArrowDown: () => layout.neighbour(from, 1),
      PageUp: () => layout.nearestInLine(from, layout.indexAt(y - viewHeight)),
      PageDown: () => layout.nearestInLine(from, layout.indexAt(y + viewHeight)),
      Home: () => 0,
      End: () => layout.count - 1,
    };
    return moves[key]();
  }

  /**
   * The cell that should stay where it is when the others move. Until the view is scrolled it is the same one, so that
   * zooming in and out again ends where it began.
   * @returns {Anchor | undefined}
   */
  get #steadyAnchor() {
    const { top } = this.#scroller;
    if (this.#pin && Math.abs(this.#pin.top - top) < 1) return this.#pin;
    if (top <= 0 || this.layout.count === 0) return undefined;
    const [first, end] = this.visible;
    // A cell that is cut off could shrink out of sight, and nobody is looking at one that is still blank.
    for (let index = this.layout.indexBelow(top - 1); index < end; index++) {
      if (this.#elements.has(this.#source.key(index) ?? "")) return this.anchorAt(index);
    }
    return this.anchorAt(Math.min(first, this.layout.count - 1));
  }

  /** @param {Anchor | undefined} anchor Undefined for the top. */
  #scrollToAnchor(anchor) {
    if (anchor) this.layout.measure(anchor.index, anchor.index + 1);
    this.#scroller.scrollTo(anchor ? this.layout.place(anchor.index).y - anchor.offset : 0, this.layout.height);
    this.#pin = anchor && { ...anchor, top: this.#scroller.top };
  }

  /**
   * Lets the layout correct its estimates for some cells, and keeps the view still. Says whether any cell has moved.
   * @param {number} first
   * @param {number} end
   */
  #measure(first, end) {
    if (!this.layout.metrics.shapeOf) return false;
    const { top, greatestTop } = this.#scroller;
    const anchor = this.#steadyAnchor;
    if (!this.layout.measure(first, end)) return false;
    if (anchor !== this.#pin) this.#isPinIncidental = true;
    const staysAtEnd = top > 0 && top >= greatestTop - 1 && anchor !== this.#pin;
    if (staysAtEnd) this.#scroller.scrollTo(this.layout.height, this.layout.height);
    else this.#scrollToAnchor(anchor);
    this.#scrubber.show(this.layout);
    this.#drawn = "";
    return true;
  }

  /** The first cell in or near the view, and the one after the last. */
  get #nearView() {
    const { top, viewHeight } = this.#scroller;
    return this.layout.range(top - margin * viewHeight, top + (1 + margin) * viewHeight);
  }

  #draw() {
    let [first, end] = this.#nearView;
    while (this.#measure(first, end)) [first, end] = this.#nearView;
    const { shift } = this.#scroller;
    this.#scrubber.follow();
    if (this.#drawn !== `${first} ${end} ${shift}`) this.#placeElements(first, end, this.#drawn === "");
    this.#drawn = `${first} ${end} ${shift}`;
    const [firstNeeded, endNeeded] = this.layout.neededFor(first, end);
    this.#source.didShow?.(firstNeeded, endNeeded);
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
     * @param {Box} box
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
        const box = layout.placeHeading(section, this.#width);
        const make = () => h("div", { class: "heading", "aria-hidden": "true" });
        put(`heading ${index}`, box, make, (element) => source.heading?.(element, section, box.width));
      }
      const make = () => (key ? source.cell(index) : h("div", { class: "tile", "aria-label": "Loading" }));
      put(key ?? `blank ${index}`, layout.place(index), make, (cell) => {
        this.#label(cell, index);
        if (key) source.update?.(cell, index, layout.place(index));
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
