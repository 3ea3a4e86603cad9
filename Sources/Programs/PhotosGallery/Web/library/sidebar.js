import { APIError, get, mediaURL } from "../core/api.js";
import { announceChange } from "../core/changes.js";
import { h, picture, refill } from "../core/dom.js";
import { icon, iconButton } from "../core/icons.js";
import { showError, showMenu } from "../core/overlays.js";
import { albumURL } from "../core/router.js";
import { albumActions, createAlbum } from "./album-actions.js";
import { albumGroups } from "./album-groups.js";
import { backlogButton } from "./backlog.js";
import { makeAlbumDraggable } from "./dragging.js";
import { SearchBox, searchURL } from "./search-box.js";
import { showShortcuts } from "./shortcuts.js";
import { SidebarSection } from "./sidebar-section.js";
import { smartAlbums } from "./smart-albums.js";
import { askToUndo } from "./undo.js";

/** @typedef {import("../core/api.js").Album} Album */
/** @typedef {import("../core/api.js").AlbumPage} AlbumPage */

/** The rest of a folder is on its page. */
const mostRows = 40;

/**
 * On a narrow screen the sidebar slides over the page.
 * @param {boolean} isOpen
 */
export function toggleDrawer(isOpen) {
  if (document.body.classList.contains("drawer-open") === isOpen) return;
  document.body.classList.toggle("drawer-open", isOpen);
  document.querySelector("main")?.toggleAttribute("inert", isOpen);
  /** @type {HTMLElement | null} */ (document.querySelector(isOpen ? ".sidebar a" : "#drawer-button"))?.focus();
}

