import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";

/** @typedef {import("./recipe.js").Recipe} Recipe */
/** @typedef {import("./adjusting.js").Slider} Slider */
/** @typedef {{element: HTMLElement, update: () => void}} Control `update` shows the recipe's present values. */

/** @type {Record<string, Slider[]>} */
const groups = {
  Light: ["exposure", "contrast", "highlights", "shadows", "fade"],
  Colour: ["saturation", "warmth", "tint"],
};
const shapes = { Square: 1, "4:3": 4 / 3, "3:2": 3 / 2, "16:9": 16 / 9, "3:4": 3 / 4, "2:3": 2 / 3, "9:16": 9 / 16 };
const steepestAngle = 45;
const lookPixels = 144;

/** @param {string} word */
function capitalized(word) {
  return word[0].toUpperCase() + word.slice(1);
}

/**
 * A slider with its name and value. A double click sets it to zero.
 * @param {{name: string, range: number[], step: number, format: (value: number) => string}} options
 * @param {() => number} read
 * @param {(value: number) => void} write
 * @returns {Control}
 */
function slider({ name, range, step, format }, read, write) {
  const input = h("input", { type: "range", min: range[0], max: range[1], step, "aria-label": name });
  const output = h("span", { class: "value", "aria-hidden": "true" });
  input.oninput = () => write(input.valueAsNumber);
  const element = h("label", { class: "slider", ondblclick: () => write(0) }, h("span", {}, name), output, input);
  const update = () => {
    input.valueAsNumber = read();
    output.textContent = `${read() > 0 ? "+" : ""}${format(read())}`.replace("-", "−");
    element.classList.toggle("changed", read() !== 0);
  };
  return { element, update };
}

/**
 * @param {Recipe} recipe
 * @param {() => void} didChange
 * @returns {Control}
 */
export function adjustPanel(recipe, didChange) {
  const toggleAuto = () => {
    recipe.auto = !recipe.auto;
    didChange();
  };
  const auto = h("button", { class: "button auto", onclick: toggleAuto }, icon("enhance"), "Enhance");
  const element = h("div", {}, auto);
  /** @type {Control[]} */
  const sliders = [];
  for (const [title, names] of Object.entries(groups)) {
    element.append(h("h2", {}, title));
    for (const name of names) {
      /** @type {(value: number) => string} */
      const format = (value) => (name === "exposure" ? value.toFixed(2) : (100 * value).toFixed(0));
      const options = { name: capitalized(name), range: recipe.opened.ranges[name], step: 0.01, format };
      const control = slider(
        options,
        () => recipe.sliders[name] ?? 0,
        (value) => {
          recipe.sliders[name] = value;
          didChange();
        },
      );
      sliders.push(control);
      element.append(control.element);
    }
  }
  const update = () => {
    auto.ariaPressed = String(recipe.auto);
    for (const control of sliders) control.update();
  };
  return { element, update };
}

/**
 * @param {Recipe} recipe
 * @param {import("./preview.js").Preview} preview
 * @param {() => void} didChange
 * @returns {Control}
 */
export function looksPanel(recipe, preview, didChange) {
  const choices = recipe.opened.looks.map(({ name }) => {
    const choose = () => {
      recipe.look = name;
      didChange();
    };
    const canvas = h("canvas", { width: lookPixels, height: lookPixels });
    return { name, canvas, button: h("button", { class: "look", onclick: choose }, canvas, capitalized(name)) };
  });
  const update = () => {
    for (const { name, canvas, button } of choices) {
      button.ariaPressed = String(recipe.look === name);
      preview.draw(canvas, middleSquare(recipe), recipe.settingsWith(name));
    }
  };
  return { element: h("div", { class: "looks" }, ...choices.map(({ button }) => button)), update };
}

/**
 * The largest square in the middle of a recipe's crop.
 * @param {Recipe} recipe
 */
function middleSquare({ frame: { left, top, right, bottom }, size }) {
  const side = Math.min(size.width, size.height);
  const across = ((right - left) * (1 - side / size.width)) / 2;
  const down = ((bottom - top) * (1 - side / size.height)) / 2;
  return { left: left + across, top: top + down, right: right - across, bottom: bottom - down };
}

/**
 * @param {Recipe} recipe
 * @param {import("./crop-frame.js").CropFrame} cropFrame
 * @param {() => void} didChange
 * @returns {Control}
 */
export function cropPanel(recipe, cropFrame, didChange) {
  const angle = slider(
    { name: "Straighten", range: [-steepestAngle, steepestAngle], step: 0.1, format: (tilt) => `${tilt.toFixed(1)}°` },
    () => recipe.frame.angle,
    (value) => {
      recipe.frame.angle = value;
      didChange();
    },
  );
  let chosenShape = "Free";
  /** @param {string} name */
  const chooseShape = (name) => {
    const { width, height } = recipe.straightenedSize;
    chosenShape = name;
    cropFrame.setShape({ Original: width / height, ...shapes }[name] ?? 0);
    didChange();
  };
  const turn = () => {
    recipe.turn();
    // The frame has turned too, and so no longer has the shape that was chosen.
    chooseShape("Free");
  };
  const flip = () => {
    recipe.flip();
    didChange();
  };
  const shapeButtons = ["Free", "Original", ...Object.keys(shapes)].map((name) =>
    h("button", { class: "button", onclick: () => chooseShape(name) }, name),
  );
  const size = h("p", { class: "size", role: "status" });
  const element = h(
    "div",
    {},
    h(
      "div",
      { class: "turning" },
      h("button", { class: "button", onclick: turn }, icon("rotate"), "Rotate"),
      h("button", { class: "button", onclick: flip }, icon("flip"), "Flip"),
    ),
    angle.element,
    h("h2", {}, "Shape"),
    h("div", { class: "shapes", role: "group", "aria-label": "Shape" }, ...shapeButtons),
    size,
  );
  const update = () => {
    angle.update();
    for (const button of shapeButtons) button.ariaPressed = String(button.textContent === chosenShape);
    size.textContent = `${recipe.size.width} × ${recipe.size.height}`;
  };
  return { element, update };
}
