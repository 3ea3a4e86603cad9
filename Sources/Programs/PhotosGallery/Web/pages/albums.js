import { get, mediaURL } from "../core/api.js";
import { h, picture, refill } from "../core/dom.js";
import { counted } from "../core/format.js";
import { icon, iconButton } from "../core/icons.js";
import { showError, showMenu } from "../core/overlays.js";
import { albumURL } from "../core/router.js";
import { Grid } from "../grid/grid.js";
import { albumActions, createAlbum, changeAlbum } from "../library/album-actions.js";
import { albumGroups } from "../library/album-groups.js";
import { makeAlbumDraggable } from "../library/dragging.js";
import { Page } from "./page.js";

/** @typedef {import("../core/api.js").Album} Album */

const pageSize = 50;

/** The albums and folders in a folder or at the top level, or the albums of a group. */
export class AlbumsPage extends Page {
  #folderID;
  #groupID;
  /** @type {Map<number, Album[] | undefined>} A page that is on its way is undefined. */
  #pages = new Map();
  #grid = new Grid({
    metrics: (width) => {
      const sides = width < 600 ? { left: 14, right: 14, gap: 14 } : { left: 24, right: 24, gap: 20 };
      return { columns: Math.max(2, Math.round(width / 220)), ...sides, heading: 12, caption: 44 };
    },
    key: (index) => this.#at(index) && JSON.stringify([index, this.#at(index)]),
    cell: (index) => this.#makeCard(index),
    didShow: (first, end) => this.#loadPages(first, end),
  });

  /** @param {{folder?: string, group?: string}} place With neither, the top level. */
  constructor({ folder = "", group }) {
    super();
    this.#folderID = folder;
    this.#groupID = group;
    this.adopt(this.#grid);
  }

  load() {
    const { position } = history.state ?? {};
    return this.#fetch(() => position);
  }

  reload() {
    return this.#fetch(() => this.#grid.anchor);
  }

  /** @param {KeyboardEvent} event */
  handleKey(event) {
    const [index, step] = [this.#grid.cursor, { "[": -1, "]": 1 }[event.key]];
    const album = this.#at(index);
    if (!album || album.group || !step || index + step < 0 || index + step >= this.#grid.layout.count) return false;
    changeAlbum(album, { index: index + step });
    this.#grid.moveCursor(index + step);
    return true;
  }

  /** @param {() => import("../grid/grid.js").Anchor | undefined} anchor */
  async #fetch(anchor) {
    /** @type {Album | undefined} */
    const folder = this.#folderID ? await get(`albums/${this.#folderID}`) : undefined;
    const numbers = [...new Set(this.#grid.visible.map((index) => Math.floor(index / pageSize)))];
    const pages = await Promise.all(numbers.map((number) => this.#request(number)));
    const { total } = pages[0];
    this.#pages = new Map(numbers.map((number, place) => [number, pages[place].albums]));
    this.#grid.show([{ count: total }], anchor());
    this.subtitle.textContent = counted(total);
    if (total > 0) this.hideMessage();
    if (this.#groupID === undefined) this.#describeFolder(folder, total);
    else this.#describeGroup(albumGroups.get(this.#groupID), total);
  }

  /**
   * @param {import("../library/album-groups.js").AlbumGroup | undefined} group
   * @param {number} total
   */
  #describeGroup(group, total) {
    this.setTitle(group?.title ?? "Albums");
    if (group && total === 0) this.showMessage(group.icon, "Nothing here", group.hint);
  }

  /**
   * @param {Album | undefined} folder
   * @param {number} total
   */
  #describeFolder(folder, total) {
    this.setTitle(folder?.title ?? "Albums");
    this.setParent(folder?.folder ? { id: folder.folder, kind: "folder" } : undefined);

    const create = (kind = /** @type {"album" | "folder"} */ ("album")) => createAlbum(kind, this.#folderID);
    refill(
      this.tools,
      iconButton("folder", "New folder", () => create("folder")),
      iconButton("plus", "New album", () => create()),
      folder && iconButton("more", "Folder options", (button) => showMenu(button, albumActions(folder))),
    );
    const button = h("button", { class: "button primary", onclick: () => create() }, icon("plus"), "New album");
    if (total === 0)
      this.showMessage(
        "album",
        "No albums yet",
        "An album keeps photos together, in the order that you choose.",
        button,
      );
  }

  /**
   * @param {number} number
   * @returns {Promise<import("../core/api.js").AlbumPage>}
   */
  #request(number) {
    return get("albums", { folder: this.#folderID, group: this.#groupID, offset: number * pageSize, limit: pageSize });
  }

  /** @param {number} index */
  #at(index) {
    return this.#pages.get(Math.floor(index / pageSize))?.[index % pageSize];
  }

  /**
   * @param {number} first
   * @param {number} end
   */
  #loadPages(first, end) {
    const pages = this.#pages;
    for (let number = Math.floor(first / pageSize); number * pageSize < end; number++) {
      if (pages.has(number)) continue;
      pages.set(number, undefined);
      this.#request(number).then(({ albums }) => {
        pages.set(number, albums);
        this.#grid.redraw();
      }, showError);
    }
  }

  /** @param {number} index */
  #makeCard(index) {
    const album = /** @type {Album} */ (this.#at(index));
    const isFolder = album.kind === "folder";
    const place = () => ({ index, count: this.#grid.layout.count });
    const options = iconButton("more", `Options for ${album.title}`, (button) =>
      showMenu(button, albumActions(album, place())),
    );
    options.tabIndex = -1;
    options.addEventListener("click", (event) => event.preventDefault());
    const size = h("span", { class: "count" }, isFolder && icon("folder"), counted(album.count));
    const label = `${album.title}, ${album.kind}, ${counted(album.count)}`;
    const attributes = { class: "album-card", href: albumURL(album), "aria-label": label };
    const title = h("b", { dir: "auto" }, album.title);
    const card = h("a", attributes, makeAlbumCover(album), title, size, !album.group && options);
    if (album.group) card.draggable = false;
    else makeAlbumDraggable(card, album, { folder: this.#folderID, index }, "x");
    return card;
  }
}

/**
 * An album's cover, or for a folder a mosaic of four, whose places stay blank if it has too few albums.
 * @param {Album} album
 */
function makeAlbumCover({ kind, cover, mosaic = [] }) {
  /** @type {(asset?: {id: string, version: string}) => HTMLElement | undefined} */
  const thumbnail = (asset) => asset && picture(mediaURL(asset, "thumbnail"));
  if (mosaic.length === 0) {
    return h("span", { class: "cover" }, icon(kind === "folder" ? "folder" : "album"), thumbnail(cover));
  }
  const pieces = Array.from({ length: 4 }, (_, place) => h("span", {}, thumbnail(mosaic[place])));
  return h("span", { class: "cover mosaic" }, ...pieces);
}
