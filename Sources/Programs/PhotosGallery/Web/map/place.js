import { get, mediaURL } from "../core/api.js";
import { h, picture } from "../core/dom.js";
import { icon } from "../core/icons.js";

// A `place` selects the assets of a cluster, a country, a town or a trip in a listing.

/** @typedef {{id: string, version?: string}} Cover */

/** @param {string} place */
export function placeURL(place) {
  return `/places/photos?${new URLSearchParams({ in: place })}`;
}

/**
 * The title for a page of a place's assets.
 * @param {string} place
 * @returns {Promise<string>}
 */
export async function titleOfPlace(place) {
  const [kind] = place.split(":");
  const value = place.slice(kind.length + 1);
  if (kind === "trip") return (await get(`trips/${encodeURIComponent(value)}`)).title;
  return kind === "area" ? "From the map" : value;
}

/** @param {Cover} cover */
export function coverOf(cover) {
  return h("span", { class: "cover" }, cover.version ? picture(mediaURL(cover, "thumbnail")) : icon("photo"));
}
