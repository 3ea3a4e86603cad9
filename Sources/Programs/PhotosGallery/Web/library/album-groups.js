/**
 * @typedef {object} AlbumGroup
 * @property {string} title
 * @property {import("../core/icons.js").IconName} icon
 * @property {string} hint Where its albums come from.
 * @property {boolean} [isApart] Whether its assets are read-only, and not in the library's timeline.
 */

const fromFolders = "come from folders that are imported with --synced.";

/** @type {Map<string, AlbumGroup>} The albums that cannot be changed, by the API's IDs. */
export const albumGroups = new Map([
  ["people", { title: "People", icon: "person", hint: "Named people come with an Apple library, a Takeout or XMP." }],
  ["shared", { title: "Shared", icon: "people", hint: "Make a shared album under Sharing.", isApart: true }],
  ["synced", { title: "Synced Albums", icon: "sync", hint: `Synced albums ${fromFolders}`, isApart: true }],
  ["events", { title: "Synced Events", icon: "calendar", hint: `Synced events ${fromFolders}`, isApart: true }],
  ["devices", { title: "From Devices", icon: "camera", hint: "These come from a camera's card or from a sync." }],
]);
