import { APIError, finishJob, mediaURL } from "../core/api.js";
import { h } from "../core/dom.js";
import { isGuest } from "../core/key.js";
import { feed, findStream, nextEvent } from "./stream.js";

/** @typedef {import("../core/api.js").Asset} Asset */

/** A video that starts sooner than this shows no notice. */
const patienceMilliseconds = 700;

/** Plays an asset's own movie, or a conversion of it if the browser fails at the start or later. */
export class Player {
  #asset;
  #notice;
  #life = new AbortController();
  #startsPaused = false;
  /** Whether the element shows the movie's own frames, and not those of a conversion. */
  isOriginal = true;

  /**
   * @param {Asset} asset
   * @param {import("./notice.js").Notice} notice
   * @param {import("../core/dom.js").Attributes} attributes
   */
  constructor(asset, notice, attributes = {}) {
    this.#asset = asset;
    this.#notice = notice;
    const tag = asset.mediaType === "audio" ? "audio" : "video";
    this.element = h(tag, { playsinline: true, "aria-label": asset.filename, ...attributes });
  }

  get isReady() {
    return this.element.classList.contains("ready");
  }

  /**
   * Settles when the player is disposed of, and rejects if the movie cannot be played.
   * @param {{paused?: boolean, download?: () => Promise<boolean>}} options `download` is given for a movie that is only
   * in the remote. It waits for the whole file, and says whether that has come.
   */
  async start({ paused = false, download } = {}) {
    const asset = this.#asset;
    const { signal } = this.#life;
    this.#startsPaused = paused;
    const isEdited = asset.flags.includes("edited");
    // A guest's copy comes only once the whole file has been downloaded or, after a trim, encoded again.
    const wouldBeLate = isGuest && (download || isEdited);
    // Firefox plays the frames that a trim has hidden, and gives no sign of it until the end.
    const mayShowCutFrames = "mozHasAudio" in this.element && isEdited;
    const ownURL = mediaURL(asset, "video", { progressive: download && "true" });
    if (!wouldBeLate && !mayShowCutFrames) await this.#playFile(ownURL);
    if (signal.aborted) return;
    try {
      await this.#playStream();
    } catch (error) {
      const status = error instanceof APIError ? error.status : 0;
      if (signal.aborted) return;
      if (status === 409 && download) {
        if ((await download()) && !signal.aborted) await this.start({ paused: this.#startsPaused });
        return;
      }
      // A movie that does not state its length cannot be cut into segments.
      if (status !== 422 || this.isReady) throw error;
      await this.#playWholeCopy();
    }
    if (signal.aborted) return;
    throw new Error(`This browser cannot play ${asset.filename}. You can download it from the info panel.`);
  }

  toggle() {
    // If the browser forbids playing unasked, the controls are there.
    if (this.element.paused) this.element.play().catch(() => {});
    else this.element.pause();
  }

  /** It also keeps a video that is still loading from starting. */
  pause() {
    this.#startsPaused = true;
    this.element.pause();
  }

  dispose() {
    this.#life.abort();
    // Without its source, it lets go of its connection.
    this.element.removeAttribute("src");
    this.element.load();
    this.element.remove();
  }

  /** @param {string} url */
  #playFile(url) {
    return this.#playUntilFailure(async () => {
      this.element.src = url;
    });
  }

  async #playStream() {
    this.isOriginal = false;
    const announce = () => this.#life.signal.aborted || this.isReady || this.#notice.showWork("Preparing the video…");
    const timer = setTimeout(announce, patienceMilliseconds);
    try {
      const stream = await findStream(this.#asset);
      await this.#playUntilFailure((signal) => feed(this.element, stream, signal));
    } finally {
      clearTimeout(timer);
    }
  }

  async #playWholeCopy() {
    /** @type {(fraction: number) => void} */
    const onProgress = (fraction) => this.#notice.showWork("Converting for this browser…", fraction);
    await finishJob(`assets/${this.#asset.id}/h264`, onProgress, this.#life.signal);
    await this.#playFile(mediaURL(this.#asset, "h264"));
  }

  /**
   * Plays a source from where the last one stopped. Settles when the browser fails at it.
   * @param {(signal: AbortSignal) => Promise<void>} attach Gives the element its source, and rejects if that fails.
   */
  async #playUntilFailure(attach) {
    if (this.#life.signal.aborted) return;
    const attempt = new AbortController();
    const { signal } = attempt;
    const time = this.element.currentTime;
    this.#life.signal.addEventListener("abort", () => attempt.abort(), { signal });
    try {
      const feeding = attach(signal);
      const watching = this.#watch(time, signal);
      await Promise.race([watching, feeding.then(() => watching)]);
    } finally {
      attempt.abort();
    }
  }

  /**
   * @param {number} time
   * @param {AbortSignal} signal
   */
  async #watch(time, signal) {
    const { element } = this;
    await nextEvent(element, ["loadedmetadata", "error"], signal);
    // With a codec that it lacks, a browser may play only the sound and report no error.
    const lacksPicture = this.isOriginal && element instanceof HTMLVideoElement && element.videoWidth === 0;
    if (signal.aborted || element.error || lacksPicture) return;
    this.#notice.hide();
    element.classList.add("ready");
    if (time > 0) element.currentTime = time;
    if (!this.#startsPaused) element.play().catch(() => {});
    const failure = nextEvent(element, ["error"], signal);
    const lacksSound = this.isOriginal ? this.#lacksSound(signal) : Promise.resolve(false);
    await Promise.race([failure, lacksSound.then((isLacking) => (isLacking ? undefined : failure))]);
  }

  /**
   * Whether the movie has sound that the browser leaves out, as it does without a word for a codec that it lacks.
   * @param {AbortSignal} signal
   */
  async #lacksSound(signal) {
    const { element } = this;
    const hasPlayed = () => element.played.length > 0 && element.played.end(0) - element.played.start(0) > 0.2;
    while (!signal.aborted && !hasPlayed()) await nextEvent(element, ["timeupdate"], signal);
    // Firefox, Safari and Chromium each tell it in their own way.
    const sound =
      Reflect.get(element, "mozHasAudio") ??
      Reflect.get(element, "audioTracks")?.length ??
      Reflect.get(element, "webkitAudioDecodedByteCount") ??
      true;
    if (sound || signal.aborted) return false;
    const stream = await findStream(this.#asset).catch(() => undefined);
    return stream?.type.includes("mp4a") === true;
  }
}
