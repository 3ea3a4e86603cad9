import { APIError, apiURL, get, hasPicture, mediaURL, reasonOf, send } from "../core/api.js";
import { coalesced, onChange } from "../core/changes.js";
import { fill, h, picture } from "../core/dom.js";
import { counted, describe, dotted, formatDuration, formatShortDay, knownDateOf } from "../core/format.js";
import { icon } from "../core/icons.js";
import { field, showError, showMenu } from "../core/overlays.js";
import { download } from "../family/sending.js";
import { makeCover } from "../grid/tile.js";
import { acceptDroppedFiles, chooseFiles } from "../library/upload.js";
import { GuestViewer } from "./guest-viewer.js";

/** @typedef {import("../core/api.js").Asset} Asset */
/** @typedef {{locked: boolean, originals?: boolean, expires?: string, uploadRoom?: number}} LinkSummary */

const pageSize = 500;

/** The one album that a link shows: its cover, and then its photos in rows that keep their shapes. */
class GuestPage {
  /** @type {Asset[]} */
  #assets = [];
  #link;
  #cover = h("div", { class: "hero-picture" });
  #title = h("h1", { dir: "auto" });
  #subtitle = h("p");
  #buttons = h("div", { class: "buttons" });
  #photos = h("div", { class: "mosaic" });
  /** Thumbnails are asked for only as they come near the view. */
  #nearness;
  element = h("div", { id: "app", class: "guest" });

  /** @param {LinkSummary} link */
  constructor(link) {
    this.#link = link;
    const words = h("div", { class: "hero-words" }, this.#title, this.#subtitle, this.#buttons);
    const end = link.expires && new Date(link.expires).toLocaleDateString(undefined, { dateStyle: "long" });
    this.element.append(h("header", { class: "hero" }, this.#cover, words), this.#photos);
    if (end) this.element.append(h("footer", { class: "note" }, `This link works until ${end}.`));
    const options = { root: this.element, rootMargin: "100% 0px" };
    this.#nearness = new IntersectionObserver((entries) => this.#reveal(entries), options);
  }

  async load() {
    const [album] = (await get("albums")).albums;
    document.title = this.#title.textContent = album.title;
    const coverKey = JSON.stringify(album.cover ?? null);
    if (this.#cover.dataset.key !== coverKey) fill(this.#cover, album.cover && makeCover(album.cover, true));
    this.#cover.dataset.key = coverKey;
    /** @type {Asset[]} */
    const assets = [];
    for (let total = 1; assets.length < total; ) {
      const page = await get("assets", { offset: assets.length, limit: pageSize });
      total = page.total;
      assets.push(...page.assets);
      this.#show(assets, total);
    }
  }

  /**
   * @param {Asset[]} assets Those that have come so far.
   * @param {number} total
   */
  #show(assets, total) {
    const same = this.#assets.findIndex((asset, index) => asset.id !== assets[index]?.id);
    const kept = same < 0 ? this.#assets.length : same;
    while (this.#photos.childElementCount > kept) this.#photos.lastElementChild?.remove();
    this.#assets = [...assets];
    for (let index = kept; index < assets.length; index++) this.#photos.append(this.#makeTile(assets[index], index));

    const days = assets.flatMap((asset) => knownDateOf(asset)?.slice(0, "2025-08-17".length) ?? []).sort();
    const ends = new Set(days.length > 0 ? [days[0], days[days.length - 1]] : []);
    this.#subtitle.textContent = dotted([...ends].map(formatShortDay).join(" – "), counted(total));
    /** @type {(symbol: import("../core/icons.js").IconName, name: string, run: (event: any) => unknown) => Element} */
    const button = (symbol, name, onclick) => h("button", { class: "button", onclick }, icon(symbol), name);
    fill(
      this.#buttons,
      total > 0 && button("play", "Slideshow", () => new GuestViewer(this.#assets, 0).startSlideshow()),
      total > 0 && button("download", "Download", (event) => this.#download(event.currentTarget)),
      this.#link.uploadRoom !== undefined && button("upload", "Add photos", () => chooseFiles()),
    );
  }

  /**
   * @param {Asset} asset
   * @param {number} index
   */
  #makeTile(asset, index) {
    const badges = h(
      "span",
      { class: "badges" },
      asset.flags.includes("live") && icon("live"),
      asset.mediaType !== "image" && h("span", { class: "duration" }, formatDuration(asset.duration)),
    );
    const onclick = () => new GuestViewer(this.#assets, index);
    const tile = h("button", { class: "tile", "aria-label": describe(asset), "data-index": index, onclick }, badges);
    const aspect = asset.width > 0 && asset.height > 0 ? asset.width / asset.height : 1;
    tile.style.setProperty("--aspect", String(Math.min(2.5, Math.max(0.5, aspect))));
    this.#nearness.observe(tile);
    return tile;
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #reveal(entries) {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      this.#nearness.unobserve(target);
      const asset = this.#assets[Number(target.getAttribute("data-index"))];
      if (asset && hasPicture(asset)) target.prepend(picture(mediaURL(asset, "thumbnail")));
      else target.prepend(h("span", { class: "stand-in" }, icon("sound"), asset?.filename));
    }
  }

  /** @param {HTMLElement} button */
  #download(button) {
    /** @type {(format: string) => () => void} */
    const zip = (format) => () => download(apiURL("archive", { format }));
    if (!this.#link.originals) return zip("jpeg")();
    return showMenu(button, [
      { label: "Originals", icon: "download", run: zip("originals") },
      { label: "As JPEG", icon: "download", run: zip("jpeg") },
    ]);
  }
}

/**
 * Fills the window with a message or a form.
 * @param {string} title
 * @param {Element} content
 */
function showEntrance(title, content) {
  const logo = h("img", { class: "loaded", src: "/static/icon.svg", alt: "" });
  document.querySelector("#app")?.remove();
  document.body.append(h("div", { id: "app", class: "entrance" }, logo, h("h1", {}, title), content));
}

function askForPassword() {
  const password = h("input", { type: "password", required: true, autocomplete: "off" });
  const problem = h("p", { class: "problem", role: "alert" });
  const form = h("form", {}, field("Password", password), problem, h("button", { class: "button primary" }, "Open"));
  form.onsubmit = (event) => {
    event.preventDefault();
    send("POST", "link/unlock", { password: password.value }).then(start, (error) => {
      problem.textContent = reasonOf(error);
    });
  };
  showEntrance("These photos need a password", form);
  password.focus();
}

async function start() {
  try {
    /** @type {LinkSummary} */
    const link = await get("link");
    if (link.locked) return askForPassword();
    const page = new GuestPage(link);
    document.querySelector("#app")?.remove();
    document.body.append(page.element);
    await page.load();
    onChange(coalesced(() => page.load().catch(showError)));
    if (link.uploadRoom !== undefined) acceptDroppedFiles(() => undefined, "this album");
  } catch (error) {
    const hasEnded = error instanceof APIError && [401, 404].includes(error.status);
    const text = hasEnded ? "The link may have ended, or this browser may refuse cookies." : reasonOf(error);
    showEntrance("These photos cannot be shown", h("p", {}, text));
  }
  return undefined;
}

start();
