import { h, refill } from "../core/dom.js";
import { icon, iconButton } from "../core/icons.js";
import { showMenu } from "../core/overlays.js";
import { Page } from "./page.js";

/** @typedef {import("../core/dom.js").Child} Child */
/** @typedef {import("../core/overlays.js").Action} Action */

/**
 * A page of short lists, such as links or devices. Subclasses fetch their records, and turn them into sections.
 * @template Records
 */
export class ListPage extends Page {
  #content = h("div", { class: "list-page" });
  #drawn = "";

  /** @param {string} title */
  constructor(title) {
    super();
    this.element.append(this.#content);
    this.setTitle(title);
  }

  /**
   * @abstract
   * @returns {Promise<Records>}
   */
  async fetchRecords() {
    throw new Error("a list page must say what it lists");
  }

  /**
   * @abstract
   * @param {Records} _records
   * @returns {Child[]}
   */
  sections(_records) {
    return [];
  }

  load() {
    return this.reload();
  }

  async reload() {
    const records = await this.fetchRecords();
    // A button that is replaced between press and release loses the click.
    if (JSON.stringify(records) === this.#drawn) return;
    this.#drawn = JSON.stringify(records);
    refill(this.#content, ...this.sections(records));
  }
}

/**
 * @param {string} title
 * @param {string} text
 * @param {HTMLElement[]} rows
 * @param {[string, () => unknown][]} buttons
 */
export function section(title, text, rows, ...buttons) {
  const controls = buttons.map(([name, onclick]) => h("button", { class: "button", "data-key": name, onclick }, name));
  return h(
    "section",
    {},
    h("h2", {}, title),
    h("p", { class: "note" }, text),
    rows.length > 0 && h("ul", {}, ...rows),
    controls.length > 0 && h("div", { class: "buttons" }, ...controls),
  );
}

/**
 * @param {{symbol: import("../core/icons.js").IconName, title: string, note: string, open?: () => unknown}} content
 * @param {(Action | false)[]} actions
 */
export function row({ symbol, title, note, open }, actions) {
  const words = h("span", { class: "words" }, h("b", { class: "name" }, title), h("small", {}, note));
  const body = h(open ? "button" : "div", { class: "body", onclick: open }, icon(symbol), words);
  const more = iconButton("more", `Options for ${title}`, (button) => showMenu(button, actions));
  return h("li", {}, body, actions.some(Boolean) && more);
}
