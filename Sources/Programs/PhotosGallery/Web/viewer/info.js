import { get, reasonOf, withKey } from "../core/api.js";
import { fill, h, refill } from "../core/dom.js";
import { dotted, formatDuration, formatLongDay, formatSize, formatTime, knownDateOf } from "../core/format.js";
import { icon, iconButton } from "../core/icons.js";
import { albumURL } from "../core/router.js";
import { loadFindings } from "../finding/findings.js";
import { changeTimeZone } from "../library/asset-actions.js";
import { formatOffset } from "../library/time-zone.js";
import { smallMap } from "../map/small-map.js";
import { Description } from "./description.js";
import { exposureStrip } from "./exposure.js";

/** @typedef {import("../core/api.js").Details} Details */
/** @typedef {import("../core/dom.js").Child} Child */

/** @type {Record<string, string>} */
const roles = { original: "original", edit: "edit", raw: "RAW", movie: "Live Photo's movie" };

/** An asset's description, its facts and its files. */
export class InfoPanel {
  #requests = 0;
  #description = new Description();
  #facts = h("div", { class: "facts" });
  element = h("aside", { class: "info", "aria-label": "Info", hidden: true });

  /** @param {() => void} close */
  constructor(close) {
    const header = h("header", {}, h("h2", {}, "Info"), iconButton("close", "Close the info", close));
    this.element.append(header, this.#description.element, this.#facts);
  }

  /** @param {import("../core/api.js").Asset} asset */
  async show(asset) {
    this.#description.show(asset);
    const number = ++this.#requests;
    try {
      const [details, { faces, text }] = await Promise.all([get(`assets/${asset.id}`), loadFindings(asset)]);
      if (number !== this.#requests) return;
      this.#description.showDetails(details);
      refill(this.#facts, faces, ...facts(details), text, downloads(details));
    } catch (error) {
      if (number === this.#requests) fill(this.#facts, h("p", { class: "problem" }, reasonOf(error)));
    }
  }
}

/**
 * @param {import("../core/icons.js").IconName} symbol
 * @param {Child} main
 * @param {Child[]} notes
 */
function fact(symbol, main, ...notes) {
  return (
    main &&
    h("div", { class: "fact" }, icon(symbol), h("div", {}, main, ...notes.map((note) => note && h("p", {}, note))))
  );
}

/**
 * The date, and what it was guessed from if the file does not state it.
 * @param {Details} details
 */
function dateFact(details) {
  const { creationDate: date, dateSource = "" } = details;
  if (!date) return fact("calendar", "No date");
  if (!knownDateOf(details)) return fact("guess", "No date", `The file was last changed on ${formatLongDay(date)}`);
  const zone = `${formatOffset(details.timeZoneOffset ?? 0)}${details.offsetSource === "library" ? " (assumed)" : ""}`;
  const isFixed = details.flags.includes("deleted") || details.flags.includes("readOnly");
  const zoneButton = { class: "zone", "data-key": "zone", title: "Change the time zone" };
  const onclick = () => changeTimeZone([details.id]);
  const time = h("span", {}, `${formatTime(date)} · `, isFixed ? zone : h("button", { ...zoneButton, onclick }, zone));
  const clue = { filename: "name", fileTime: "last change" }[dateSource];
  const guess = clue && `Guessed from the file's ${clue}`;
  return fact(guess ? "guess" : "calendar", formatLongDay(date), time, guess);
}

/** @param {Details} details */
function facts(details) {
  const {
    width,
    height,
    cameraMake = "",
    cameraModel = "",
    latitude,
    longitude = 0,
    files,
  } = details;
  const [original] = files;
  const megapixels = (width * height) / 1e6;
  const maker = cameraMake.split(" ")[0].toLowerCase();
  const camera = cameraModel.toLowerCase().startsWith(maker) ? cameraModel : `${cameraMake} ${cameraModel}`.trim();
  /** @type {(degrees: number, sides: string) => string} */
  const angle = (degrees, sides) => `${Math.abs(degrees).toFixed(4)}° ${sides[Number(degrees < 0)]}`;
  const coordinates = latitude !== undefined && `${angle(latitude, "NS")}, ${angle(longitude, "EW")}`;
  /** @type {(links: {title: string, href: string}[]) => Child} */
  const chips = (links) =>
    links.length > 0 && h("div", { class: "chips" }, ...links.map(({ title, href }) => h("a", { href }, title)));
  return [
    dateFact(details),
    fact(
      "file",
      details.filename,
      dotted(
        original && typeName(original),
        original?.size !== undefined && formatSize(original.size),
        details.flags.includes("edited") && "Edited",
      ),
      dotted(
        width > 0 && `${width} × ${height}`,
        details.mediaType === "image"
          ? megapixels >= 1 && `${Math.round(megapixels)} MP`
          : formatDuration(details.duration),
      ),
    ),
    fact("camera", camera || details.lensModel, camera && details.lensModel),
    details.exposure && exposureStrip(details.exposure),
    fact("pin", details.placeName ?? coordinates, details.placeName && coordinates),
    smallMap(details),
    fact(
      "album",
      chips(
        details.albums
          .filter(({ group }) => group !== "people")
          .map((album) => ({ title: album.title, href: albumURL(album) })),
      ),
    ),
    fact("cloud", files.some(({ location }) => location === "remote") && "The original is in the remote"),
    fact("warning", files.some(({ location }) => location === "missing") && "The original is missing"),
  ];
}

/**
 * Goes by the type that was found in the file, since its name may lie.
 * @param {{type: string, filename: string}} file
 */
function typeName({ type, filename }) {
  const special = { "com.apple.quicktime-movie": "QuickTime", "public.mpeg-4": "MP4", "org.webmproject.webp": "WebP" }[
    type
  ];
  const last = type.split(".").pop() ?? "";
  const extension = filename.includes(".") ? filename.split(".").pop()?.toUpperCase() : undefined;
  return (
    special ??
    (last.includes("raw") ? dotted("RAW", extension) : last.length <= 4 ? last.toUpperCase() : (extension ?? type))
  );
}

/** @param {Details} details */
function downloads({ files }) {
  const links = files
    .filter(({ location }) => location !== "missing")
    .map(({ role, url, size }) =>
      h(
        "a",
        { class: "button", href: withKey(url), download: true, "data-key": role },
        icon("download"),
        `Download the ${roles[role]}`,
        size !== undefined && h("span", { class: "count" }, formatSize(size)),
      ),
    );
  return h("div", { class: "downloads" }, ...links);
}