export class Sidebar {
  #search = new SearchBox(() => {
    toggleDrawer(false);
    /** @type {HTMLElement | null} */ (document.querySelector(".scroller"))?.focus();
  });
  #views = h("ul");
  #albums = new SidebarSection("Albums", newAlbumButton());
  #family = new SidebarSection("Family");
  #utilities = new SidebarSection("Utilities");
  #mediaTypes = new SidebarSection("Media types");
  #putAway = h("ul");
  /** @type {Set<string>} */
  #openFolders = new Set();
  /** @type {Map<string, AlbumPage>} By folder. The top level is the empty ID, and the smart albums are `smart`. */
  #children = new Map();
  /** @type {import("../core/api.js").GroupList["groups"]} */
  #groups = [];
  #drawn = "";
  element = h("nav", { class: "sidebar", "aria-label": "Library" });
  backdrop = h("div", { class: "backdrop", onclick: () => toggleDrawer(false) });

  constructor() {
    const undo = h("button", { class: "undo", onclick: askToUndo }, icon("restore"), "Undo the last change…");
    const keys = h("button", { class: "shortcuts", onclick: showShortcuts }, icon("keyboard"), "Keyboard shortcuts");
    const sections = [this.#albums, this.#family, this.#utilities].map(({ element }) => element);
    const scrolling = h("div", { class: "lists" }, this.#views, ...sections, undo, keys);
    // These have a place of their own, so that no number of albums can push them out of view.
    const pinned = h("div", { class: "lists pinned" }, this.#mediaTypes.element, this.#putAway);
    this.element.append(this.#search.element, scrolling, pinned, backlogButton());
    this.element.onclick = ({ target }) =>
      void (target instanceof Element && target.closest("a") && toggleDrawer(false));
    this.element.onkeydown = ({ key }) => void (key === "Escape" && toggleDrawer(false));
    matchMedia("(min-width: 860px)").onchange = () => toggleDrawer(false);
    this.#draw();
  }

  focusSearch() {
    if (getComputedStyle(this.element).visibility === "hidden") toggleDrawer(true);
    this.#search.input.focus();
    this.#search.input.select();
  }

  /**
   * Shows which view is open.
   * @param {URL} url
   */
  mark(url) {
    for (const link of this.element.querySelectorAll("a")) {
      const isHere = link.pathname === url.pathname && (!link.search || link.search === url.search);
      if (isHere && !link.matches(".rest")) link.setAttribute("aria-current", "page");
      else link.removeAttribute("aria-current");
    }
    const { input } = this.#search;
    if (document.activeElement !== input) input.value = url.searchParams.get("q") ?? "";
  }

  /**
   * Opens a folder and those above it.
   * @param {string} folder
   */
  async reveal(folder) {
    const before = this.#openFolders.size;
    for (let id = folder; id; id = (await get(`albums/${id}`)).folder) this.#openFolders.add(id);
    if (this.#openFolders.size > before) announceChange();
  }

  async refresh() {
    /** @type {Map<string, AlbumPage>} */
    const children = new Map();
    /** @type {(folder: string) => Promise<void>} */
    const load = async (folder) => {
      /** @type {AlbumPage} */
      const page = await get("albums", { folder, limit: mostRows });
      children.set(folder, page);
      for (const { id } of page.albums) if (this.#openFolders.has(id)) await load(id);
    };
    try {
      [{ groups: this.#groups }] = await Promise.all([get("groups"), load("smart"), load("")]);
    } catch (error) {
      // A folder that went meanwhile brings another refresh, and so does a server that comes back.
      if (!(error instanceof APIError && [0, 404].includes(error.status))) showError(error);
      return;
    }
    this.#children = children;
    this.#draw();
  }

  #draw() {
    const state = JSON.stringify([[...this.#children].sort(), this.#groups]);
    if (state === this.#drawn) return;
    this.#drawn = state;
    const counts = new Map(this.#children.get("smart")?.albums.map(({ id, count }) => [id, count]));
    /** @type {(group: string) => HTMLElement[]} */
    const rowsOf = (group) =>
      [...smartAlbums]
        .filter(([id, album]) => album.group === group && (group === "" || album.hint || counts.get(id)))
        .map(([id, album]) => h("li", {}, link(albumURL({ id }), icon(album.icon), album.title, counts.get(id))));
    const groupRows = this.#groups.filter(({ id }) => id !== "people").map(({ id, count }) => {
      const group = albumGroups.get(id);
      return group && h("li", {}, link(albumURL({ id, kind: "group" }), icon(group.icon), group.title, count));
    });
    const all = h("li", {}, link("/albums", icon("album"), "All albums"));
    const people = h("li", {}, link("/people", icon("person"), "People"));
    const analysis = h("li", {}, link("/analysis", icon("search"), "Search and Faces"));
    const duplicates = h("li", {}, link("/duplicates", icon("burst"), "Duplicates"));
    refill(this.#views, ...rowsOf(""), h("li", {}, onThisDayLink()), people, ...placeRows(), ...groupRows);
    this.#albums.show([all, ...this.#albumRows("")]);
    this.#family.show(familyLinks().map((one) => h("li", {}, one)));
    this.#utilities.show([duplicates, analysis, ...rowsOf("Utilities")]);
    this.#mediaTypes.show(rowsOf("Media types"));
    refill(this.#putAway, ...rowsOf("Put away"));
    this.mark(new URL(location.href));
  }

  /**
   * @param {string} folder
   * @returns {HTMLElement[]}
   */
  #albumRows(folder) {
    const { albums, total } = this.#children.get(folder) ?? { albums: [], total: 0 };
    const rows = albums.map((album, index) => {
      const isFolder = album.kind === "folder";
      const isOpen = this.#children.has(album.id);
      const cover = album.cover && !isFolder && picture(mediaURL(album.cover, "thumbnail"));
      const symbol = cover ? h("span", { class: "cover" }, cover) : icon(isFolder ? "folder" : "album");
      const row = link(albumURL(album), symbol, album.title, isFolder ? undefined : album.count);
      makeAlbumDraggable(row, album, { folder, index }, "y");
      row.oncontextmenu = (event) => {
        event.preventDefault();
        showMenu(row, albumActions(album, { index, count: total }));
      };
      const state = { "aria-expanded": String(isOpen), "data-key": `open ${album.id}` };
      const opener = isFolder && iconButton("forward", `Albums in ${album.title}`, () => this.#toggle(album.id), state);
      return h("li", {}, row, opener, isOpen && h("ul", {}, ...this.#albumRows(album.id)));
    });
    if (total > albums.length) {
      const href = folder ? `/folders/${folder}` : "/albums";
      rows.push(h("li", {}, h("a", { href, class: "rest" }, `${(total - albums.length).toLocaleString()} more`)));
    }
    return rows;
  }

  /** @param {string} folder */
  #toggle(folder) {
    if (!this.#openFolders.delete(folder)) this.#openFolders.add(folder);
    announceChange();
  }
}

function newAlbumButton() {
  return iconButton("plus", "New album or folder", (button) =>
    showMenu(button, [
      { label: "New album", icon: "album", run: () => createAlbum("album") },
      { label: "New folder", icon: "folder", run: () => createAlbum("folder") },
    ]),
  );
}

function placeRows() {
  return [link("/places", icon("pin"), "Places"), link("/trips", icon("trip"), "Trips")].map((row) => h("li", {}, row));
}

function familyLinks() {
  return [
    link("/sharing", icon("share"), "Sharing"),
    link("/devices", icon("phone"), "Backup"),
    link("/account", icon("person"), "Account"),
  ];
}

/** A link to the photos of today's date in every year. The search reads the names of months in English. */
function onThisDayLink() {
  const today = new Date().toLocaleDateString("en-GB", { day: "numeric", month: "long" });
  return link(searchURL(today), icon("calendar"), "On This Day");
}

/**
 * @param {string} href
 * @param {Element} symbol
 * @param {string} title
 * @param {number} [count]
 */
function link(href, symbol, title, count) {
  const number = count ? h("span", { class: "count" }, count.toLocaleString()) : undefined;
  return h("a", { href, "data-key": href, draggable: "false" }, symbol, h("span", { class: "name" }, title), number);
}
