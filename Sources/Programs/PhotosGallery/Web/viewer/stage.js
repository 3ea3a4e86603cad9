import { clamp, h } from "../core/dom.js";

/** @typedef {import("./slide.js").Slide} Slide */
/** @typedef {{x: number, y: number}} Point */

const tapSlack = 8;
const doubleTapMilliseconds = 280;
const swipeDistance = 60;
/** The player's own controls lie in this strip at the foot of a video. */
const controlsHeight = 72;

/** Lays out a slide between its neighbours, and turns the pointer into swipes, zoom and panning. */
export class Stage {
  #handlers;
  /** @type {(Slide | undefined)[]} */
  #row = [];
  #view = { scale: 1, x: 0, y: 0 };
  /** @type {Map<number, Point>} From the middle of the stage. */
  #pointers = new Map();
  #drag = { start: { x: 0, y: 0 }, x: 0, y: 0, mode: "tap" };
  #tapTimer = 0;
  #tappedAt = -Infinity;
  #holdTimer = 0;
  #resizes = new ResizeObserver(() => this.#layOut());
  #track = h("div", { class: "track" });
  element = h("div", { class: "stage" }, this.#track);

  /**
   * @param {{step: (by: number) => void, dismiss: () => void, lift?: () => void, tap: () => void}} handlers `dismiss`
   * is for a swipe down, and `lift` for one up.
   */
  constructor(handlers) {
    this.#handlers = handlers;
    const { element } = this;
    element.onpointerdown = (event) => this.#press(event);
    element.onpointermove = (event) => this.#move(event);
    element.onpointerup = element.onpointercancel = (event) => this.#release(event);
    element.oncontextmenu = (event) => void (this.#drag.mode === "hold" && event.preventDefault());
    element.onwheel = (event) => {
      event.preventDefault();
      // A pinch on a touchpad arrives as a wheel with the control key.
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
      this.zoomBy(Math.exp(-clamp(pixels * (event.ctrlKey ? 0.01 : 0.003), -0.4, 0.4)), this.#pointOf(event));
    };
    this.#resizes.observe(element);
  }

  dispose() {
    this.#resizes.disconnect();
    clearTimeout(this.#tapTimer);
    clearTimeout(this.#holdTimer);
  }

  get isZoomed() {
    return this.#view.scale > 1;
  }

  /** @param {(Slide | undefined)[]} row The previous, the present and the next. */
  show(row) {
    const [before, slide] = [this.#row[1], row[1]];
    if (before !== slide) {
      this.#setView(1, 0, 0);
      before?.leave();
    }
    this.#row = row;
    row.forEach((one, place) => {
      if (!one) return;
      one.element.dataset.place = ["previous", "present", "next"][place];
      one.element.toggleAttribute("inert", place !== 1);
      if (!one.element.isConnected) this.#track.append(one.element);
    });
    this.#layOut();
    if (before !== slide) slide?.enter();
  }

  /**
   * @param {number} factor
   * @param {Point} about The point that stays where it is.
   */
  zoomBy(factor, about = { x: 0, y: 0 }) {
    const [slide, { scale, x, y }] = [this.#row[1], this.#view];
    if (!slide?.canZoom) return;
    const ratio = clamp(scale * factor, 1, Math.max(4, 2 * slide.fullScale)) / scale;
    this.#setView(
      scale * ratio < 1.01 ? 1 : scale * ratio,
      about.x + (x - about.x) * ratio,
      about.y + (y - about.y) * ratio,
    );
  }

  /** @param {Point} [about] */
  toggleZoom(about) {
    this.zoomBy(this.isZoomed ? 0 : clamp(this.#row[1]?.fullScale ?? 0, 2, 4), about);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  panBy(x, y) {
    this.#setView(this.#view.scale, this.#view.x + x, this.#view.y + y);
  }

  /**
   * @param {number} scale
   * @param {number} x
   * @param {number} y
   */
  #setView(scale, x, y) {
    const slide = this.#row[1];
    if (!slide) return;
    const spareX = Math.max(0, (slide.frame.offsetWidth * scale - this.element.clientWidth) / 2);
    const spareY = Math.max(0, (slide.frame.offsetHeight * scale - this.element.clientHeight) / 2);
    const view = (this.#view = { scale, x: clamp(x, -spareX, spareX), y: clamp(y, -spareY, spareY) });
    slide.frame.style.transform = scale > 1 ? `translate(${view.x}px, ${view.y}px) scale(${scale})` : "";
    this.element.classList.toggle("zoomed", scale > 1);
    if (scale > 1) slide.sharpen(scale);
  }

  #layOut() {
    const row = this.#row;
    for (const slide of row) slide?.fit(this.element.clientWidth, this.element.clientHeight);
    this.panBy(0, 0);
    // The neighbours wait, so that the present one has the machine to itself.
    row[1]?.sharpen().then(() => row === this.#row && [row[2], row[0]].forEach((slide) => slide?.sharpen()));
  }

  /** @param {MouseEvent} event */
  #pointOf(event) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return { x: event.clientX - left - width / 2, y: event.clientY - top - height / 2 };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const target = /** @type {Element} */ (event.target);
    if (event.button !== 0 || target.closest("button, audio")) return;
    const isOnPlayer = target.matches("video[controls]");
    if (
      isOnPlayer &&
      (event.pointerType === "mouse" || target.getBoundingClientRect().bottom - event.clientY < controlsHeight)
    )
      return;
    if (!isOnPlayer) this.element.setPointerCapture(event.pointerId);
    if (event.isPrimary) this.#pointers.clear();
    this.#pointers.set(event.pointerId, this.#pointOf(event));
    this.#drag = { start: this.#pointOf(event), x: 0, y: 0, mode: this.#pointers.size > 1 ? "pan" : "tap" };
    this.#shiftTrack(0, 0);
    this.element.classList.add("held");
    clearTimeout(this.#holdTimer);
    this.#holdTimer = setTimeout(() => {
      if (this.#drag.mode !== "tap" || !this.#row[1]?.asset.flags.includes("live")) return;
      this.#drag.mode = "hold";
      this.#row[1].togglePlaying();
    }, 400);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [from, to, drag] = [this.#pointers.get(event.pointerId), this.#pointOf(event), this.#drag];
    if (!from) return;
    const other = [...this.#pointers.values()].find((point) => point !== from);
    this.#pointers.set(event.pointerId, to);
    [drag.x, drag.y] = [to.x - drag.start.x, to.y - drag.start.y];
    if (drag.mode === "tap" && Math.hypot(drag.x, drag.y) > tapSlack) {
      drag.mode = this.isZoomed ? "pan" : Math.abs(drag.x) > Math.abs(drag.y) ? "swipe" : "dismiss";
    }
    if (other) {
      const [was, is] = [from, to].map(({ x, y }) => Math.max(1, Math.hypot(x - other.x, y - other.y)));
      this.zoomBy(is / was, { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
    }
    if (drag.mode === "pan") this.panBy((to.x - from.x) / this.#pointers.size, (to.y - from.y) / this.#pointers.size);
    if (drag.mode === "swipe") this.#shiftTrack(this.#row[drag.x > 0 ? 0 : 2] ? drag.x : drag.x / 4, 0);
    if (drag.mode === "dismiss") this.#shiftTrack(0, Math.max(0, drag.y));
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#pointers.delete(event.pointerId) || this.#pointers.size > 0) return;
    const { x, y, mode } = this.#drag;
    const isMeant = event.type === "pointerup";
    clearTimeout(this.#holdTimer);
    if (isMeant && mode === "swipe" && Math.abs(x) > swipeDistance && this.#row[x > 0 ? 0 : 2]) {
      this.#handlers.step(-Math.sign(x));
      // The new slide glides on from where the finger left it.
      this.#shiftTrack(x - Math.sign(x) * this.element.clientWidth, 0);
      this.#track.getBoundingClientRect();
    }
    this.element.classList.remove("held");
    this.#shiftTrack(0, 0);
    if (isMeant && mode === "dismiss" && y > 2 * swipeDistance) this.#handlers.dismiss();
    if (isMeant && mode === "dismiss" && y < -swipeDistance) this.#handlers.lift?.();
    if (isMeant && mode === "tap" && this.#row[1]?.canZoom) this.#tap(event);
  }

  /** @param {PointerEvent} event */
  #tap(event) {
    // By the events' own times, since a busy page hears of them late.
    const isSecond = event.timeStamp - this.#tappedAt < doubleTapMilliseconds;
    this.#tappedAt = isSecond ? -Infinity : event.timeStamp;
    clearTimeout(this.#tapTimer);
    if (isSecond) this.toggleZoom(this.#pointOf(event));
    else if (event.pointerType !== "mouse") this.#tapTimer = setTimeout(this.#handlers.tap, doubleTapMilliseconds);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #shiftTrack(x, y) {
    this.#track.style.transform = x || y ? `translate(${x}px, ${y}px) scale(${Math.max(0.6, 1 - y / 1200)})` : "";
  }
}
