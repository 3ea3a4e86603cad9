/** @typedef {{title: string, icon: import("../core/icons.js").IconName, group: string, hint?: string}} SmartAlbum */

/** @type {(title: string, icon: import("../core/icons.js").IconName) => SmartAlbum} */
const mediaType = (title, icon) => ({ title, icon, group: "Media types" });

/** @type {Map<string, SmartAlbum>} By the API's IDs. */
export const smartAlbums = new Map([
  ["library", { title: "Library", icon: "photo", group: "" }],
  ["favorites", { title: "Favourites", icon: "heart", group: "", hint: "Give a photo a heart, and it shows here." }],
  [
    "recently-added",
    { title: "Recently Added", icon: "clock", group: "", hint: "Nothing was added in the last 30 days." },
  ],
  ["videos", mediaType("Videos", "video")],
  ["selfies", mediaType("Selfies", "person")],
  ["live-photos", mediaType("Live Photos", "live")],
  ["portraits", mediaType("Portraits", "person")],
  ["long-exposures", mediaType("Long Exposures", "live")],
  ["panoramas", mediaType("Panoramas", "panorama")],
  ["time-lapses", mediaType("Time-lapses", "clock")],
  ["slow-motion", mediaType("Slow Motion", "play")],
  ["cinematic", mediaType("Cinematic", "video")],
  ["bursts", mediaType("Bursts", "burst")],
  ["screenshots", mediaType("Screenshots", "screen")],
  ["screen-recordings", mediaType("Screen Recordings", "screen")],
  ["animated", mediaType("Animated", "play")],
  ["raw", mediaType("RAW", "camera")],
  ["spatial", mediaType("Spatial", "panorama")],
  ["guessed-dates", { title: "Guessed Dates", icon: "guess", group: "Utilities" }],
  ["unable-to-upload", { title: "Unable to Upload", icon: "warning", group: "Utilities" }],
  ["hidden", { title: "Hidden", icon: "hide", group: "Put away", hint: "Photos that you hide show only here." }],
  [
    "recently-deleted",
    { title: "Recently Deleted", icon: "trash", group: "Put away", hint: "Deleted photos wait here for 30 days." },
  ],
]);
