import { clamp, h } from "../core/dom.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box In pixels of the straightened picture. */

const handleNames = { nw: "top left", ne: "top right", sw: "bottom left", se: "bottom right" };
/** @type {Record<string, number[] | undefined>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** A frame over the editor's picture, which is moved and resized by pointer or by arrow keys. */
export class CropFrame {
  #recipe;
  #didChange;
  /** Width over height, or 0 for any. */
  #shape = 0;
  #frame = h("div", {
    class: "crop-frame",
    tabindex: 0,
    role: "group",
    "aria-label": "Crop. Arrow keys move it.",
    "data-grip": "",
  });
  element = h("div", { class: "crop" }, this.#frame);

  /**
   * @param {import("./recipe.js").Recipe} recipe
   * @param {() => void} didChange
   */
  constructor(recipe, didChange) {
    this.#recipe = recipe;
    this.#didChange = didChange;
    for (const grip of ["n", "s", "w", "e"]) this.#frame.append(h("span", { "data-grip": grip }));
    for (const [grip, name] of Object.entries(handleNames)) {
      this.#frame.append(h("button", { "data-grip": grip, "aria-label": `The ${name} corner. Arrow keys move it.` }));
    }
    this.#frame.onpointerdown = (event) => this.#drag(event);
    this.#frame.onkeydown = (event) => this.#nudge(event);
  }

  focus() {
    this.#frame.focus();
  }

  /**
   * Holds the frame to a shape, and makes it as large as that allows.
   * @param {number} shape Width over height, or 0 for any.
   */
  setShape(shape) {
    this.#shape = shape;
    if (!shape) return;
    const whole = this.#recipe.straightenedSize;
    const width = Math.min(whole.width, whole.height * shape);
    const left = (whole.width - width) / 2;
    const top = (whole.height - width / shape) / 2;
    this.#box = { left, top, right: left + width, bottom: top + width / shape };
  }

  draw() {
    const { left, top, right, bottom } = this.#recipe.frame;
    const box = { left, top, width: right - left, height: bottom - top };
    for (const [name, share] of Object.entries(box)) this.#frame.style.setProperty(name, `${100 * share}%`);
  }

  /** @returns {Box} */
  get #box() {
    const { width, height } = this.#recipe.straightenedSize;
    const { left, top, right, bottom } = this.#recipe.frame;
    return { left: left * width, top: top * height, right: right * width, bottom: bottom * height };
  }

  set #box({ left, top, right, bottom }) {
    const { width, height } = this.#recipe.straightenedSize;
    Object.assign(this.#recipe.frame, {
      left: clamp(left / width, 0, 1),
      top: clamp(top / height, 0, 1),
      right: clamp(right / width, 0, 1),
      bottom: clamp(bottom / height, 0, 1),
    });
    this.#didChange();
  }

  /** @param {KeyboardEvent} event */
  #nudge(event) {
    const arrow = arrows[event.key];
    if (!arrow) return;
    event.preventDefault();
    const { width, height } = this.#recipe.straightenedSize;
    const step = Math.max(1, Math.max(width, height) / (event.shiftKey ? 10 : 100));
    this.#pull(this.#box, gripOf(event), arrow[0] * step, arrow[1] * step);
  }

  /** @param {PointerEvent} start */
  #drag(start) {
    const box = this.#box;
    const scale = this.#recipe.straightenedSize.width / this.element.clientWidth;
    const grip = gripOf(start);
    this.#frame.setPointerCapture(start.pointerId);
    this.#frame.onpointermove = ({ clientX, clientY }) =>
      this.#pull(box, grip, (clientX - start.clientX) * scale, (clientY - start.clientY) * scale);
    this.#frame.onlostpointercapture = () => (this.#frame.onpointermove = null);
  }

  /**
   * @param {Box} box
   * @param {string} grip The sides that move, as points of the compass. With none, the whole box moves.
   * @param {number} x
   * @param {number} y
   */
  #pull({ left, top, right, bottom }, grip, x, y) {
    const whole = this.#recipe.straightenedSize;
    if (!grip) {
      const across = clamp(x, -left, whole.width - right);
      const down = clamp(y, -top, whole.height - bottom);
      this.#box = { left: left + across, top: top + down, right: right + across, bottom: bottom + down };
      return;
    }
    const isWest = grip.includes("w");
    const isNorth = grip.includes("n");
    const growsBy = /[we]/.test(grip) ? x * (isWest ? -1 : 1) : 0;
    const risesBy = /[ns]/.test(grip) ? y * (isNorth ? -1 : 1) : 0;
    const mostWidth = isWest ? right : whole.width - left;
    const mostHeight = isNorth ? bottom : whole.height - top;
    const least = Math.max(1, Math.min(whole.width, whole.height) / 20);
    let width = Math.min(mostWidth, Math.max(least, right - left + growsBy));
    let height = Math.min(mostHeight, Math.max(least, bottom - top + risesBy));
    if (this.#shape) {
      const wanted = Math.abs(growsBy) >= Math.abs(risesBy) ? width : height * this.#shape;
      width = Math.min(wanted, mostWidth, mostHeight * this.#shape);
      height = width / this.#shape;
    }
    const corner = { left: isWest ? right - width : left, top: isNorth ? bottom - height : top };
    this.#box = { ...corner, right: corner.left + width, bottom: corner.top + height };
  }
}

/** @param {Event} event */
function gripOf({ target }) {
  return (target instanceof HTMLElement && target.dataset.grip) || "";
}
