import { h, refill } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { recall, store } from "../core/storage.js";

/** A list in the sidebar, under a heading that folds it away. The browser remembers which are folded. */
export class SidebarSection {
  #list = h("ul");

  /**
   * @param {string} title
   * @param {HTMLElement} [tool] A button beside the heading.
   */
  constructor(title, tool) {
    const name = `folded ${title}`;
    const opener = h("button", { type: "button" }, title, icon("forward"));
    /** @type {(isFolded: boolean) => void} */
    const fold = (isFolded) => {
      this.#list.hidden = isFolded;
      opener.setAttribute("aria-expanded", String(!isFolded));
    };
    opener.onclick = () => {
      fold(!this.#list.hidden);
      store(name, this.#list.hidden ? "true" : null);
    };
    fold(recall(name) !== null);
    this.element = h("section", {}, h("div", { class: "group" }, h("h2", {}, opener), tool), this.#list);
  }

  /** @param {HTMLElement[]} rows With none, the section does not show. */
  show(rows) {
    this.element.hidden = rows.length === 0;
    refill(this.#list, ...rows);
  }
}
