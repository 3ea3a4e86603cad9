import { get, mediaURL, send } from "../core/api.js";
import { announceChange, coalesced } from "../core/changes.js";
import { fill, h, picture } from "../core/dom.js";
import { counted } from "../core/format.js";
import { icon } from "../core/icons.js";
import { inBatches } from "../core/listing.js";
import { ask, field, showError, toast } from "../core/overlays.js";
import { albumURL, go } from "../core/router.js";
import { askToUndo } from "./undo.js";

/** @typedef {import("../core/api.js").Album} Album */

/**
 * @param {{id: string}} album
 * @param {object} fields
 */
export function changeAlbum(album, fields) {
  return send("PATCH", `albums/${album.id}`, fields).then(announceChange, showError);
}

/**
 * @param {Album} album
 * @param {string[]} ids
 */
export async function addToAlbum(album, ids) {
  try {
    await inBatches(ids, (add) => send("PATCH", `albums/${album.id}`, { add }));
    toast(`Added ${counted(ids.length)} to ${album.title}`);
    return true;
  } catch (error) {
    showError(error);
    return false;
  } finally {
    announceChange();
  }
}

/**
 * @param {{title: string, confirm: string, value?: string}} options
 * @param {(title: string) => Promise<unknown>} save
 */
function askForTitle({ value, ...options }, save) {
  const input = h("input", { type: "text", required: true, maxlength: 255, dir: "auto", value });
  ask({ ...options, submit: () => save(input.value).then(announceChange) }, field("Name", input));
  input.select();
}

/**
 * @param {"album" | "folder"} kind
 * @param {string} [folder]
 */
export function createAlbum(kind, folder) {
  askForTitle({ title: `New ${kind}`, confirm: "Create" }, async (title) =>
    go(albumURL(await send("POST", "albums", { title, kind, folder }))),
  );
}

/**
 * @param {Album} album
 * @param {{index: number, count: number}} [place] Among its neighbours, where they are shown.
 * @returns {(import("../core/overlays.js").Action | false | undefined)[]}
 */
export function albumActions(album, place) {
  const rename = () =>
    askForTitle({ title: `Rename ${album.kind}`, confirm: "Rename", value: album.title }, (title) =>
      send("PATCH", `albums/${album.id}`, { title }),
    );
  const { index = 0, count = 0 } = place ?? {};
  return [
    { label: "Rename…", icon: "edit", run: rename },
    { label: "Move to folder…", icon: "folder", run: () => chooseFolder(album) },
    index > 0 && { label: "Move earlier", icon: "back", run: () => changeAlbum(album, { index: index - 1 }) },
    index < count - 1 && { label: "Move later", icon: "forward", run: () => changeAlbum(album, { index: index + 1 }) },
    { label: `Delete ${album.kind}…`, icon: "trash", danger: true, run: () => confirmDeletion(album) },
  ];
}

/**
 * The orders that an album's photos can be put in. They can be dragged on from there.
 * @param {Album} album
 * @returns {import("../core/overlays.js").Action[]}
 */
export function sortActions(album) {
  /** @type {(sort: string, words: string) => () => Promise<void>} */
  const sorting = (sort, words) => () =>
    send("PATCH", `albums/${album.id}`, { sort }).then(() => {
      announceChange();
      toast(`Sorted ${words}`, { undo: askToUndo });
    }, showError);
  return [
    { label: "Sort oldest first", icon: "sortUp", run: sorting("oldest", "with the oldest first") },
    { label: "Sort newest first", icon: "sortDown", run: sorting("newest", "with the newest first") },
    { label: "Sort by title", icon: "letter", run: sorting("title", "by title") },
  ];
}

/** @param {Album} album */
function confirmDeletion(album) {
  const submit = async () => {
    const parent = album.folder ? `/folders/${album.folder}` : "/albums";
    if (location.pathname === albumURL(album)) go(parent, { replace: true });
    await send("DELETE", `albums/${album.id}`);
    announceChange();
  };
  const text = album.kind === "folder" ? "The albums in it go too. Their photos stay" : "Its photos stay";
  ask(
    { title: `Delete “${album.title}”?`, confirm: "Delete", danger: true, submit },
    h("p", {}, `${text} in the library.`),
  );
}

/**
 * @param {Element} symbol
 * @param {string} title
 * @param {string} note
 * @param {() => unknown} onclick
 */
function choice(symbol, title, note, onclick) {
  const words = [h("span", { class: "name" }, title), h("span", { class: "count" }, note)];
  return h("button", { type: "button", onclick }, h("span", { class: "cover" }, symbol), ...words);
}

/**
 * Walks the folders, one level at a time.
 * @param {Album} album
 */
function chooseFolder(album) {
  /** @type {{id: string, title: string}[]} */
  let path = [{ id: "", title: "Albums" }];
  const [where, list] = [h("p", { role: "status" }), h("div", { class: "choices" })];
  const folder = () => path[path.length - 1].id;
  /** @type {(next: typeof path) => Promise<void>} */
  const enter = async (next) => {
    path = next;
    /** @type {Album[]} */
    let albums = [];
    for (let total = 1; albums.length < total; ) {
      const page = await get("albums", { folder: folder(), offset: albums.length, limit: 200 });
      [albums, total] = [albums.concat(page.albums), page.total];
    }
    const folders = albums.filter(({ kind, id }) => kind === "folder" && id !== album.id);
    where.textContent = `To ${path.map(({ title }) => title).join(" › ")}`;
    fill(
      list,
      path.length > 1 && choice(icon("back"), "Back", "", () => enter(path.slice(0, -1)).catch(showError)),
      ...folders.map((child) =>
        choice(icon("folder"), child.title, "", () => enter([...path, child]).catch(showError)),
      ),
    );
    list.querySelector("button")?.focus();
  };
  const submit = () => send("PATCH", `albums/${album.id}`, { folder: folder() }).then(announceChange);
  ask({ title: `Move “${album.title}”`, confirm: "Move here", submit }, where, list);
  enter(path).catch(showError);
}

/**
 * @param {string[]} ids
 * @param {() => void} didAdd
 */
export function chooseAlbum(ids, didAdd) {
  const input = h("input", {
    type: "search",
    placeholder: "Find or name an album",
    "aria-label": "Album",
    maxlength: 200,
  });
  const list = h("div", { class: "choices tall" });
  /** @type {(album: Album | Promise<Album>) => Promise<void>} */
  const add = async (album) => {
    dialog.close();
    if (await addToAlbum(await album, ids)) didAdd();
  };
  const search = async () => {
    const title = input.value.trim();
    /** @type {Album[]} */
    const albums = (await get("albums", { search: title, limit: 30 })).albums;
    // Enter takes the first.
    albums.sort((a, b) => Number(b.title === title) - Number(a.title === title));
    const create = () => (title ? add(send("POST", "albums", { title })).catch(showError) : input.focus());
    fill(
      list,
      ...albums.map((album) => {
        const symbol = album.cover ? picture(mediaURL(album.cover, "thumbnail")) : icon("album");
        return choice(symbol, album.title, album.count.toLocaleString(), () => add(album));
      }),
      title &&
        !albums.some((album) => album.title === title) &&
        choice(icon("plus"), `New album “${title}”`, "", create),
      !title && albums.length === 0 && h("p", {}, "Type a name to make your first album."),
    );
  };
  const dialog = ask({ title: `Add ${counted(ids.length)} to an album` }, input, list);
  input.oninput = coalesced(() => search().catch(showError));
  input.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (input.value.trim()) search().then(() => list.querySelector("button")?.click(), showError);
  };
  search().catch(showError);
}
