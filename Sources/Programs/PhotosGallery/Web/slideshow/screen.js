import { h } from "../core/dom.js";
import { Slide } from "../viewer/slide.js";

/** @typedef {import("../core/api.js").Asset} Asset */

/** The slide of a slideshow, over the one that it fades from. The next one loads out of sight. */
export class Screen {
  /** @type {Slide | undefined} */
  #present;
  /** @type {Slide | undefined} */
  #previous;
  /** @type {Slide | undefined} */
  #next;
  #resizes = new ResizeObserver(() => this.#slides.forEach((slide) => this.#fit(slide)));
  element = h("div", { class: "screen" });

  constructor() {
    this.#resizes.observe(this.element);
  }

  dispose() {
    this.#resizes.disconnect();
    for (const slide of this.#slides) slide.dispose();
  }

  /** The present slide's video, once it has one. */
  get player() {
    return this.#present?.element.querySelector("video") ?? undefined;
  }

  /** Whether the present slide is still being downloaded, converted or played. */
  get isBusy() {
    if (this.#present?.element.querySelector(".notice:not([hidden]) progress")) return true;
    const { player } = this;
    return player !== undefined && !player.ended && (!player.paused || player.readyState === player.HAVE_NOTHING);
  }

  /**
   * Loads an asset out of sight, and settles when it is sharp.
   * @param {Asset} asset
   */
  prepare(asset) {
    return this.#fit(this.#nextSlideFor(asset));
  }

  /**
   * Shows an asset, and settles when it is sharp.
   * @param {Asset} asset
   */
  show(asset) {
    const slide = this.#nextSlideFor(asset);
    this.#previous?.dispose();
    this.#previous = this.#present;
    this.#previous?.leave();
    this.#previous?.element.setAttribute("data-place", "previous");
    this.#previous?.element.setAttribute("inert", "");
    this.#present = slide;
    this.#next = undefined;
    slide.element.dataset.place = "present";
    const sharpening = this.#fit(slide);
    slide.enter();
    return sharpening;
  }

  get #slides() {
    return /** @type {Slide[]} */ ([this.#previous, this.#present, this.#next].filter(Boolean));
  }

  /** @param {Asset} asset */
  #nextSlideFor(asset) {
    if (this.#next && Slide.keyOf(this.#next.asset) === Slide.keyOf(asset)) return this.#next;
    this.#next?.dispose();
    this.#next = new Slide(asset);
    this.#next.element.dataset.place = "next";
    this.#next.element.dataset.type = asset.mediaType;
    this.element.append(this.#next.element);
    return this.#next;
  }

  /** @param {Slide} slide */
  #fit(slide) {
    slide.fit(this.element.clientWidth, this.element.clientHeight);
    return slide.sharpen();
  }
}
