import { get } from "../core/api.js";
import { clamp, discard, fill, h, hasModifier, picture } from "../core/dom.js";
import { counted, dotted } from "../core/format.js";
import { icon, iconButton } from "../core/icons.js";
import { Filmstrip, frameURL } from "./filmstrip.js";
import { KeptFrames } from "./kept-frames.js";
import { Notice } from "./notice.js";
import { Player } from "./player.js";

/** @typedef {import("../core/api.js").Asset} Asset */
/** @typedef {import("./filmstrip.js").Side} Side */
/** @typedef {{save: (startAndEnd: number[]) => unknown, revert?: () => unknown}} Actions */

const sides = /** @type {const} */ (["start", "end"]);
const framesInLargeStep = 10;
/** A handle must rest this long before its frame is fetched from the server. */
const restMilliseconds = 150;

/**
 * The action that opens the trimmer over a slide, once its video has been downloaded. A photo has none.
 * @param {import("./slide.js").Slide | undefined} slide
 * @param {Actions["save"]} save
 * @param {() => unknown} revert
 * @returns {import("../core/overlays.js").Action | undefined}
 */
export function trimAction(slide, save, revert) {
  if (slide?.asset.mediaType !== "video") return undefined;
  const { asset } = slide;
  const run = async () => {
    slide.pause();
    if (!(await slide.download()) || document.querySelector(".trimmer")) return;
    // The slide's player may have started meanwhile.
    slide.pause();
    await new Trimmer(asset, { save, revert: asset.flags.includes("edited") ? revert : undefined }).open();
  };
  return { label: "Trim", icon: "trim", run };
}

/** Chooses the first and the last frame of a video to keep. */
class Trimmer {
  #asset;
  #actions;
  #player;
  #filmstrip;
  /** @type {KeptFrames | undefined} Undefined until the server has listed the frames. */
  #frames;
  /** @type {Side} The edge that the keys and the buttons move. */
  #side = "start";
  #notice = new Notice();
  #still = h("div", { class: "trimmer-still" });
  #stillTimer = 0;
  #summary = h("p", { role: "status" });
  #playButton = iconButton("play", "Play the kept part", () => this.#togglePlaying());
  #saveButton = h("button", { class: "button primary", disabled: true, onclick: () => this.#save() }, "Save");
  #edgeButtons = { start: this.#makeEdgeButton("start"), end: this.#makeEdgeButton("end") };
  #controls = h("div", { class: "trimmer-controls", inert: true });
  #dialog = h("dialog", { class: "trimmer", "aria-label": "Trim" });

