import { mediaURL } from "../core/api.js";
import { h, hasModifier, refill } from "../core/dom.js";
import { formatLongDay, knownDateOf } from "../core/format.js";
import { icon, iconButton } from "../core/icons.js";
import { download } from "../family/sending.js";
import { Slide } from "../viewer/slide.js";
import { Stage } from "../viewer/stage.js";

/** @typedef {import("../core/api.js").Asset} Asset */

const slideMilliseconds = 4000;

/** A link's photos over the whole window, one at a time or as a slideshow. Back closes it. */
export class GuestViewer {
  #assets;
  #index;
  /** @type {Map<number, Slide>} The asset and its neighbours. */
  #slides = new Map();
  #isPlaying = false;
  #timer = 0;
  #closing = new AbortController();
  #opener = document.activeElement;
  #stage = new Stage({
    step: (by) => this.#step(by),
    dismiss: () => history.back(),
    tap: () => this.#element.classList.toggle("bare"),
  });
  #titles = h("div", { class: "titles", "aria-live": "polite" });
  #tools = h("div", { class: "tools" });
  #extras = h("div", { class: "extras" });
  #previous = iconButton("back", "Previous", () => this.#step(-1), { class: "icon-button step previous" });
  #next = iconButton("forward", "Next", () => this.#step(1), { class: "icon-button step next" });
  #element = h("div", { class: "viewer", role: "dialog", "aria-modal": "true", "aria-label": "Viewer", tabindex: -1 });

  /**
   * @param {Asset[]} assets
   * @param {number} index
   */
  constructor(assets, index) {
    this.#assets = assets;
    this.#index = index;
    const back = iconButton("back", "Back", () => history.back());
    const bar = h("header", { class: "bar" }, back, this.#titles, this.#tools);
    const parts = [this.#stage.element, bar, this.#extras, this.#previous, this.#next];
    this.#element.append(h("div", { class: "scene" }, ...parts));
    this.#element.onpointermove = ({ pointerType }) => {
      if (pointerType === "mouse") this.#element.classList.remove("bare");
    };
    document.body.append(this.#element);
    document.getElementById("app")?.setAttribute("inert", "");
    history.pushState(null, "");
    const { signal } = this.#closing;
    addEventListener("popstate", () => this.#close(), { signal });
    addEventListener("keydown", (event) => this.#handleKey(event), { signal });
    this.#element.focus();
    this.#draw();
  }

  startSlideshow() {
    this.#isPlaying = true;
    this.#draw();
  }

  #close() {
    this.#closing.abort();
    clearTimeout(this.#timer);
    for (const slide of this.#slides.values()) slide.dispose();
    this.#stage.dispose();
    this.#element.remove();
    document.getElementById("app")?.removeAttribute("inert");
    if (this.#opener instanceof HTMLElement) this.#opener.focus();
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    const isOnControl = event.target instanceof Element && event.target.matches("button, video, audio");
    if (hasModifier(event) || (isOnControl && event.key === " ")) return;
    /** @type {Record<string, (() => void) | undefined>} */
    const commands = {
      ArrowLeft: () => this.#step(-1),
      ArrowRight: () => this.#step(1),
      Escape: () => history.back(),
      " ": () => this.#toggleSlideshow(),
    };
    commands[event.key]?.();
  }

  #toggleSlideshow() {
    this.#isPlaying = !this.#isPlaying;
    this.#draw();
  }

  /** @param {number} by */
  #step(by) {
    if (!this.#assets[this.#index + by]) return;
    this.#index += by;
    this.#draw();
  }

  /** Goes to the next slide, or from the last to the first. A video plays to its end, and a zoom holds the show. */
  #advance() {
    const player = /** @type {HTMLMediaElement | null} */ (this.#element.querySelector("video, audio"));
    const isConverting = this.#element.querySelector('[data-place="present"] progress') !== null;
    if ((player && !player.paused) || isConverting || this.#stage.isZoomed) {
      this.#timer = setTimeout(() => this.#advance(), 500);
      return;
    }
    this.#index = (this.#index + 1) % this.#assets.length;
    this.#element.classList.add("bare");
    this.#draw();
  }

  #draw() {
    for (const [index, slide] of this.#slides) {
      if (Math.abs(index - this.#index) <= 1) continue;
      slide.dispose();
      this.#slides.delete(index);
    }
    const row = [this.#index - 1, this.#index, this.#index + 1].map((index) => {
      if (this.#assets[index] && !this.#slides.has(index)) this.#slides.set(index, new Slide(this.#assets[index]));
      return this.#slides.get(index);
    });
    this.#stage.show(row);
    this.#previous.hidden = !row[0];
    this.#next.hidden = !row[2];
    this.#element.classList.toggle("slideshow", this.#isPlaying);
    clearTimeout(this.#timer);
    if (this.#isPlaying) this.#timer = setTimeout(() => this.#advance(), slideMilliseconds);

    const asset = this.#assets[this.#index];
    const date = knownDateOf(asset);
    const place = `${(this.#index + 1).toLocaleString()} of ${this.#assets.length.toLocaleString()}`;
    refill(this.#titles, h("h1", {}, date ? formatLongDay(date) : asset.filename), h("p", {}, place));
    const toggle = () => this.#toggleSlideshow();
    refill(
      this.#tools,
      iconButton(this.#isPlaying ? "pause" : "play", this.#isPlaying ? "Pause" : "Slideshow", toggle, {
        "data-key": "slideshow",
      }),
      iconButton("download", "Download", () => download(mediaURL(asset, "file"))),
    );
    const playLive = { class: "pill", "aria-label": "Play the Live Photo", onclick: () => row[1]?.togglePlaying() };
    refill(
      this.#extras,
      asset.flags.includes("live") && h("button", playLive, icon("live"), "Live"),
      asset.caption && h("p", { class: "caption", dir: "auto" }, asset.caption),
    );
  }
}
