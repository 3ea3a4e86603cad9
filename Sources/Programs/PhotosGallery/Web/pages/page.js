import { APIError, reasonOf } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { icon, iconButton } from "../core/icons.js";
import { showError } from "../core/overlays.js";
import { albumURL, remember } from "../core/router.js";
import { albumGroups } from "../library/album-groups.js";
import { toggleDrawer } from "../library/sidebar.js";

/** @typedef {import("../core/dom.js").Child} Child */

/** A title bar over a grid. Subclasses fill them in `load` and `reload`. */
export class Page {
  #title = h("h1", { dir: "auto" });
  #message = h("div", { class: "message", role: "status", hidden: true });
  #up = h("a", { class: "icon-button up", hidden: true }, icon("back"));
  #hasLoaded = false;
  /** Loads run one after another. */
  #work = Promise.resolve();
  #saving = 0;
  subtitle = h("p");
  tools = h("div", { class: "tools" });
  header = h("header", { class: "bar" });
  element = h("div", { class: "page" }, this.header, this.#message);
  isDisposed = false;
  /** @type {import("../grid/grid.js").Grid | undefined} */
  shownGrid;
  /** @type {string | undefined} The album that dropped files go to. */
  uploadAlbum;
  /** @type {{id: string, kind?: string} | undefined} The folder, group or smart album that this page lies in. */
  parent;

  constructor() {
    const menu = iconButton("menu", "Show the sidebar", () => toggleDrawer(true), { id: "drawer-button" });
    this.header.append(menu, this.#up, h("div", { class: "titles" }, this.#title, this.subtitle), this.tools);
  }

  /** @param {import("../grid/grid.js").Grid} grid */
  adopt(grid) {
    this.shownGrid = grid;
    this.element.append(grid.element);
    grid.list.addEventListener("scroll", () => {
      clearTimeout(this.#saving);
      this.#saving = setTimeout(() => this.rememberPosition(), 300);
    });
  }

  /** @param {URL} url */
  start(url) {
    const hasFocus = document.activeElement?.matches("input, nav :focus-visible");
    if (!hasFocus) this.shownGrid?.list.focus();
    return this.#enqueue(url);
  }

  /** Catches up with the library, and keeps the position. */
  refresh() {
    return this.#enqueue(new URL(location.href));
  }

  /** @param {URL} url */
  #enqueue(url) {
    this.#work = this.#work.then(async () => {
      if (this.isDisposed) return;
      try {
        await (this.#hasLoaded ? this.reload() : this.load(url));
        this.#hasLoaded = true;
      } catch (error) {
        if (!(error instanceof APIError)) reportError(error);
        else if (!this.isDisposed) this.#fail(error);
      }
    });
    return this.#work;
  }

  /** @param {APIError} error */
  #fail(error) {
    const isGone = error.status === 404;
    if (this.#hasLoaded && !isGone) return error.status === 0 ? undefined : showError(error);
    this.#hasLoaded = false;
    this.shownGrid?.show([]);
    this.setTitle(isGone ? "Not found" : "Photos");
    this.setParent(undefined);
    fill(this.subtitle);
    fill(this.tools);
    const home = h("a", { class: "button", href: "/" }, "Go to the library");
    if (isGone) return this.showMessage("album", "This is not in the library", "It may have been deleted.", home);
    return this.showMessage("warning", "This cannot be shown", reasonOf(error), home);
  }

  /**
   * @abstract
   * @param {URL} _url
   */
  async load(_url) {}

  /** @abstract */
  async reload() {}

  /**
   * Called when the URL changes but still means this page.
   * @param {URL} _url
   */
  async follow(_url) {}

  /**
   * @param {KeyboardEvent} _event
   * @returns {boolean} Whether the key meant anything.
   */
  handleKey(_event) {
    return false;
  }

  /** @returns {{index: number, offset: number, id?: string} | undefined} */
  get position() {
    return this.shownGrid?.anchor;
  }

  rememberPosition() {
    if (this.#hasLoaded) remember({ position: this.position ?? null });
  }

  dispose() {
    this.isDisposed = true;
    clearTimeout(this.#saving);
    this.shownGrid?.dispose();
  }

  /** @param {Page["parent"]} parent */
  setParent(parent) {
    this.parent = parent;
    this.#up.hidden = !parent;
    if (!parent) return;
    this.#up.href = albumURL(parent);
    const group = albumGroups.get(parent.id);
    this.#up.title = group ? `Up to ${group.title}` : parent.kind === "folder" ? "Up to the folder" : "All bursts";
    this.#up.setAttribute("aria-label", this.#up.title);
  }

  /** @param {string} title */
  setTitle(title) {
    if (this.isDisposed) return;
    this.#title.textContent = title;
    this.shownGrid?.list.setAttribute("aria-label", title);
    document.title = `${title} – Photos`;
  }

  /**
   * @param {import("../core/icons.js").IconName} symbol
   * @param {string} title
   * @param {string} text
   * @param {Child[]} more
   */
  showMessage(symbol, title, text, ...more) {
    const fresh = h("div", {}, icon(symbol), h("h2", {}, title), h("p", {}, text), ...more);
    if (!this.#message.hidden && this.#message.textContent === fresh.textContent) return;
    this.#message.replaceChildren(...fresh.childNodes);
    this.#message.hidden = false;
  }

  hideMessage() {
    this.#message.hidden = true;
  }
}
