import { clamp, h } from "../core/dom.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box In pixels of the picture. */

const handleNames = { nw: "top left", ne: "top right", sw: "bottom left", se: "bottom right" };
const shapes = { Square: 1, "4:3": 4 / 3, "3:2": 3 / 2, "16:9": 16 / 9, "3:4": 3 / 4, "2:3": 2 / 3, "9:16": 9 / 16 };
/** @type {Record<string, number[] | undefined>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** A frame over a slide, which is moved and resized by pointer or by arrow keys. */
export class Cropper {
  #width;
  #height;
  #box;
  #didEnd;
  /** Width over height, or 0 for any. */
  #shape = 0;
  #frame = h("div", {
    class: "crop-frame",
    tabindex: 0,
    role: "group",
    "aria-label": "Crop. Arrow keys move it.",
    "data-grip": "",
  });
  #overlay = h("div", { class: "crop" }, this.#frame);
  #size = h("span", { role: "status" });

  /**
   * @param {import("./slide.js").Slide} slide
   * @param {(crop?: number[]) => void} didEnd Gets x, y, width and height, unless nothing is to be cut.
   */
  constructor(slide, didEnd) {
    this.slide = slide;
    this.#didEnd = didEnd;
    this.#width = slide.asset.width;
    this.#height = slide.asset.height;
    this.#box = { left: 0, top: 0, right: this.#width, bottom: this.#height };
    for (const grip of ["n", "s", "w", "e"]) this.#frame.append(h("span", { "data-grip": grip }));
    for (const [grip, name] of Object.entries(handleNames)) {
      this.#frame.append(h("button", { "data-grip": grip, "aria-label": `The ${name} corner. Arrow keys move it.` }));
    }
    this.#frame.onpointerdown = (event) => this.#drag(event);

    const choices = Object.entries({ Free: 0, Original: this.#width / this.#height, ...shapes });
    const shape = h(
      "select",
      { "aria-label": "Shape" },
      ...choices.map(([name, value]) => h("option", { value }, name)),
    );
    shape.onchange = () => this.#setShape(Number(shape.value));
    this.bar = h(
      "div",
      { class: "crop-bar" },
      h("button", { class: "button", onclick: () => this.end() }, "Cancel"),
      shape,
      this.#size,
      h("button", { class: "button primary", onclick: () => this.#finish() }, "Crop"),
    );
    slide.pause();
    slide.frame.append(this.#overlay);
    this.#draw();
  }

  focus() {
    this.#frame.focus();
  }

  /** @param {number[]} [crop] */
  end(crop) {
    this.#overlay.remove();
    this.bar.remove();
    this.#didEnd(crop);
  }

  /** @param {KeyboardEvent} event */
  handleKey(event) {
    const [grip, arrow] = [gripOf(event), arrows[event.key]];
    const step = Math.max(1, Math.max(this.#width, this.#height) / (event.shiftKey ? 10 : 100));
    if (event.key === "Escape") this.end();
    else if (grip !== undefined && event.key === "Enter") this.#finish();
    else if (grip !== undefined && arrow) this.#pull(this.#box, grip, arrow[0] * step, arrow[1] * step);
    else return false;
    return true;
  }

  get #crop() {
    const [left, top, right, bottom] = [this.#box.left, this.#box.top, this.#box.right, this.#box.bottom].map(
      Math.round,
    );
    return [left, top, Math.max(1, right - left), Math.max(1, bottom - top)];
  }

  #finish() {
    const crop = this.#crop;
    this.end(crop[2] < this.#width || crop[3] < this.#height ? crop : undefined);
  }

  /** @param {number} shape */
  #setShape(shape) {
    this.#shape = shape;
    if (!shape) return;
    const width = Math.min(this.#width, this.#height * shape);
    const [left, top] = [(this.#width - width) / 2, (this.#height - width / shape) / 2];
    this.#box = { left, top, right: left + width, bottom: top + width / shape };
    this.#draw();
  }

  /** @param {PointerEvent} start */
  #drag(start) {
    const [box, grip, scale] = [this.#box, gripOf(start) ?? "", this.#width / this.#overlay.clientWidth];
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
    if (!grip) {
      const [across, down] = [clamp(x, -left, this.#width - right), clamp(y, -top, this.#height - bottom)];
      this.#box = { left: left + across, top: top + down, right: right + across, bottom: bottom + down };
      return this.#draw();
    }
    const [isWest, isNorth] = [grip.includes("w"), grip.includes("n")];
    const [growsBy, risesBy] = [/[we]/.test(grip) ? (isWest ? -x : x) : 0, /[ns]/.test(grip) ? (isNorth ? -y : y) : 0];
    const [mostWidth, mostHeight] = [isWest ? right : this.#width - left, isNorth ? bottom : this.#height - top];
    const least = Math.max(1, Math.min(this.#width, this.#height) / 20);
    let width = Math.min(mostWidth, Math.max(least, right - left + growsBy));
    let height = Math.min(mostHeight, Math.max(least, bottom - top + risesBy));
    if (this.#shape) {
      width = Math.min(
        Math.abs(growsBy) >= Math.abs(risesBy) ? width : height * this.#shape,
        mostWidth,
        mostHeight * this.#shape,
      );
      height = width / this.#shape;
    }
    const corner = { left: isWest ? right - width : left, top: isNorth ? bottom - height : top };
    this.#box = { ...corner, right: corner.left + width, bottom: corner.top + height };
    return this.#draw();
  }

  #draw() {
    const [x, y, width, height] = this.#crop;
    const [across, down] = [100 / this.#width, 100 / this.#height];
    const box = { left: x * across, top: y * down, width: width * across, height: height * down };
    for (const [name, percent] of Object.entries(box)) this.#frame.style.setProperty(name, `${percent}%`);
    this.#size.textContent = `${width} × ${height}`;
  }
}

/** @param {Event} event */
function gripOf({ target }) {
  return target instanceof HTMLElement ? target.dataset.grip : undefined;
}
