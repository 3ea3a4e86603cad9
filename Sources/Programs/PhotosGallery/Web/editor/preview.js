import { h } from "../core/dom.js";
import { adjust } from "./adjusting.js";

/** @typedef {import("./recipe.js").Recipe} Recipe */
/** @typedef {import("./recipe.js").Crop} Crop */

/** Draws a recipe in the browser, so that the picture follows a slider without a request. */
export class Preview {
  #picture;
  #recipe;
  #scratch = h("canvas");
  /** @type {Map<string, ImageData>} The picture as it was last framed, at a few sizes. */
  #framed = new Map();

  /**
   * @param {ImageBitmap} picture
   * @param {Recipe} recipe
   */
  constructor(picture, recipe) {
    this.#picture = picture;
    this.#recipe = recipe;
  }

  /** @param {Recipe} recipe */
  static async of(recipe) {
    const bytes = Uint8Array.from(atob(recipe.opened.asset.picture), (character) => character.charCodeAt(0));
    return new Preview(await createImageBitmap(new Blob([bytes])), recipe);
  }

  close() {
    this.#picture.close();
  }

  /**
   * Draws a part of the straightened picture over the whole of a canvas.
   * @param {HTMLCanvasElement} canvas
   * @param {Crop} crop
   * @param {Required<import("./adjusting.js").Settings>} settings
   */
  draw(canvas, crop, settings) {
    const { isWide } = this.#recipe.opened.asset;
    const context = canvas.getContext("2d", { colorSpace: isWide ? "display-p3" : "srgb" });
    if (!context) return;
    const result = context.createImageData(canvas.width, canvas.height);
    adjust(this.#levels(crop, canvas.width, canvas.height), isWide, settings, result);
    context.putImageData(result, 0, 0);
  }

  /**
   * @param {Crop} crop
   * @param {number} width
   * @param {number} height
   */
  #levels(crop, width, height) {
    const { mirrored, quarterTurns, angle } = this.#recipe.frame;
    const key = [mirrored, quarterTurns, angle, crop.left, crop.top, crop.right, crop.bottom, width, height].join();
    const levels = this.#framed.get(key) ?? this.#frame(crop, width, height);
    // One each for a moving slider, a resting one and the looks is enough.
    if (!this.#framed.has(key) && this.#framed.size >= 3) this.#framed.clear();
    this.#framed.set(key, levels);
    return levels;
  }

  /**
   * Mirrors, turns, straightens and crops the picture.
   * @param {Crop} crop
   * @param {number} width
   * @param {number} height
   */
  #frame({ left, top, right, bottom }, width, height) {
    const { frame, straightenedSize, opened } = this.#recipe;
    Object.assign(this.#scratch, { width, height });
    const options = { willReadFrequently: true };
    const context = /** @type {CanvasRenderingContext2D} */ (this.#scratch.getContext("2d", options));
    context.imageSmoothingQuality = "medium";
    context.scale(width / (right - left), height / (bottom - top));
    context.translate(0.5 - left, 0.5 - top);
    context.scale(1 / straightenedSize.width, 1 / straightenedSize.height);
    context.rotate(((frame.angle + 90 * frame.quarterTurns) * Math.PI) / 180);
    context.scale(frame.mirrored ? -1 : 1, 1);
    const whole = opened.asset;
    context.drawImage(this.#picture, -whole.width / 2, -whole.height / 2, whole.width, whole.height);
    return context.getImageData(0, 0, width, height);
  }
}
