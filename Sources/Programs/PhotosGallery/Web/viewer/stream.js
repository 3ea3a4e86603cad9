import { APIError, apiURL, get } from "../core/api.js";
import { pause } from "../core/dom.js";

/** @typedef {import("../core/api.js").Asset} Asset */
/** @typedef {{type: string, duration: number, segmentDuration: number, segmentCount: number}} Summary */
/** @typedef {Summary & {url: (part: string, index?: number) => string}} Stream */

/** The server converts only what is asked for, so this also bounds the work for a video that is paused. */
const secondsAhead = 30;
const secondsKeptBehind = 30;
const mostTries = 3;

/** An iPhone has only the managed kind, and one before iOS 17.1 has neither. */
const Source = /** @type {typeof MediaSource | undefined} */ (
  window.MediaSource ?? Reflect.get(window, "ManagedMediaSource")
);

/**
 * Asks the server what it would convert a movie to. A small screen gets a smaller picture, which is quicker to make.
 * @param {Asset} asset
 * @returns {Promise<Stream>}
 */
export async function findStream(asset) {
  const screenSide = Math.max(screen.width, screen.height, innerWidth, innerHeight) * devicePixelRatio;
  const size = screenSide > 1440 ? 1920 : 1280;
  const path = `assets/${asset.id}/stream`;
  /** @type {Stream["url"]} */
  const url = (part, index) => apiURL(`${path}/${part}`, { index, size });
  return { ...(await get(path, { size })), url };
}

/**
 * Makes a stream the player's source, and feeds it until the signal ends that. It rejects if a segment cannot be had.
 * @param {HTMLMediaElement} player
 * @param {Stream} stream
 * @param {AbortSignal} signal
 */
export async function feed(player, stream, signal) {
  if (!Source?.isTypeSupported(stream.type)) {
    player.src = stream.url("playlist.m3u8");
    return;
  }
  const source = new Source();
  const address = URL.createObjectURL(source);
  // Safari opens a managed source only for a player that cannot be sent to another screen.
  player.disableRemotePlayback = true;
  player.src = address;
  await nextEvent(source, ["sourceopen"], signal);
  URL.revokeObjectURL(address);
  if (signal.aborted) return;
  try {
    await new Feeder(player, stream, source, signal).run();
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

/** Keeps the segments from the player's position onwards in its buffer. */
class Feeder {
  #player;
  #stream;
  #source;
  #signal;
  #buffer;
  #hasHeader = false;

  /**
   * @param {HTMLMediaElement} player
   * @param {Stream} stream
   * @param {MediaSource} source
   * @param {AbortSignal} signal
   */
  constructor(player, stream, source, signal) {
    this.#player = player;
    this.#stream = stream;
    this.#source = source;
    this.#signal = signal;
    source.duration = stream.duration;
    this.#buffer = source.addSourceBuffer(stream.type);
  }

  async run() {
    let previous = -1;
    while (!this.#signal.aborted) {
      const index = this.#firstMissing();
      const isComplete = index === this.#stream.segmentCount;
      if (isComplete && this.#source.readyState === "open") this.#source.endOfStream();
      if (isComplete || index * this.#stream.segmentDuration > this.#player.currentTime + secondsAhead) {
        await nextEvent(this.#player, ["timeupdate", "seeking", "waiting"], this.#signal);
        continue;
      }
      // A browser that is short of memory drops or refuses a segment, and takes it once it has played further.
      if (index === previous) await pause(500);
      const segment = await this.#fetchUnlessLeft(index);
      previous = segment ? index : -1;
      if (segment) await this.#append(segment);
    }
  }

  /** The first segment from the player's position that is not in the buffer, or else the number of segments. */
  #firstMissing() {
    const { segmentDuration, segmentCount, duration } = this.#stream;
    const { buffered } = this.#buffer;
    const ranges = Array.from({ length: buffered.length }, (_, place) => [buffered.start(place), buffered.end(place)]);
    let index = Math.min(segmentCount - 1, Math.floor(this.#player.currentTime / segmentDuration));
    for (; index < segmentCount; index++) {
      // Sound and picture end a little apart, so only a segment's middle tells.
      const start = index * segmentDuration;
      const middle = start + Math.min(segmentDuration, duration - start) / 2;
      if (!ranges.some(([from, to]) => from <= middle && middle <= to)) break;
    }
    return index;
  }

  /**
   * Gives undefined if a seek makes another segment more urgent. The server then stops converting this one.
   * @param {number} index
   */
  async #fetchUnlessLeft(index) {
    const request = new AbortController();
    const { signal } = request;
    this.#signal.addEventListener("abort", () => request.abort(), { signal });
    this.#player.addEventListener("seeking", () => this.#firstMissing() === index || request.abort(), { signal });
    try {
      return await fetchBytes(this.#stream.url("segment.m4s", index), signal);
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      request.abort();
    }
  }

  /** @param {ArrayBuffer} segment */
  async #append(segment) {
    if (!this.#hasHeader) {
      // The header comes second, since the server learns it from the first segment that it converts.
      const header = await fetchBytes(this.#stream.url("header.mp4"), this.#signal);
      await this.#update(() => this.#buffer.appendBuffer(header));
      this.#hasHeader = true;
    }
    try {
      await this.#update(() => this.#buffer.appendBuffer(segment));
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "QuotaExceededError")) throw error;
      await this.#dropBehind(2 * this.#stream.segmentDuration);
    }
    await this.#dropBehind(secondsKeptBehind);
  }

  /**
   * Removes the whole segments that lie more than some seconds behind the player's position.
   * @param {number} seconds
   */
  async #dropBehind(seconds) {
    const { segmentDuration } = this.#stream;
    const { buffered } = this.#buffer;
    // To take the key frame at a segment's start would take all of that segment.
    const end = (Math.floor((this.#player.currentTime - seconds) / segmentDuration) - 0.01) * segmentDuration;
    if (buffered.length === 0 || buffered.start(0) + segmentDuration / 2 > end) return;
    await this.#update(() => this.#buffer.remove(0, end));
  }

  /** @param {() => void} change */
  async #update(change) {
    change();
    await nextEvent(this.#buffer, ["updateend"], this.#signal);
  }
}

/**
 * A request that gets no answer is made again, since a phone's connection comes and goes.
 * @param {string} url
 * @param {AbortSignal} signal
 * @returns {Promise<ArrayBuffer>}
 */
async function fetchBytes(url, signal) {
  for (let tries = 1; ; tries++) {
    try {
      const response = await fetch(url, { signal });
      if (response.ok) return await response.arrayBuffer();
      const answer = await response.json().catch(() => ({}));
      throw new APIError(response.status, answer.error ?? `The gallery answered with status ${response.status}`);
    } catch (error) {
      if (error instanceof APIError || signal.aborted) throw error;
      if (tries === mostTries) throw new APIError(0, "The gallery has stopped answering.");
      await pause(1000 * tries);
    }
  }
}

/**
 * Settles at the first of some events, or when the signal ends the wait.
 * @param {EventTarget} target
 * @param {string[]} names
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function nextEvent(target, names, signal) {
  return new Promise((resolve) => {
    const waiting = new AbortController();
    const finish = () => {
      waiting.abort();
      resolve();
    };
    for (const name of names) target.addEventListener(name, finish, { signal: waiting.signal });
    signal.addEventListener("abort", finish, { signal: waiting.signal });
    if (signal.aborted) finish();
  });
}
