import { reasonOf } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { icon } from "../core/icons.js";

/** Says over a slide what it waits for, or why it cannot be shown. */
export class Notice {
  element = h("div", { class: "notice", role: "status", hidden: true });

  /**
   * @param {string} text
   * @param {number} [fraction]
   */
  showWork(text, fraction) {
    if (this.element.textContent !== text)
      fill(this.element, h("span", {}, text), h("progress", { "aria-label": text }));
    const progress = this.element.querySelector("progress");
    if (progress && fraction) progress.value = fraction;
    this.element.hidden = false;
  }

  /**
   * @param {unknown} error
   * @param {() => unknown} [retry]
   */
  showFailure(error, retry) {
    const button = retry && h("button", { class: "button", onclick: retry }, "Try again");
    fill(this.element, icon("warning"), h("span", {}, reasonOf(error)), button);
    this.element.hidden = false;
  }

  hide() {
    this.element.hidden = true;
    fill(this.element);
  }
}
