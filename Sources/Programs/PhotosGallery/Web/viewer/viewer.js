import { APIError, get, send } from "../core/api.js";
import { announceChange } from "../core/changes.js";
import { h, refill } from "../core/dom.js";
import { formatDay, formatTime, knownDateOf } from "../core/format.js";
import { icon, iconButton } from "../core/icons.js";
import { ask, showError, showMenu } from "../core/overlays.js";
import { go, urlWith } from "../core/router.js";
import { openEditor } from "../editor/editor.js";
import { assetActions, shareButton } from "../library/asset-actions.js";
import { InfoPanel } from "./info.js";
import { Slide } from "./slide.js";
import { Stage } from "./stage.js";
import { trimAction } from "./trimmer.js";

/** @typedef {import("../core/api.js").Asset} Asset */
/** @typedef {import("../core/overlays.js").Action} Action */
/** @typedef {import("../core/listing.js").Listing} Listing */

/** A held key must stay within the rate at which browsers let a page change its URL. */
const leastRepeatMilliseconds = 130;

/** One asset of a listing, over the whole window. */
export class Viewer {
  #listing;
  #subject;
  #playFrom;
  /** @type {Asset | undefined} */
  #asset;
  /** @type {number | undefined} Undefined for an asset that the URL names but the listing lacks. */
  index;
  /** @type {Map<string, Slide>} The asset and its neighbours. */
  #slides = new Map();
  #stage = new Stage({
    step: (by) => this.#step(by),
    dismiss: () => (this.#info.element.hidden ? this.close() : this.#toggleInfo()),
    lift: () => this.#info.element.hidden && this.#toggleInfo(),
    tap: () => this.#element.classList.toggle("bare"),
  });
  #info = new InfoPanel(() => this.#toggleInfo());
  #titles = h("div", { class: "titles", "aria-live": "polite" });
  #tools = h("div", { class: "tools" });
  #extras = h("div", { class: "extras" });
  #previous = iconButton("back", "Previous", () => this.#step(-1), { class: "icon-button step previous" });
  #next = iconButton("forward", "Next", () => this.#step(1), { class: "icon-button step next" });
  #element = h("div", { class: "viewer", role: "dialog", "aria-modal": "true", "aria-label": "Viewer", tabindex: -1 });
  #steppedAt = 0;
  #isEditing = false;

  /**
   * @param {Listing} listing
   * @param {import("../pages/subject.js").Subject} subject
   * @param {(index: number) => Promise<Asset | undefined>} playFrom Runs a slideshow, and gives its last asset.
   */
  constructor(listing, subject, playFrom) {
    this.#listing = listing;
    this.#subject = subject;
    this.#playFrom = playFrom;
    const bar = h(
      "header",
      { class: "bar" },
      iconButton("back", "Back", () => this.close()),
      this.#titles,
      this.#tools,
    );
    const scene = h("div", { class: "scene" }, this.#stage.element, bar, this.#extras, this.#previous, this.#next);
    this.#element.append(scene, this.#info.element);
    document.body.append(this.#element);
    document.getElementById("app")?.setAttribute("inert", "");
    this.#element.focus();
  }

  dispose() {
    for (const slide of this.#slides.values()) slide.dispose();
    this.#stage.dispose();
    this.#element.remove();
    document.getElementById("app")?.removeAttribute("inert");
  }

  close() {
    if (!this.#element.isConnected || this.#element.classList.contains("closing")) return;
    this.#element.classList.add("closing");
    if (history.state?.isOverPage) history.back();
    else go(urlWith({ photo: null }), { replace: true });
  }

  /** @param {string} id */
  async open(id) {
    const listing = this.#listing;
    try {
      const index = listing.indexOf(id) ?? (await listing.find(id));
      const asset = index === undefined ? await get(`assets/${encodeURIComponent(id)}`) : listing.at(index);
      if (!this.#element.isConnected || new URLSearchParams(location.search).get("photo") !== id) return;
      [this.index, this.#asset] = [index, asset];
      this.#draw();
      if (index === undefined || listing.has(index - 2, index + 3)) return;
      await listing.load(index - 2, index + 3);
      this.#draw();
    } catch (error) {
      if (error instanceof APIError && error.status === 410) return announceChange();
      showError(error);
      if (!this.#asset || this.index === undefined) this.close();
    }
  }

  /**
   * Loads what `adopt` will need.
   * @param {Listing} listing
   */
  async prepare(listing) {
    const index = (this.#asset && (await listing.find(this.#asset.id))) ?? this.index;
    if (index !== undefined) await listing.load(index - 2, index + 3);
  }

  /**
   * Stays with the asset, or if that has left the listing goes to the one that took its place.
   * @param {Listing} listing
   */
  async adopt(listing) {
    this.#listing = listing;
    const id = new URLSearchParams(location.search).get("photo");
    if (!id) return undefined;
    if (this.index === undefined || (await listing.find(id)) !== undefined) return this.open(id);
    const heir = listing.total > 0 && (await listing.peek(Math.min(this.index, listing.total - 1)));
    return heir ? this.#goTo(heir) : this.close();
  }

  /** @param {KeyboardEvent} event */
  handleKey(event) {
    const isOnControl = event.target instanceof Element && event.target.matches("button, a, video, audio");
    if (isOnControl && (event.key === " " || (event.target instanceof HTMLMediaElement && event.key !== "Escape")))
      return false;
    const { favorite, addToAlbum, trash, rotate, edit, crop } = this.#actions;
    /** @type {(by: number) => () => void} */
    const stepping = (by) => () => {
      if (event.repeat && event.timeStamp - this.#steppedAt < leastRepeatMilliseconds) return;
      this.#steppedAt = event.timeStamp;
      this.#step(by);
    };
    /** @type {(x: number, y: number) => () => void} */
    const panning = (x, y) => () => this.#stage.panBy(80 * x, 80 * y);
    const { isZoomed } = this.#stage;
    /** @type {Record<string, (() => unknown) | undefined>} */
    const commands = {
      ArrowLeft: isZoomed ? panning(1, 0) : stepping(-1),
      ArrowRight: isZoomed ? panning(-1, 0) : stepping(1),
      ArrowUp: panning(0, 1),
      ArrowDown: panning(0, -1),
      Escape: () => (isZoomed ? this.#stage.toggleZoom() : this.close()),
      " ": () => this.#slide?.togglePlaying(),
      "+": () => this.#stage.zoomBy(1.5),
      "=": () => this.#stage.zoomBy(1.5),
      "-": () => this.#stage.zoomBy(1 / 1.5),
      z: () => this.#stage.toggleZoom(),
      i: () => this.#toggleInfo(),
      s: this.#slideshowAction?.run,
      ...(event.repeat ? {} : { f: favorite?.run, a: addToAlbum?.run, r: rotate?.run, e: edit?.run, c: crop?.run }),
      ...(event.repeat ? {} : { Delete: trash?.run, Backspace: trash?.run }),
    };
    commands[event.key]?.();
    return commands[event.key] !== undefined;
  }

  get #slide() {
    return this.#asset && this.#slides.get(Slide.keyOf(this.#asset));
  }

  /** @param {number} by */
  #neighbour(by) {
    return this.index === undefined ? undefined : this.#listing.at(this.index + by);
  }

  /** @param {number} by */
  #step(by) {
    const asset = this.#neighbour(by);
    if (asset) this.#goTo(asset);
  }

  /** @param {Asset} asset */
  #goTo({ id }) {
    go(urlWith({ photo: id }), { replace: true, state: history.state });
  }

  /** @returns {Action | undefined} */
  get #slideshowAction() {
    const run = async () => {
      this.#slide?.pause();
      const last = await this.#playFrom(this.index ?? 0);
      if (last && this.#element.isConnected) this.#goTo(last);
    };
    return this.index === undefined ? undefined : { label: "Slideshow", icon: "play", run };
  }

  #toggleInfo() {
    const isOpen = this.#info.element.hidden;
    if (!isOpen && this.#info.element.contains(document.activeElement)) this.#element.focus();
    this.#info.element.hidden = !isOpen;
    this.#draw();
  }

  #draw() {
    const asset = this.#asset;
    if (!asset || !this.#element.isConnected) return;
    const before = this.#slides;
    this.#slides = new Map();
    const row = [this.#neighbour(-1), asset, this.#neighbour(1)].map((one) => {
      if (!one) return undefined;
      const key = Slide.keyOf(one);
      const slide = before.get(key) ?? new Slide(one);
      before.delete(key);
      this.#slides.set(key, slide);
      return slide;
    });
    for (const slide of before.values()) slide.dispose();
    this.#stage.show(row);
    [this.#previous.hidden, this.#next.hidden] = [!row[0], !row[2]];
    if (!this.#info.element.hidden) this.#info.show(asset);
    this.#drawControls(asset);
    if (document.activeElement === document.body || document.activeElement?.matches("[hidden]")) this.#element.focus();
  }

  /** @param {Asset} asset */
  #drawControls(asset) {
    const { flags, burst } = asset;
    const date = knownDateOf(asset);
    const isInfoOpen = !this.#info.element.hidden;
    document.title = `${asset.filename} – Photos`;
    // A button that is replaced between press and release loses the click.
    const state = JSON.stringify([asset, isInfoOpen]);
    if (this.#tools.dataset.state === state) return;
    this.#tools.dataset.state = state;

    const when = date && `${formatDay(date)}, ${formatTime(date)}${asset.dateGuessed ? " (guessed)" : ""}`;
    refill(this.#titles, h("h1", {}, asset.placeName ?? asset.filename), h("p", {}, when ?? "No date"));
    const { favorite, restore, rotate, edit, trim, trash, ...rest } = this.#actions;
    const others = [this.#slideshowAction, ...Object.values(rest)];
    /** @type {(action?: Action, more?: import("../core/dom.js").Attributes) => HTMLElement | undefined} */
    const button = (action, more) => action && iconButton(action.icon, action.label, action.run, more);
    refill(
      this.#tools,
      asset.mediaType === "image" &&
        iconButton("zoom", "Zoom", () => this.#stage.toggleZoom(), { class: "icon-button wide-only" }),
      shareButton([asset.id], [asset], this.#subject, () => {}),
      button(favorite, { class: `icon-button ${flags.includes("favorite") ? "filled" : ""}` }),
      ...[restore, rotate, edit, trim].map((action) => button(action)),
      iconButton("info", "Info", () => this.#toggleInfo(), { "aria-expanded": String(isInfoOpen) }),
      button(trash),
      others.some(Boolean) && iconButton("more", "More", (more) => showMenu(more, others)),
    );
    const playLive = {
      "data-key": "live",
      "aria-label": "Play the Live Photo",
      onclick: () => this.#slide?.togglePlaying(),
    };
    const burstURL = burst && !this.#subject.query.burst && `/bursts/${encodeURIComponent(burst)}`;
    refill(
      this.#extras,
      flags.includes("live") && h("button", { class: "pill", ...playLive }, icon("live"), "Live"),
      burstURL && h("a", { class: "pill", href: burstURL }, icon("burst"), "Show the burst"),
      asset.caption && !isInfoOpen && h("p", { class: "caption", dir: "auto" }, asset.caption),
    );
  }

  /** @returns {Record<string, Action | undefined>} */
  get #actions() {
    const asset = this.#asset;
    if (!asset) return {};
    const actions = assetActions([asset.id], [asset], this.#subject, () => {});
    if (!actions.favorite || asset.mediaType === "audio" || !asset.version) return actions;
    const text = "Every edit is discarded.";
    const submit = () => send("POST", `assets/${asset.id}/edit`, { revert: true }).then(announceChange);
    const revert = () =>
      ask({ title: "Revert to the original?", confirm: "Revert", danger: true, submit }, h("p", {}, text));
    return {
      ...actions,
      rotate: { label: "Rotate", icon: "rotate", run: () => this.#edit(asset, { rotate: 90 }) },
      rotateLeft: { label: "Rotate anticlockwise", icon: "rotateBack", run: () => this.#edit(asset, { rotate: -90 }) },
      edit: { label: "Edit", icon: "sliders", run: () => this.#openEditor(asset, "Adjust") },
      crop: { label: "Crop", icon: "crop", run: () => this.#openEditor(asset, "Crop") },
      trim: trimAction(this.#slide, (trim) => this.#edit(asset, { trim }), revert),
      revert: asset.flags.includes("edited")
        ? { label: "Revert to original…", icon: "restore", run: revert }
        : undefined,
    };
  }

  /**
   * @param {Asset} asset
   * @param {object} fields
   */
  #edit(asset, fields) {
    return this.#work("Saving…", () => this.#save(asset, fields));
  }

  /**
   * @param {Asset} asset
   * @param {import("../editor/editor.js").Tab} tab
   */
  #openEditor(asset, tab) {
    this.#slide?.pause();
    const isStillWanted = () => this.#element.isConnected && this.#asset?.id === asset.id;
    return this.#work("Opening…", () => openEditor(asset, tab, (fields) => this.#save(asset, fields), isStillWanted));
  }

  /**
   * @param {Asset} asset
   * @param {object} fields
   */
  async #save(asset, fields) {
    const edited = await send("POST", `assets/${asset.id}/edit`, fields);
    if (this.#asset?.id === asset.id) this.#asset = edited;
    this.#draw();
    announceChange();
  }

  /**
   * Does one piece of editing at a time, under a notice, once the asset's files have been downloaded.
   * @param {string} label
   * @param {() => Promise<void>} body
   */
  async #work(label, body) {
    const slide = this.#slide;
    if (this.#isEditing || !slide) return;
    this.#isEditing = true;
    try {
      if (!(await slide.download())) return;
      slide.notice.showWork(label);
      await body();
      slide.notice.hide();
    } catch (error) {
      slide.notice.hide();
      showError(error);
    } finally {
      this.#isEditing = false;
    }
  }
}
