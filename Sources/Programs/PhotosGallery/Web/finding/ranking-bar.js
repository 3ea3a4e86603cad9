import { fill, h } from "../core/dom.js";
import { urlWith } from "../core/router.js";
import { AnalysisWatch } from "./analysis.js";

/** How many matches a search for similar photos starts with, and how many more each request for more brings. */
export const matchesPerStep = 60;

/** The row above the results of a search by content: their order, the way to more, and what was not searched. */
export class RankingBar {
  #links = h("div", { class: "ranking" });
  #analysis = new AnalysisWatch("content", () => {});
  #isWatching = false;
  element = h("div", {}, this.#links, this.#analysis.element);

  /**
   * @param {import("../core/listing.js").Listing} listing
   * @param {import("../core/api.js").Query} query
   */
  show({ isRanked, notice, total }, { order, best }) {
    if ((isRanked || notice !== undefined) && !this.#isWatching) {
      this.#isWatching = true;
      this.#analysis.start();
    }
    // The analysis's own line says when the model is missing, and has the way to get it.
    const problem = notice && !notice.includes("is not installed") && h("p", { class: "problem" }, notice);
    if (!isRanked) return fill(this.#links, problem);
    const orders = Object.entries({ relevance: "Best first", date: "By date" }).map(([value, title]) => {
      const href = urlWith({ order: value, view: null, date: null });
      return h("a", { href, "aria-current": value === order && "page" }, title);
    });
    const mayHaveMore = total >= Number(best ?? 0);
    const moreURL = urlWith({ best: String(total + matchesPerStep) });
    const more = h("a", { class: "button", href: moreURL }, "Show weaker matches");
    const orderSwitch = h("nav", { class: "order-switch", "aria-label": "Order" }, ...orders);
    return fill(this.#links, orderSwitch, mayHaveMore && more);
  }

  dispose() {
    this.#analysis.stop();
  }
}
