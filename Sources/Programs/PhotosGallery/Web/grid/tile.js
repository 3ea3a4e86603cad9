import { hasPicture, mediaURL } from "../core/api.js";
import { fill, h, picture } from "../core/dom.js";
import { describe, formatDuration } from "../core/format.js";
import { icon } from "../core/icons.js";
import { urlWith } from "../core/router.js";

/** @typedef {import("../core/api.js").Asset} Asset */

/** A thumbnail has 240 pixels on its short side, and looks soft in a tile that is much larger. */
const largestThumbnailTile = 280;
const smallestTileWithBadges = 72;
/** Someone who scrolls past a picture should not start the work of making a sharper one. */
const dwellMilliseconds = 300;

/** @param {Asset} asset */
export function makeTile(asset) {
  const standIn = () =>
    h("span", { class: "stand-in" }, icon(asset.mediaType === "audio" ? "sound" : "photo"), asset.filename);
  const image = hasPicture(asset) ? picture(mediaURL(asset, "thumbnail")) : standIn();
  image.addEventListener("error", () => image.replaceWith(standIn()));
  const attributes = { class: "tile", href: urlWith({ photo: asset.id }), "data-id": asset.id };
  return h("a", attributes, image, h("span", { class: "badges" }), h("span", { class: "check" }, icon("check")));
}

/**
 * @param {HTMLElement} tile
 * @param {Asset} asset
 * @param {{isSelected: boolean, marksBursts: boolean}} options
 */
export function updateTile(tile, asset, { isSelected, marksBursts }) {
  tile.setAttribute("aria-selected", String(isSelected));
  const label = describe(asset);
  if (label === tile.getAttribute("aria-label")) return;
  tile.setAttribute("aria-label", label);
  fill(
    /** @type {Element} */ (tile.querySelector(".badges")),
    asset.flags.includes("favorite") && icon("heart"),
    asset.flags.includes("cloud") && icon("cloud"),
    asset.dateGuessed && icon("guess"),
    asset.flags.includes("live") && icon("live"),
    marksBursts && asset.burst && icon("burst"),
    asset.mediaType !== "image" && h("span", { class: "duration" }, formatDuration(asset.duration)),
  );
}

/**
 * A tile's width for a height of 1, if it is not cropped. One that has no picture is a square.
 * @param {Asset | undefined} asset
 */
export function shapeOfTile(asset) {
  if (!asset) return undefined;
  return asset.width > 0 && asset.height > 0 ? asset.width / asset.height : 1;
}

/**
 * Suits a tile to its size. A small one has fewer badges, and a large one gets a sharper picture once it has stayed.
 * @param {HTMLElement} tile
 * @param {Asset} asset
 * @param {{width: number, height: number}} size
 */
export function sizeTile(tile, asset, { width, height }) {
  tile.classList.toggle("small", Math.min(width, height) < smallestTileWithBadges);
  if (Math.min(width, height) <= largestThumbnailTile || tile.dataset.sharp || asset.flags.includes("cloud")) return;
  tile.dataset.sharp = "true";
  const sharpen = () =>
    tile.isConnected && tile.querySelector("img")?.after(picture(mediaURL(asset, "image", { size: 1024 })));
  setTimeout(sharpen, dwellMilliseconds);
}

/**
 * A picture that fills a card: the thumbnail, and a sharper one over it once the card has stayed in view.
 * @param {{id: string, version?: string}} asset
 * @param {boolean} sharpens
 */
export function makeCover(asset, sharpens) {
  const thumbnail = picture(mediaURL(asset, "thumbnail"));
  const sharpen = () => thumbnail.isConnected && thumbnail.after(picture(mediaURL(asset, "image", { size: 1024 })));
  if (sharpens) setTimeout(sharpen, dwellMilliseconds);
  return thumbnail;
}
