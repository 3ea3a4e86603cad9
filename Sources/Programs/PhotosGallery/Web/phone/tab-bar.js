import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";

/** @type {{title: string, symbol: import("../core/icons.js").IconName, href: string, paths: RegExp}[]} */
const tabs = [
  { title: "Library", symbol: "photo", href: "/", paths: /^\/$/ },
  { title: "Albums", symbol: "album", href: "/albums", paths: /^\/(albums|folders|groups)/ },
  { title: "Sharing", symbol: "people", href: "/sharing", paths: /^\/sharing/ },
  { title: "Backup", symbol: "phone", href: "/devices", paths: /^\/devices/ },
];

/** The main views within reach of a thumb. It shows only on a narrow screen. */
export class TabBar {
  #links = tabs.map(({ title, symbol, href }) => h("a", { href, draggable: "false" }, icon(symbol), title));
  #search = h("button", { type: "button" }, icon("search"), "Search");
  element = h("nav", { class: "tab-bar", "aria-label": "Views" }, ...this.#links, this.#search);

  /** @param {() => void} startSearch */
  constructor(startSearch) {
    this.#search.onclick = startSearch;
  }

  /**
   * Shows which view is open.
   * @param {URL} url
   */
  mark({ pathname }) {
    const link = this.#links[tabs.findIndex(({ paths }) => paths.test(pathname))];
    const current = pathname === "/search" ? this.#search : link;
    for (const tab of this.element.children) {
      if (tab === current) tab.setAttribute("aria-current", "page");
      else tab.removeAttribute("aria-current");
    }
  }
}
