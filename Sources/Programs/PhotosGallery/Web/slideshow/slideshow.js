import { APIError } from "../core/api.js";
import { announceChange } from "../core/changes.js";
import { h, hasModifier, isTyping } from "../core/dom.js";
import { present, showError, toast } from "../core/overlays.js";
import { Controls } from "./controls.js";
import { FullScreen } from "./full-screen.js";
import { Screen } from "./screen.js";

/** @typedef {import("./playlist.js").Entry} Entry */

const swipeDistance = 60;

/** Shows a playlist by itself, over everything else. A video plays to its end. */
export class Slideshow {
  #playlist;
  /** @type {Entry | undefined} */
  #entry;
  #isPlaying = true;
  #timer = 0;
  /** Counts the moves, so that a slow one does not arrive after a later one. */
  #moves = 0;
  #screen = new Screen();
  /** @type {Controls} */
  #controls = new Controls({
    step: (direction) => this.#step(direction),
    togglePlaying: () => this.#togglePlaying(),
    toggleFullScreen: () => this.#fullScreen.toggle(),
    didChangeSpeed: () => this.#schedule(),
    close: () => this.#dialog.close(),
  });
  // A dialog cannot take the full screen itself, so all is in an element within it.
  #element = h("div", { class: "show", tabindex: -1 }, this.#screen.element, this.#controls.element);
  #dialog = h("dialog", { class: "slideshow", "aria-label": "Slideshow" }, this.#element);
  /** @type {FullScreen} */
  #fullScreen = new FullScreen(this.#element, {
    didChange: () => this.#drawButtons(),
    didEscape: () => this.#dialog.close(),
  });

  /** @param {import("./playlist.js").Playlist} playlist */
  constructor(playlist) {
    this.#playlist = playlist;
    this.#dialog.onkeydown = (event) => this.#handleKey(event);
    this.#followPointer();
    this.#followVideos();
  }

  /**
   * Settles when the slideshow has ended, with the asset that it showed last.
   * @param {number} position Where in the playlist it starts.
   * @returns {Promise<import("../core/api.js").Asset | undefined>}
   */
  async run(position) {
    present(this.#dialog);
    this.#element.focus();
    this.#fullScreen.toggle();
    this.#fullScreen.keepAwake(true);
    this.#drawButtons();
    this.#controls.wake();
    this.#moveTo(this.#playlist.from(position, 1));
    await new Promise((resolve) => this.#dialog.addEventListener("close", resolve));
    this.#moves += 1;
    clearTimeout(this.#timer);
    this.#screen.dispose();
    this.#fullScreen.keepAwake(false);
    return this.#entry?.asset;
  }

  /** @param {number} direction */
  #step(direction) {
    if (this.#entry) this.#moveTo(this.#playlist.beside(this.#entry, direction));
  }

  /** @param {Promise<Entry | undefined>} finding */
  async #moveTo(finding) {
    const move = ++this.#moves;
    clearTimeout(this.#timer);
    try {
      const entry = await finding;
      if (move !== this.#moves) return;
      if (entry) {
        await this.#show(entry, move);
      } else {
        this.#dialog.close();
        toast("There are no photos or videos to show");
      }
    } catch (error) {
      if (move === this.#moves) this.#recover(error);
    }
  }

  /**
   * @param {Entry} entry
   * @param {number} move
   */
  async #show(entry, move) {
    this.#entry = entry;
    this.#controls.describe(entry, this.#playlist.count);
    await this.#screen.show(entry.asset);
    if (move !== this.#moves) return;
    this.#schedule();
    const next = await this.#playlist.beside(entry, 1);
    if (next && move === this.#moves) this.#screen.prepare(next.asset);
  }

  /**
   * A slideshow runs with nobody at hand, so it outlasts a restart of the server or an expired listing.
   * @param {unknown} error
   */
  #recover(error) {
    if (this.#entry && error instanceof APIError && [0, 410].includes(error.status)) {
      announceChange();
      this.#schedule();
    } else {
      this.#dialog.close();
      showError(error);
    }
  }

  #schedule() {
    clearTimeout(this.#timer);
    if (!this.#isPlaying) return;
    const advance = () => (this.#screen.isBusy ? this.#schedule() : this.#step(1));
    this.#timer = setTimeout(advance, this.#controls.slideMilliseconds);
  }

  #togglePlaying() {
    this.#isPlaying = !this.#isPlaying;
    const { player } = this.#screen;
    if (this.#isPlaying) player?.play().catch(() => {});
    else player?.pause();
    this.#fullScreen.keepAwake(this.#isPlaying);
    this.#drawButtons();
    this.#schedule();
  }

  #drawButtons() {
    this.#element.classList.toggle("paused", !this.#isPlaying);
    this.#controls.drawButtons(this.#isPlaying, this.#fullScreen);
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    // The key that closes the dialog must not go on to close what lies below.
    event.stopPropagation();
    this.#controls.wake();
    const isOnButton = event.target instanceof HTMLButtonElement;
    if (hasModifier(event) || isTyping(event) || (isOnButton && event.key === " ")) return;
    /** @type {Record<string, (() => void) | undefined>} */
    const commands = {
      ArrowLeft: () => this.#step(-1),
      ArrowRight: () => this.#step(1),
      " ": () => this.#togglePlaying(),
      f: () => this.#fullScreen.toggle(),
    };
    if (commands[event.key]) event.preventDefault();
    commands[event.key]?.();
  }

  #followPointer() {
    this.#element.onpointermove = () => this.#controls.wake();
    this.#element.onclick = () => this.#controls.wake();
    let startX = 0;
    this.#screen.element.onpointerdown = ({ clientX }) => (startX = clientX);
    this.#screen.element.onpointerup = ({ clientX }) => {
      if (Math.abs(clientX - startX) > swipeDistance) this.#step(Math.sign(startX - clientX));
    };
  }

  /** The events of a video do not rise, so they are caught on their way down. */
  #followVideos() {
    /** @type {(name: string, listener: (player: HTMLVideoElement) => unknown) => void} */
    const on = (name, listener) => {
      /** @type {(event: Event) => void} */
      const hear = ({ target }) => {
        const { player } = this.#screen;
        if (player && target === player) listener(player);
      };
      this.#screen.element.addEventListener(name, hear, { capture: true });
    };
    on("loadstart", (player) => (player.controls = false));
    on("play", (player) => this.#isPlaying || player.pause());
    on("ended", () => this.#isPlaying && this.#step(1));
  }
}
