import { get, send } from "../core/api.js";
import { announceChange } from "../core/changes.js";
import { h } from "../core/dom.js";
import { counted } from "../core/format.js";
import { icon } from "../core/icons.js";
import { inBatches } from "../core/listing.js";
import { ask, field, showError, toast } from "../core/overlays.js";
import { albumURL, go } from "../core/router.js";
import { confirmEnding, option } from "./controls.js";

/**
 * @typedef {object} SharedAlbum
 * @property {string} id
 * @property {string} title
 * @property {string} creator
 * @property {boolean} mine
 * @property {boolean} timeline
 * @property {string[]} members
 * @property {string} [album] Its album in this library.
 */

/** @returns {Promise<SharedAlbum[]>} */
export async function sharedAlbums() {
  return (await get("shared-albums")).albums;
}

/**
 * Asks for a shared album's title and members.
 * @param {{title: string, confirm: string, note: string}} words
 * @param {{title?: string, members?: string[]}} present Without a title, none is asked for.
 * @param {(fields: {title?: string, members: string[]}) => Promise<unknown>} save
 */
async function askForMembers({ note, ...words }, present, save) {
  /** @type {{owner: boolean, others: {name: string}[]}} */
  const { others } = await get("account");
  if (others.length === 0) {
    const add = h("a", { class: "button primary", href: "/account", onclick: () => dialog.close() }, "Add an account");
    const dialog = ask({ title: words.title }, h("p", {}, "Nobody else has an account in this gallery yet."), add);
    return;
  }
  const title = h("input", { type: "text", required: true, maxlength: 80, dir: "auto", value: present.title });
  const boxes = others.map(({ name }) =>
    h("input", { type: "checkbox", value: name, checked: present.members?.includes(name) }),
  );
  const submit = async () => {
    const members = boxes.filter((box) => box.checked).map((box) => box.value);
    if (members.length === 0 && !present.members) throw new Error("Choose at least one person.");
    await save({ title: present.title === undefined ? undefined : title.value, members });
    announceChange();
  };
  ask(
    { ...words, submit },
    h("p", { class: "note" }, note),
    present.title !== undefined && field("Title", title),
    h("fieldset", {}, h("legend", {}, "Share with"), ...boxes.map((box) => option(box, box.value))),
  );
}

const albumNote = "Members see these photos with their places, and can add their own.";
const timelineNote = "They see all your photos with their places, now and later, apart from hidden and deleted ones.";

/**
 * @param {SharedAlbum} shared
 * @param {string[]} ids
 */
function contribute(shared, ids) {
  return inBatches(ids, (add) => send("PATCH", `shared-albums/${shared.id}`, { add }));
}

/** @param {{album?: import("../core/api.js").Album, ids?: string[]}} start What it holds at first. */
export function createSharedAlbum({ album, ids = [] }) {
  const words = { title: "New shared album", confirm: "Share", note: albumNote };
  return askForMembers(words, { title: album?.title ?? "" }, async (fields) => {
    const shared = await send("POST", "shared-albums", { ...fields, album: album?.id });
    await contribute(shared, ids);
    go(albumURL({ id: shared.album }));
  }).catch(showError);
}

export function shareTimeline() {
  const words = { title: "Share your timeline", confirm: "Share", note: timelineNote };
  return askForMembers(words, {}, (fields) => send("POST", "shared-albums", { ...fields, timeline: true })).catch(
    showError,
  );
}

/**
 * @param {string[]} ids
 * @param {() => void} didAdd
 */
export async function chooseSharedAlbum(ids, didAdd) {
  const albums = (await sharedAlbums()).filter(({ timeline }) => !timeline);
  if (albums.length === 0) return createSharedAlbum({ ids });
  /** @type {(symbol: import("../core/icons.js").IconName, title: string, run: () => Promise<unknown>) => Element} */
  const choice = (symbol, title, run) => {
    const onclick = () => {
      dialog.close();
      run().catch(showError);
    };
    const name = h("span", { class: "name" }, title);
    return h("button", { type: "button", onclick }, h("span", { class: "cover" }, icon(symbol)), name);
  };
  const choices = albums.map((shared) =>
    choice("people", shared.title, async () => {
      await contribute(shared, ids).finally(announceChange);
      toast(`Added ${counted(ids.length)} to ${shared.title}`);
      didAdd();
    }),
  );
  const create = choice("plus", "New shared album", () => createSharedAlbum({ ids }));
  const list = h("div", { class: "choices" }, ...choices, create);
  const dialog = ask({ title: `Add ${counted(ids.length)} to a shared album` }, list);
  return undefined;
}

/**
 * @param {SharedAlbum} shared
 * @returns {(import("../core/overlays.js").Action | false)[]}
 */
export function sharedAlbumActions(shared) {
  const path = `shared-albums/${shared.id}`;
  const words = { title: "Title and members", confirm: "Save", note: shared.timeline ? timelineNote : albumNote };
  const edit = () => askForMembers(words, shared, (fields) => send("PATCH", path, fields)).catch(showError);
  const confirm = shared.mine ? "Stop sharing" : "Leave";
  const text = "Everyone keeps their own photos, and no longer sees those of the others here.";
  const end = () =>
    confirmEnding({ title: `${confirm} “${shared.title}”?`, confirm, text }, async () => {
      if (location.pathname === albumURL({ id: shared.album ?? "" })) go("/sharing", { replace: true });
      await send("DELETE", path).finally(announceChange);
    });
  return [
    shared.mine && { label: "Title and members…", icon: "people", run: edit },
    { label: `${confirm}…`, icon: "remove", danger: true, run: end },
  ];
}