  /**
   * @param {Asset} asset
   * @param {Actions} actions
   */
  constructor(asset, actions) {
    this.#asset = asset;
    this.#actions = actions;
    this.#player = new Player(asset, this.#notice, { preload: "auto" });
    this.#filmstrip = new Filmstrip(asset, {
      choose: (side) => this.#choose(side),
      drag: (side, time) => this.#moveEdge(side, this.#frames?.frameAt(time) ?? 0),
      scrub: (time) => this.#scrub(time),
    });
    const revert = () => {
      this.#dialog.close();
      actions.revert?.();
    };
    const header = h(
      "header",
      {},
      h("button", { class: "button", onclick: () => this.#dialog.close() }, "Cancel"),
      h("div", { class: "trimmer-titles" }, h("h2", {}, "Trim"), this.#summary),
      actions.revert && h("button", { class: "button", onclick: revert }, "Revert"),
      this.#saveButton,
    );
    const buttons = h(
      "div",
      { class: "trimmer-buttons" },
      this.#edgeButtons.start,
      iconButton("back", "One frame earlier", () => this.#step(-1)),
      this.#playButton,
      iconButton("forward", "One frame later", () => this.#step(1)),
      this.#edgeButtons.end,
    );
    this.#controls.append(this.#filmstrip.element, buttons);
    const screen = h("div", { class: "trimmer-screen" }, this.#player.element, this.#still, this.#notice.element);
    this.#dialog.append(header, screen, this.#controls);
    this.#dialog.onkeydown = (event) => this.#handleKey(event);
    this.#dialog.onclose = () => this.#dispose();
    this.#player.element.onplay = () => this.#followPlayer();
    this.#player.element.onpause = () => this.#drawPlayButton();
  }

  async open() {
    document.body.append(this.#dialog);
    this.#dialog.showModal();
    addEventListener("popstate", () => this.#dialog.close(), { once: true });
    this.#player.start({ paused: true }).catch((error) => this.#notice.showFailure(error));
    try {
      const { times, duration } = await get(`assets/${this.#asset.id}/frames`);
      if (times.length === 0) throw new Error(`${this.#asset.filename} has no frames`);
      this.#frames = new KeptFrames(times, duration);
    } catch (error) {
      this.#notice.showFailure(error);
      return;
    }
    this.#controls.removeAttribute("inert");
    this.#draw();
    this.#filmstrip.handles.start.focus();
    await this.#filmstrip.loadPictures();
  }

  #dispose() {
    clearTimeout(this.#stillTimer);
    this.#player.dispose();
    discard(this.#dialog);
  }

  #save() {
    const frames = this.#frames;
    if (!frames || frames.count === frames.total) return;
    this.#dialog.close();
    this.#actions.save([frames.startTime, frames.endTime]);
  }

  /** @param {Side} side */
  #makeEdgeButton(side) {
    return h("button", { class: "trimmer-edge", "data-side": side, onclick: () => this.#choose(side) });
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    const isOnButton = event.target instanceof HTMLButtonElement;
    const by = event.shiftKey ? framesInLargeStep : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const commands = {
      ArrowLeft: () => this.#step(-by),
      ArrowRight: () => this.#step(by),
      Home: () => this.#step(-Infinity),
      End: () => this.#step(Infinity),
      i: () => this.#setEdgeAtPlayer("start"),
      o: () => this.#setEdgeAtPlayer("end"),
      ...(isOnButton ? {} : { " ": () => this.#togglePlaying(), Enter: () => this.#save() }),
    };
    const command = commands[event.key];
    if (!command || hasModifier(event)) return;
    event.preventDefault();
    command();
  }

  /** @param {Side} side */
  #choose(side) {
    this.#moveEdge(side, this.#frames?.edges[side] ?? 0);
  }

  /** @param {number} by */
  #step(by) {
    this.#moveEdge(this.#side, (this.#frames?.edges[this.#side] ?? 0) + by);
  }

  /** @param {Side} side */
  #setEdgeAtPlayer(side) {
    this.#moveEdge(side, this.#frames?.frameAt(this.#player.element.currentTime) ?? 0);
  }

  /**
   * @param {Side} side
   * @param {number} frame
   */
  #moveEdge(side, frame) {
    if (!this.#frames) return;
    this.#side = side;
    this.#frames.moveEdge(side, frame);
    this.#showFrame(this.#frames.edges[side]);
    this.#draw();
  }

  /** @param {number} time */
  #scrub(time) {
    if (!this.#frames) return;
    const { start, end } = this.#frames.edges;
    this.#showFrame(clamp(this.#frames.frameAt(time), start, end));
  }

  /** @param {number} frame */
  #showFrame(frame) {
    const time = this.#frames?.timeWithin(frame) ?? 0;
    this.#player.element.pause();
    this.#player.element.currentTime = time;
    this.#filmstrip.showPosition(time);
    this.#clearStill();
    // A conversion has a steady rate, and may show a neighbour of the frame. So the frame itself is laid over it.
    this.#stillTimer = setTimeout(() => {
      const side = Math.min(1920, Math.ceil(Math.max(innerWidth, innerHeight) * devicePixelRatio));
      if (!this.#player.isOriginal) this.#still.append(picture(frameURL(this.#asset, time, side)));
    }, restMilliseconds);
  }

  #clearStill() {
    clearTimeout(this.#stillTimer);
    for (const image of this.#still.querySelectorAll("img")) image.removeAttribute("src");
    fill(this.#still);
  }

  #togglePlaying() {
    const frames = this.#frames;
    const { element } = this.#player;
    if (!frames) return;
    if (element.paused && frames.frameAt(element.currentTime) >= frames.edges.end) {
      element.currentTime = frames.timeWithin(frames.edges.start);
    }
    this.#clearStill();
    this.#player.toggle();
  }

  /** Moves the playhead, and stops on the last frame that is kept. The player's own events are too rare for that. */
  #followPlayer() {
    const { element } = this.#player;
    const follow = () => {
      const frames = this.#frames;
      if (!frames || !element.isConnected) return;
      this.#filmstrip.showPosition(element.currentTime);
      if (element.currentTime >= frames.endTime) this.#showFrame(frames.edges.end);
      else if (!element.paused) requestAnimationFrame(follow);
    };
    this.#drawPlayButton();
    follow();
  }

  #drawPlayButton() {
    const { paused } = this.#player.element;
    this.#playButton.title = paused ? "Play the kept part" : "Pause";
    this.#playButton.setAttribute("aria-label", this.#playButton.title);
    fill(this.#playButton, icon(paused ? "play" : "pause"));
  }

  #draw() {
    const frames = this.#frames;
    if (!frames) return;
    this.#filmstrip.showKept(frames.startTime, frames.endTime);
    this.#summary.textContent = dotted(formatMoment(frames.endTime - frames.startTime), counted(frames.count, "frame"));
    this.#saveButton.disabled = frames.count === frames.total;
    for (const side of sides) {
      const moment = formatMoment(side === "start" ? frames.startTime : frames.endTime);
      const number = frames.edges[side] + 1;
      const handle = this.#filmstrip.handles[side];
      handle.setAttribute("aria-valuemin", "1");
      handle.setAttribute("aria-valuemax", String(frames.total));
      handle.setAttribute("aria-valuenow", String(number));
      handle.setAttribute("aria-valuetext", `Frame ${number}, ${moment}`);
      handle.classList.toggle("chosen", side === this.#side);
      this.#edgeButtons[side].setAttribute("aria-pressed", String(side === this.#side));
      fill(this.#edgeButtons[side], h("span", {}, side === "start" ? "Start" : "End"), moment);
    }
  }
}

/**
 * Writes a time to the hundredth of a second, as in 1:05.30.
 * @param {number} seconds
 */
function formatMoment(seconds) {
  const hundredths = Math.round(seconds * 100);
  const minutes = Math.floor(hundredths / 6000);
  return `${minutes}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, "0")}`;
}
