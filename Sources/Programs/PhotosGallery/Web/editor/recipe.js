import { clamp } from "../core/dom.js";

/** @typedef {import("./adjusting.js").Slider} Slider */
/** @typedef {import("./adjusting.js").Settings} Settings */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Crop From 0 to 1. */
/** @typedef {{mirrored: boolean, quarterTurns: number, angle: number} & Crop} Frame */

/**
 * What the editor's route gives.
 * @typedef {object} Opened
 * @property {OpenedAsset} asset
 * @property {{name: string, settings: Settings}[]} looks
 * @property {Record<Slider, [number, number]>} ranges
 */

/**
 * @typedef {object} OpenedAsset
 * @property {number} width
 * @property {number} height
 * @property {Frame} frame
 * @property {Settings} sliders
 * @property {string} look
 * @property {boolean} auto
 * @property {Settings} automatic
 * @property {string} picture
 * @property {boolean} isWide
 * @property {number} darkening
 */

/** @type {Crop} */
export const wholePicture = { left: 0, top: 0, right: 1, bottom: 1 };

/** The settings of an edit while it is being made. The picture is mirrored, turned, straightened and then cropped. */
export class Recipe {
  /** @param {Opened} opened */
  constructor(opened) {
    this.opened = opened;
    this.frame = { ...opened.asset.frame };
    this.sliders = { ...opened.asset.sliders };
    this.look = opened.asset.look;
    this.auto = opened.asset.auto;
  }

  reset() {
    this.frame = { mirrored: false, quarterTurns: 0, angle: 0, ...wholePicture };
    this.sliders = {};
    this.look = "original";
    this.auto = false;
  }

  /** The body of the request that saves it. */
  get fields() {
    const sliders = Object.fromEntries(this.#sliderNames.map((name) => [name, this.sliders[name] ?? 0]));
    const { mirrored, quarterTurns, angle, left, top, right, bottom } = this.frame;
    const frame = { mirrored, quarterTurns, angle, left, top, right, bottom };
    return { frame, ...sliders, look: this.look, auto: this.auto };
  }

  /** @param {string} look */
  settingsWith(look) {
    const { looks, asset } = this.opened;
    const ofLook = looks.find(({ name }) => name === look)?.settings ?? {};
    return this.sumOf([this.sliders, ofLook, this.auto ? asset.automatic : {}]);
  }

  /**
   * Adds up some settings, as the preview's picture needs them.
   * @param {Settings[]} parts
   */
  sumOf(parts) {
    const sums = this.#sliderNames.map((name) => {
      const sum = parts.reduce((total, part) => total + (part[name] ?? 0), 0);
      return [name, clamp(sum, ...this.opened.ranges[name])];
    });
    const settings = /** @type {Required<Settings>} */ (Object.fromEntries(sums));
    settings.exposure += this.opened.asset.darkening;
    return settings;
  }

  /** The pixels that are left after straightening, and before the crop. */
  get straightenedSize() {
    const { width, height } = this.opened.asset;
    const radians = (Math.abs(this.frame.angle) * Math.PI) / 180;
    const share = 1 / (Math.cos(radians) + (Math.sin(radians) * Math.max(width, height)) / Math.min(width, height));
    const [across, down] = [width, height].map((side) => Math.max(1, Math.floor(side * share)));
    return this.frame.quarterTurns % 2 ? { width: down, height: across } : { width: across, height: down };
  }

  /** The pixels of the result. */
  get size() {
    const { width, height } = this.straightenedSize;
    const { left, top, right, bottom } = this.frame;
    return {
      width: Math.max(1, Math.round(width * (right - left))),
      height: Math.max(1, Math.round(height * (bottom - top))),
    };
  }

  /** Turns the result a quarter clockwise. */
  turn() {
    const { quarterTurns, left, top, right, bottom } = this.frame;
    const crop = { left: 1 - bottom, top: left, right: 1 - top, bottom: right };
    this.frame = { ...this.frame, quarterTurns: (quarterTurns + 1) % 4, ...crop };
  }

  /** Mirrors the result from left to right. */
  flip() {
    const { mirrored, quarterTurns, angle, left, right } = this.frame;
    const pose = { mirrored: !mirrored, quarterTurns: (4 - quarterTurns) % 4, angle: 0 - angle };
    this.frame = { ...this.frame, ...pose, left: 1 - right, right: 1 - left };
  }

  get #sliderNames() {
    return /** @type {Slider[]} */ (Object.keys(this.opened.ranges).sort());
  }
}
