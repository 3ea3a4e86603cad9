import { apiURL } from "../core/api.js";
import { clamp, h, picture } from "../core/dom.js";

/** @typedef {import("../core/api.js").Asset} Asset */
/** @typedef {"start" | "end"} Side */

const pictureSide = 160;
const mostPictures = 16;

/**
 * The address of the frame that is on show at a time.
 * @param {Asset} asset
 * @param {number} time
 * @param {number} size
 */
export function frameURL(asset, time, size) {
  return apiURL(`assets/${asset.id}/frame`, { time: time.toFixed(6), size, v: asset.version });
}

/** A row of a video's frames, with a handle at each end of the part to keep and a line at the player's position. */
export class Filmstrip {
  #asset;
  #pictures = h("div", { class: "filmstrip-pictures" });
  #kept = h("div", { class: "filmstrip-kept" });
  #playhead = h("div", { class: "filmstrip-playhead" });
  #reel = h("div", { class: "filmstrip-reel" }, this.#pictures, this.#kept, this.#playhead);
  element = h("div", { class: "filmstrip" }, this.#reel);

  /**
   * @param {Asset} asset
   * @param {{choose: (side: Side) => void, drag: (side: Side, time: number) => void, scrub: (time: number) => void}} on
   */
  constructor(asset, on) {
    this.#asset = asset;
    /** @type {(side: Side, label: string) => HTMLElement} */
    const makeHandle = (side, label) => {
      const handle = h("div", { class: "filmstrip-handle", "data-side": side, role: "slider", tabindex: 0 });
      handle.setAttribute("aria-label", label);
      handle.onfocus = () => on.choose(side);
      handle.onpointerdown = (event) => {
        // The handle lies beside its edge, which must not jump to the pointer.
        const edge = this.#kept.getBoundingClientRect()[side === "start" ? "left" : "right"];
        const grip = event.clientX - edge;
        handle.focus();
        this.#follow(event, (x) => on.drag(side, this.#timeAt(x - grip)));
      };
      return this.#kept.appendChild(handle);
    };
    this.handles = { start: makeHandle("start", "First frame"), end: makeHandle("end", "Last frame") };
    this.#pictures.onpointerdown = (event) => {
      on.scrub(this.#timeAt(event.clientX));
      this.#follow(event, (x) => on.scrub(this.#timeAt(x)));
    };
  }

  /** Fills the strip one picture at a time, so that the player has most of the server. It must be on the page. */
  async loadPictures() {
    const asset = this.#asset;
    const pictureWidth = this.#reel.clientHeight * (asset.width / asset.height || 1);
    const count = clamp(Math.round(this.#reel.clientWidth / pictureWidth), 1, mostPictures);
    this.#pictures.style.setProperty("--count", String(count));
    for (let place = 0; place < count && this.element.isConnected; place++) {
      const image = picture(frameURL(asset, (asset.duration * (place + 0.5)) / count, pictureSide));
      this.#pictures.append(image);
      await image.decode().catch(() => {});
    }
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  showKept(start, end) {
    this.#reel.style.setProperty("--start", this.#percentOf(start));
    this.#reel.style.setProperty("--end", this.#percentOf(end));
  }

  /** @param {number} time */
  showPosition(time) {
    this.#playhead.style.left = this.#percentOf(time);
  }

  /** @param {number} time */
  #percentOf(time) {
    return `${clamp((100 * time) / this.#asset.duration, 0, 100)}%`;
  }

  /** @param {number} x */
  #timeAt(x) {
    const { left, width } = this.#reel.getBoundingClientRect();
    return clamp((x - left) / width, 0, 1) * this.#asset.duration;
  }

  /**
   * Reports the pointer's moves until it is released.
   * @param {PointerEvent} press
   * @param {(x: number) => void} didMove
   */
  #follow(press, didMove) {
    const target = /** @type {HTMLElement} */ (press.currentTarget);
    target.setPointerCapture(press.pointerId);
    target.onpointermove = ({ clientX }) => didMove(clientX);
    target.onlostpointercapture = () => (target.onpointermove = null);
  }
}
