import { h, refill } from "../core/dom.js";
import { icon, iconButton } from "../core/icons.js";
import { showError } from "../core/overlays.js";
import { changeAssets } from "../library/asset-actions.js";
import { searchURL } from "../library/search-box.js";
import { SavingField } from "./saving-field.js";

/** @typedef {import("../core/api.js").Asset} Asset */

/** What a person says of an asset: its title, caption, rating and keywords. Each change is saved at once. */
export class Description {
  #id = "";
  #isReadOnly = false;
  #title = new SavingField(
    h("input", { type: "text", class: "title", placeholder: "Add a title", "aria-label": "Title", maxlength: 255 }),
    (title) => this.#save({ title }),
  );
  #caption = new SavingField(
    h("textarea", { placeholder: "Add a caption", "aria-label": "Caption", rows: 2, maxlength: 2000 }),
    (caption) => this.#save({ caption }),
  );
  #newKeywords = new SavingField(
    h("input", { type: "text", placeholder: "Add keywords", "aria-label": "Add keywords", maxlength: 1000 }),
    (text) => this.#addKeywords(text),
    { keepsFocus: true },
  );
  #stars = h("div", { class: "stars", role: "group", "aria-label": "Rating" });
  #keywords = h("div", { class: "chips keywords" });
  #fields = [this.#title, this.#caption, this.#newKeywords];
  element = h("div", { class: "description" }, ...this.#fields.map(({ input }) => input), this.#keywords, this.#stars);

  /**
   * Shows what the listing knows. The rest waits for `showDetails`.
   * @param {Asset} asset
   */
  show({ id, caption = "", flags }) {
    if (id !== this.#id) {
      for (const field of this.#fields) field.finish();
      this.#id = id;
      this.#title.input.readOnly = true;
      this.#drawRating(0);
      this.#drawKeywords([]);
    }
    this.#isReadOnly = flags.includes("deleted") || flags.includes("readOnly");
    this.#caption.show(caption, this.#isReadOnly);
    this.#newKeywords.show("", this.#isReadOnly);
  }

  /** @param {import("../core/api.js").Details} details */
  showDetails({ title = "", rating, keywords }) {
    this.#title.show(title, this.#isReadOnly);
    this.#drawRating(rating);
    this.#drawKeywords(keywords);
  }

  /**
   * Says whether the change was saved.
   * @param {object} fields
   */
  async #save(fields) {
    try {
      await changeAssets([this.#id], fields);
      return true;
    } catch (error) {
      showError(error);
      return false;
    }
  }

  /** @param {string} text Keywords with commas between them. */
  async #addKeywords(text) {
    const addKeywords = text
      .split(",")
      .map((keyword) => keyword.trim())
      .filter(Boolean);
    this.#newKeywords.clear();
    return addKeywords.length === 0 || this.#save({ addKeywords });
  }

  /** @param {number} rating */
  #drawRating(rating) {
    this.#stars.hidden = this.#isReadOnly && rating === 0;
    if (!this.#hasChanged(this.#stars, rating)) return;
    const buttons = [1, 2, 3, 4, 5].map((stars) => {
      const rate = () => this.#save({ rating: stars === rating ? 0 : stars });
      return iconButton("star", stars === 1 ? "1 star" : `${stars} stars`, rate, {
        class: `icon-button ${stars <= rating ? "filled" : ""}`,
        "data-key": `star ${stars}`,
        "aria-pressed": String(stars === rating),
        disabled: this.#isReadOnly,
      });
    });
    refill(this.#stars, ...buttons);
  }

  /** @param {string[]} keywords */
  #drawKeywords(keywords) {
    if (!this.#hasChanged(this.#keywords, keywords)) return;
    const chips = keywords.map((keyword) => {
      const onclick = () => this.#save({ removeKeywords: [keyword] });
      const remove = h("button", { type: "button", "aria-label": `Remove ${keyword}`, onclick }, icon("close"));
      return h("span", {}, h("a", { href: searchURL(keyword), dir: "auto" }, keyword), !this.#isReadOnly && remove);
    });
    refill(this.#keywords, ...chips);
  }

  /**
   * A button that is replaced between press and release loses the click, so only a new value is drawn.
   * @param {HTMLElement} element
   * @param {unknown} value
   */
  #hasChanged(element, value) {
    const before = element.dataset.state;
    element.dataset.state = JSON.stringify([value, this.#isReadOnly]);
    return element.dataset.state !== before;
  }
}
