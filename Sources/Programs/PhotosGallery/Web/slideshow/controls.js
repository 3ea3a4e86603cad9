import { h, refill } from "../core/dom.js";
import { dotted, formatLongDay, knownDateOf, townOf } from "../core/format.js";
import { iconButton } from "../core/icons.js";
import { recall, store } from "../core/storage.js";

/** How long a photo shows at each speed. */
const milliseconds = new Map([
  ["Slow", 8000],
  ["Medium", 4000],
  ["Fast", 2000],
]);
const idleMilliseconds = 2500;

/**
 * @typedef {object} Commands
 * @property {(direction: number) => void} step
 * @property {() => void} togglePlaying
 * @property {() => void} toggleFullScreen
 * @property {() => void} didChangeSpeed
 * @property {() => void} close
 */

/** A slideshow's buttons, and the words on its photo. They fade while nobody uses them. */
export class Controls {
  #commands;
  #idleTimer = 0;
  #speed = h("select", { "aria-label": "Speed", "data-key": "speed" });
  #titles = h("div", { class: "titles" });
  #buttons = h("div", { class: "transport", role: "toolbar", "aria-label": "Slideshow" });
  element = h("div", { class: "controls" });

  /** @param {Commands} commands */
  constructor(commands) {
    this.#commands = commands;
    const remembered = recall("slideshow-speed") ?? "";
    this.#speed.append(...[...milliseconds.keys()].map((name) => h("option", {}, name)));
    this.#speed.value = milliseconds.has(remembered) ? remembered : "Medium";
    this.#speed.onchange = () => {
      store("slideshow-speed", this.#speed.value);
      commands.didChangeSpeed();
    };
    const close = iconButton("close", "End the slideshow", commands.close);
    this.element.append(h("header", { class: "bar" }, close, this.#titles), this.#buttons);
  }

  get slideMilliseconds() {
    return /** @type {number} */ (milliseconds.get(this.#speed.value));
  }

  /** Shows the controls for a while. */
  wake() {
    this.element.classList.remove("idle");
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => this.element.classList.add("idle"), idleMilliseconds);
  }

  /**
   * @param {import("./playlist.js").Entry} entry
   * @param {number} count
   */
  describe({ asset, position }, count) {
    const date = knownDateOf(asset);
    const title = asset.caption || townOf(asset) || (date ? formatLongDay(date) : asset.filename);
    const day = date && title !== formatLongDay(date) && formatLongDay(date);
    const place = `${(position + 1).toLocaleString()} of ${count.toLocaleString()}`;
    refill(this.#titles, h("h1", { dir: "auto" }, title), h("p", {}, dotted(day, place)));
  }

  /**
   * @param {boolean} isPlaying
   * @param {import("./full-screen.js").FullScreen} fullScreen
   */
  drawButtons(isPlaying, fullScreen) {
    const { step, togglePlaying, toggleFullScreen } = this.#commands;
    const fullScreenLabel = fullScreen.isOn ? "Leave full screen" : "Full screen";
    refill(
      this.#buttons,
      iconButton("back", "Previous", () => step(-1)),
      iconButton(isPlaying ? "pause" : "play", isPlaying ? "Pause" : "Play", togglePlaying, { "data-key": "play" }),
      iconButton("forward", "Next", () => step(1)),
      this.#speed,
      fullScreen.isPossible &&
        iconButton(fullScreen.isOn ? "shrink" : "screen", fullScreenLabel, toggleFullScreen, { "data-key": "screen" }),
    );
  }
}
