import { get, reasonOf } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { iconButton } from "../core/icons.js";
import { ask, present } from "../core/overlays.js";
import { CropFrame } from "./crop-frame.js";
import { adjustPanel, cropPanel, looksPanel } from "./panels.js";
import { Preview } from "./preview.js";
import { Recipe, wholePicture } from "./recipe.js";

/** @typedef {"Adjust" | "Looks" | "Crop"} Tab */

/** While a slider moves, the picture has no more pixels than can be worked out within a frame of the screen. */
const movingPixels = 350_000;
const restingPixels = 3_000_000;
const restMilliseconds = 150;
const longestSide = 2560;

/**
 * Opens the editor over the whole window.
 * @param {import("../core/api.js").Asset} asset
 * @param {Tab} tab
 * @param {(fields: object) => Promise<void>} save
 * @param {() => boolean} isStillWanted The person may have moved on while the picture was loading.
 */
export async function openEditor(asset, tab, save, isStillWanted) {
  const size = Math.min(longestSide, Math.ceil(Math.max(innerWidth, innerHeight) * devicePixelRatio));
  const recipe = new Recipe(await get(`assets/${asset.id}/editor`, { size }));
  const preview = await Preview.of(recipe);
  if (isStillWanted()) new Editor(recipe, preview, save).show(tab);
}

class Editor {
  #recipe;
  #preview;
  #save;
  /** The recipe as it was opened. */
  #saved;
  #cropFrame;
  #panels;
  #dialog;
  /** @type {Tab} */
  #tab = "Adjust";
  #showsOriginal = false;
  #nextFrame = 0;
  #nextRest = 0;
  #canvas = h("canvas", { role: "img", "aria-label": "The picture with its edits" });
  #picture = h("div", { class: "picture" }, this.#canvas);
  #stage = h("div", { class: "canvas-area" }, this.#picture);
  #panel = h("div", { class: "panel", role: "tabpanel" });
  #tabs = h("div", { class: "tabs", role: "tablist" });
  #problem = h("p", { class: "problem", role: "alert" });
  #compare = iconButton("compare", "Show the original colours", () => {
    this.#showsOriginal = !this.#showsOriginal;
    this.#redraw();
  });
  #saveButton = h("button", { class: "button primary", onclick: () => this.#finish() }, "Save");

  /**
   * @param {Recipe} recipe
   * @param {Preview} preview
   * @param {(fields: object) => Promise<void>} save
   */
  constructor(recipe, preview, save) {
    this.#recipe = recipe;
    this.#preview = preview;
    this.#save = save;
    this.#saved = JSON.stringify(recipe.fields);
    const didChange = () => this.#update();
    this.#cropFrame = new CropFrame(recipe, didChange);
    this.#picture.append(this.#cropFrame.element);
    this.#panels = {
      Adjust: adjustPanel(recipe, didChange),
      Looks: looksPanel(recipe, preview, didChange),
      Crop: cropPanel(recipe, this.#cropFrame, didChange),
    };
    for (const name of /** @type {Tab[]} */ (Object.keys(this.#panels))) {
      this.#tabs.append(h("button", { role: "tab", onclick: () => this.show(name) }, name));
    }
    const tools = h("aside", {}, this.#tabs, this.#panel);
    const content = h("div", {}, this.#bar(), this.#problem, this.#stage, tools);
    this.#dialog = present(h("dialog", { class: "editor", "aria-label": "Editor" }, content));
    this.#dialog.addEventListener("cancel", (event) => {
      event.preventDefault();
      this.#cancel();
    });
    const observer = new ResizeObserver(didChange);
    observer.observe(this.#stage);
    this.#dialog.addEventListener("close", () => {
      observer.disconnect();
      cancelAnimationFrame(this.#nextFrame);
      clearTimeout(this.#nextRest);
      preview.close();
    });
  }

  /** @param {Tab} tab */
  show(tab) {
    this.#tab = tab;
    for (const button of this.#tabs.children) button.ariaSelected = String(button.textContent === tab);
    fill(this.#panel, this.#panels[tab].element);
    this.#cropFrame.element.hidden = tab !== "Crop";
    this.#update();
    if (tab === "Crop") this.#cropFrame.focus();
  }

  #bar() {
    const reset = () => {
      this.#recipe.reset();
      this.#update();
    };
    return h(
      "header",
      {},
      h("button", { class: "button", onclick: () => this.#cancel() }, "Cancel"),
      h("h1", {}, "Edit"),
      this.#compare,
      h("button", { class: "button", onclick: reset }, "Reset"),
      this.#saveButton,
    );
  }

  get #isChanged() {
    return JSON.stringify(this.#recipe.fields) !== this.#saved;
  }

  #update() {
    // A change that could not be seen would look like a fault.
    this.#showsOriginal = false;
    this.#panels[this.#tab].update();
    this.#cropFrame.draw();
    this.#redraw();
  }

  /** Draws the picture coarsely with the next frame, and finely once nothing has changed for a moment. */
  #redraw() {
    cancelAnimationFrame(this.#nextFrame);
    clearTimeout(this.#nextRest);
    this.#compare.ariaPressed = String(this.#showsOriginal);
    this.#canvas.ariaBusy = "true";
    this.#nextFrame = requestAnimationFrame(() => {
      this.#draw(movingPixels);
      this.#nextRest = setTimeout(() => {
        this.#draw(restingPixels);
        this.#canvas.ariaBusy = "false";
      }, restMilliseconds);
    });
  }

  /** @param {number} mostPixels */
  #draw(mostPixels) {
    const recipe = this.#recipe;
    const isCropping = this.#tab === "Crop";
    const { width, height } = isCropping ? recipe.straightenedSize : recipe.size;
    const fit = Math.min(this.#stage.clientWidth / width, this.#stage.clientHeight / height);
    this.#picture.style.width = `${width * fit}px`;
    this.#picture.style.height = `${height * fit}px`;
    const scale = Math.min(fit * devicePixelRatio, 1, Math.sqrt(mostPixels / (width * height)));
    this.#canvas.width = Math.max(1, Math.round(width * scale));
    this.#canvas.height = Math.max(1, Math.round(height * scale));
    const settings = this.#showsOriginal ? recipe.sumOf([]) : recipe.settingsWith(recipe.look);
    this.#preview.draw(this.#canvas, isCropping ? wholePicture : recipe.frame, settings);
  }

  #cancel() {
    const close = () => this.#dialog.close();
    if (this.#isChanged) ask({ title: "Discard these changes?", confirm: "Discard", danger: true, submit: close });
    else close();
  }

  async #finish() {
    this.#saveButton.disabled = true;
    this.#saveButton.textContent = "Saving…";
    this.#problem.textContent = "";
    try {
      if (this.#isChanged) await this.#save(this.#recipe.fields);
      this.#dialog.close();
    } catch (error) {
      this.#problem.textContent = reasonOf(error);
      this.#saveButton.disabled = false;
      this.#saveButton.textContent = "Save";
    }
  }
}
