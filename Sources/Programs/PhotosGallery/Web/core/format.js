/** @typedef {import("./api.js").Asset} Asset */

/**
 * Dates are shown by the clock where they were taken, so the text is read and written as if it were UTC.
 * @param {Intl.DateTimeFormatOptions} options
 * @returns {(date: string | undefined) => string}
 */
function dateStyle(options) {
  const format = new Intl.DateTimeFormat(undefined, { ...options, timeZone: "UTC" });
  return (date) => {
    const time = date ? clockTime(date) : NaN;
    return Number.isNaN(time) ? "No date" : format.format(time);
  };
}

/** @param {string} date A year, or more of `2025-08-17T19:30:00`. */
export function clockTime(date) {
  return Date.parse(`${date.slice(0, 19)}${"0000-01-01T00:00:00".slice(date.length)}Z`);
}

export const formatDay = dateStyle({ weekday: "short", day: "numeric", month: "short", year: "numeric" });
export const formatShortDay = dateStyle({ day: "numeric", month: "short", year: "numeric" });
export const formatLongDay = dateStyle({ dateStyle: "full" });
export const formatWeekday = dateStyle({ weekday: "long" });
export const formatMonth = dateStyle({ month: "long", year: "numeric" });
export const formatShortMonthAndYear = dateStyle({ month: "short", year: "numeric" });
export const formatMonthName = dateStyle({ month: "long" });
export const formatShortMonth = dateStyle({ month: "short" });
export const formatTime = dateStyle({ timeStyle: "short" });

/**
 * The date under which the timeline files an asset. An undated one has only the time at which its file was copied.
 * @param {Asset} asset
 */
export function knownDateOf(asset) {
  return asset.undated ? undefined : asset.creationDate;
}

/** @param {number} seconds */
export function formatDuration(seconds) {
  const whole = seconds > 0 ? Math.max(1, Math.round(seconds)) : 0;
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const parts = hours ? [hours, minutes, whole % 60] : [minutes, whole % 60];
  return parts.map((part, place) => String(part).padStart(place ? 2 : 1, "0")).join(":");
}

/** @param {number} bytes */
export function formatSize(bytes) {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  const number = (bytes / 1000 ** power).toLocaleString(undefined, { maximumFractionDigits: power > 1 ? 1 : 0 });
  return `${number} ${["bytes", "kB", "MB", "GB", "TB"][power]}`;
}

/** @param {Asset | undefined} asset */
export function townOf(asset) {
  return asset?.placeName?.split(",")[0];
}

/** @param {number} count */
export function counted(count, noun = "item") {
  return `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {(string | false | undefined)[]} parts */
export function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}

/**
 * What a screen reader says.
 * @param {Asset} asset
 */
export function describe(asset) {
  const kind = asset.flags.includes("live") ? "Live Photo" : asset.burst ? "Burst" : "Photo";
  return [
    { video: "Video", audio: "Sound" }[asset.mediaType] ?? kind,
    asset.caption || asset.filename,
    asset.mediaType !== "image" && formatDuration(asset.duration),
    formatShortDay(knownDateOf(asset)),
    knownDateOf(asset) && asset.dateGuessed && "date guessed",
    asset.placeName,
    asset.flags.includes("favorite") && "favourite",
    asset.flags.includes("cloud") && "not downloaded",
  ]
    .filter(Boolean)
    .join(", ");
}
