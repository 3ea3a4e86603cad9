import { finishJob, hasPicture, mediaURL } from "../core/api.js";
import { announceChange } from "../core/changes.js";
import { discard, h, pause, picture } from "../core/dom.js";
import { describe } from "../core/format.js";
import { icon } from "../core/icons.js";
import { Notice } from "./notice.js";
import { Player } from "./player.js";

/** @typedef {import("../core/api.js").Asset} Asset */

/** Few sizes are asked for, so that the caches of the browser and the library hit. */
const sizes = [1024, 2048, 4096, 8192];
/** Someone who flicks past a photo should not start its download. */
const dwellMilliseconds = 400;
const downloadingText = "Downloading the original…";

/** An asset in the viewer: its thumbnail at once, sharper pictures over that, and on top whatever moves. */
export class Slide {
  /** @param {Asset} asset */
  static keyOf({ id, version }) {
    return `${id} ${version}`;
  }

  #isInCloud;
  #size = 0;
  #sharpening = Promise.resolve();
  /** Ends when the slide is left. */
  #visit = new AbortController();
  /** @type {Promise<boolean> | undefined} */
  #downloading;
  /** Whether something waits for the download. A video that plays meanwhile does not. */
  #isAwaitingDownload = false;
  /** @type {Player | undefined} */
  #player;
  notice = new Notice();
  #pictures = h("div", { class: "pictures", role: "img" });
  frame = h("div", { class: "frame" }, this.#pictures);
  element = h("div", { class: "slide" }, this.frame, this.notice.element);

  /** @param {Asset} asset */
  constructor(asset) {
    this.asset = asset;
    this.#isInCloud = asset.flags.includes("cloud");
    this.#pictures.setAttribute("aria-label", describe(asset));
    const symbol = asset.mediaType === "audio" ? "sound" : "photo";
    this.#pictures.append(hasPicture(asset) ? picture(mediaURL(asset, "thumbnail")) : icon(symbol));
  }

  get canZoom() {
    return this.asset.mediaType === "image";
  }

  /** The zoom at which a pixel of the picture is one of the screen. */
  get fullScale() {
    return this.asset.width / (this.frame.offsetWidth * devicePixelRatio);
  }

  /**
   * @param {number} roomWidth
   * @param {number} roomHeight
   */
  fit(roomWidth, roomHeight) {
    const [width, height] = [this.asset.width || 480, this.asset.height || 360];
    // A small picture is enlarged only a little, but a video needs room for its controls.
    const scale = Math.min(roomWidth / width, roomHeight / height, this.asset.mediaType === "video" ? Infinity : 2);
    Object.assign(this.frame.style, {
      width: `${Math.round(width * scale)}px`,
      height: `${Math.round(height * scale)}px`,
    });
  }

  /** Loads a picture that is sharp at some zoom, and settles when it shows. */
  sharpen(zoom = 1) {
    const { asset, frame } = this;
    const longest = Math.max(asset.width, asset.height) || Infinity;
    const needed = Math.min(longest, Math.max(frame.offsetWidth, frame.offsetHeight) * zoom * devicePixelRatio);
    const size = sizes.find((side) => side >= needed) ?? sizes[sizes.length - 1];
    if (size <= this.#size || this.#isInCloud || !hasPicture(asset) || !frame.isConnected) return this.#sharpening;
    const isAnimated =
      asset.flags.includes("animated") &&
      !asset.flags.includes("edited") &&
      /\.(gif|webp|a?png)$/i.test(asset.filename);
    this.#size = isAnimated ? Infinity : size;
    const url = isAnimated ? mediaURL(asset, "file") : mediaURL(asset, "image", { size });
    const image = this.#pictures.appendChild(picture(url));
    image.dataset.size = String(size);
    this.#sharpening = image.decode().then(
      () => {
        // What lies below would show through a transparent picture.
        while (image.previousElementSibling) discard(image.previousElementSibling);
      },
      () => (image.matches(".failed") && image.isConnected ? this.#explainFailure(image) : undefined),
    );
    return this.#sharpening;
  }

  async enter() {
    const { signal } = (this.#visit = new AbortController());
    if (!this.asset.version) return this.notice.showFailure(`${this.asset.filename} has no file`);
    if (this.#isInCloud) await pause(dwellMilliseconds);
    if (signal.aborted) return undefined;
    if (this.asset.mediaType !== "image") return this.#player ? undefined : this.togglePlaying();
    return this.#isInCloud ? this.download() : undefined;
  }

  leave() {
    this.#visit.abort();
    this.#downloading = undefined;
    this.#isAwaitingDownload = false;
    this.#removePlayer();
    if (this.notice.element.querySelector("progress")) this.notice.hide();
  }

  dispose() {
    this.leave();
    discard(this.element);
  }

  /** Fetches what is only in the remote, and says whether all is here now. */
  download() {
    this.#isAwaitingDownload = true;
    if (this.#isInCloud) this.notice.showWork(downloadingText);
    return this.#joinDownload();
  }

  async togglePlaying() {
    const { asset } = this;
    const { signal } = this.#visit;
    const isLive = asset.flags.includes("live");
    if (this.#player) return isLive ? this.#removePlayer() : this.#player.toggle();
    if (asset.mediaType === "image" && !(isLive && (await this.download()))) return undefined;
    if (signal.aborted || this.#player) return undefined;

    const player = new Player(asset, this.notice, { controls: !isLive });
    this.#player = player;
    this.frame.append(player.element);
    if (isLive) player.element.onended = () => this.#removePlayer();
    // The download goes on while the video is paused, too.
    if (this.#isInCloud) this.#joinDownload();
    try {
      await player.start({ download: this.#isInCloud ? () => this.download() : undefined });
      if (player === this.#player) this.#removePlayer();
    } catch (error) {
      if (player !== this.#player) return undefined;
      this.#removePlayer();
      this.notice.showFailure(error, () => {
        this.notice.hide();
        this.togglePlaying();
      });
    }
    return undefined;
  }

  pause() {
    this.#player?.pause();
  }

  #joinDownload() {
    const { signal } = this.#visit;
    /** @type {(fraction: number) => unknown} */
    const onProgress = (fraction) => this.#isAwaitingDownload && this.notice.showWork(downloadingText, fraction);
    /** @type {(show: () => void) => void} */
    const end = (show) => {
      if (this.#isAwaitingDownload) show();
      this.#downloading = undefined;
      this.#isAwaitingDownload = false;
    };
    this.#downloading ??= finishJob(`assets/${this.asset.id}/download`, onProgress, signal).then(
      () => {
        if (signal.aborted) return false;
        end(() => this.notice.hide());
        if (this.#isInCloud) announceChange();
        this.#isInCloud = false;
        this.sharpen();
        return true;
      },
      (error) => {
        if (!signal.aborted) end(() => this.notice.showFailure(error, () => this.enter()));
        return false;
      },
    );
    return this.#downloading;
  }

  #removePlayer() {
    this.#player?.dispose();
    this.#player = undefined;
  }

  /**
   * An image element does not tell why it failed, so the question is asked again.
   * @param {HTMLImageElement} image
   */
  async #explainFailure(image) {
    const response = await fetch(image.src).catch(() => undefined);
    const answer = (await response?.json().catch(() => undefined)) ?? {};
    image.remove();
    if (response?.status === 409) {
      // The original was evicted after the asset was listed.
      [this.#isInCloud, this.#size] = [true, 0];
      if (this.element.dataset.place === "present" && !this.#player) this.download();
      return;
    }
    this.notice.showFailure(answer.error ?? `${this.asset.filename} cannot be shown`, () => {
      this.#size = 0;
      this.notice.hide();
      this.download();
    });
  }
}
