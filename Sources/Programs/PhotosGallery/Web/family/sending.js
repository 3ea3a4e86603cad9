import { apiURL, get, mediaURL, send } from "../core/api.js";
import { h } from "../core/dom.js";
import { counted } from "../core/format.js";
import { inBatches } from "../core/listing.js";
import { ask, showError, toast } from "../core/overlays.js";
import { createLink } from "./links.js";
import { chooseSharedAlbum, createSharedAlbum } from "./shared-albums.js";

/** @typedef {import("../core/overlays.js").Action} Action */
/** @typedef {import("../core/api.js").Asset} Asset */

/** Browsers refuse to share more files at once. */
const mostSharedFiles = 10;
const endings = new Map([
  ["image/jpeg", ".jpg"],
  ["image/png", ".png"],
  ["video/quicktime", ".mov"],
  ["audio/mp4", ".m4a"],
]);

/**
 * Has the browser save what a URL answers with.
 * @param {string} url
 */
export function download(url) {
  h("a", { href: url, download: "" }).click();
}

/**
 * @param {() => Promise<import("../core/api.js").Parameters>} choice Gives the parameters that choose the assets.
 * @returns {Action[]}
 */
function downloadActions(choice) {
  /** @type {(format: string) => () => Promise<void>} */
  const zip = (format) => () => choice().then((what) => download(apiURL("archive", { ...what, format })), showError);
  return [
    { label: "Download originals", icon: "download", run: zip("originals") },
    { label: "Download as JPEG", icon: "download", run: zip("jpeg") },
  ];
}

/**
 * The ways to give an album to others.
 * @param {import("../core/api.js").Album} album
 * @param {import("./shared-albums.js").SharedAlbum} [shared] Set if accounts share it.
 * @returns {(Action | false)[]}
 */
export function albumSendingActions(album, shared) {
  const mayLink = !["people", "devices"].includes(album.group ?? "") && shared?.mine !== false;
  return [
    mayLink && { label: "Share by link…", icon: "link", run: () => createLink({ album, hasMembers: !!shared }) },
    !album.group && { label: "Share with family…", icon: "people", run: () => createSharedAlbum({ album }) },
    ...downloadActions(async () => ({ album: album.id })),
  ];
}

/**
 * The ways to give some assets to others.
 * @param {string[]} ids
 * @param {boolean} areOwn
 * @param {() => void} didAct
 * @returns {(Action | false)[]}
 */
export function assetSendingActions(ids, areOwn, didAct) {
  const prepare = async () => {
    /** @type {string[]} */
    const selections = [];
    await inBatches(ids, async (batch) => selections.push((await send("POST", "archive", { ids: batch })).selection));
    return { selection: selections.join(",") };
  };
  const addToShared = () => chooseSharedAlbum(ids, didAct).catch(showError);
  const toApp = () => sendToApp(ids).catch(showError);
  return [
    "canShare" in navigator && ids.length <= mostSharedFiles && { label: "Send to an app…", icon: "share", run: toApp },
    { label: "Share by link…", icon: "link", run: () => createLink({ ids }) },
    areOwn && { label: "Add to shared album…", icon: "people", run: addToShared },
    ...downloadActions(prepare),
  ];
}

/**
 * Opens the system's share sheet with a JPEG of each photo, which has no metadata, and each video without its place.
 * @param {string[]} ids
 */
async function sendToApp(ids) {
  toast(`Preparing ${counted(ids.length)}…`);
  const files = await Promise.all(ids.map(async (id) => fileToSend(await get(`assets/${id}`))));
  if (!navigator.canShare({ files })) throw new Error("This browser cannot send such files. Download them instead.");
  /** @type {(error: DOMException) => void} */
  const ignoreClosing = (error) => {
    if (error.name !== "AbortError") throw error;
  };
  const submit = () => navigator.share({ files }).catch(ignoreClosing);
  // The sheet opens only soon after a tap, so after a slow download it needs another.
  await submit().catch(() => ask({ title: "Ready to send", confirm: "Send", submit }));
}

/** @param {Asset} asset */
async function fileToSend(asset) {
  const isStill = asset.mediaType === "image";
  const url = isStill ? mediaURL(asset, "image", { size: 4096 }) : mediaURL(asset, "video", { placeless: 1 });
  const response = await fetch(url);
  if (!response.ok) throw new Error((await response.json()).error);
  const content = await response.blob();
  const name = asset.filename.replace(/\.[^.]*$/, "") + (endings.get(content.type) ?? ".mp4");
  return new File([content], name, { type: content.type });
}
