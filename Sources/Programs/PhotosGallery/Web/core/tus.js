import { APIError, withKey } from "./api.js";
import { pause } from "./dom.js";
import { recall, store } from "./storage.js";

/** @typedef {{outcome: "imported" | "duplicate" | "sidecar", damaged?: boolean, reason?: string}} Report */

/** Proxies often refuse a longer body. */
const partSize = 32 << 20;
/** The seconds to wait before each new try. The list starts again whenever more has arrived. */
const retryDelays = [0.5, 1, 2, 4, 8, 15, 30, 30, 30, 60, 60, 60];

/** Sends one file by the tus protocol. After a cut, or a reload of the page, it goes on where it was. */
export class ResumableUpload {
  #file;
  #metadata;
  #storageName;
  #onProgress;
  #signal;
  #offset = 0;

  /**
   * @param {File} file
   * @param {Record<string, string | number | undefined>} metadata
   * @param {string} fingerprint Tells this upload from every other.
   * @param {(sent: number, isWaiting: boolean) => void} onProgress
   * @param {AbortSignal} signal
   */
  constructor(file, metadata, fingerprint, onProgress, signal) {
    this.#file = file;
    this.#metadata = metadata;
    this.#storageName = `upload-${fingerprint}`;
    this.#onProgress = onProgress;
    this.#signal = signal;
  }

  /** @returns {Promise<Report>} */
  async run() {
    let url = recall(this.#storageName);
    let isFresh = false;
    for (let failures = 0; ; ) {
      const before = this.#offset;
      try {
        if (!url) {
          url = await this.#create();
          isFresh = true;
        }
        const report = await this.#finish(url, isFresh);
        store(this.#storageName, null);
        // The server would otherwise remember it for an hour, in case its answer was lost.
        await this.#request("DELETE", url).catch(() => {});
        return report;
      } catch (error) {
        if (!(error instanceof APIError)) throw error;
        isFresh = false;
        if (this.#offset > before) failures = 0;
        // The server has forgotten an upload that was left for too long.
        const isForgotten = error.status === 404 && url !== null;
        const mayPass = isForgotten || [0, 502, 503, 504].includes(error.status) || (error.status === 409 && url);
        if (isForgotten || !mayPass) store(this.#storageName, (url = null));
        if (!mayPass || failures === retryDelays.length) throw error;
        this.#onProgress(this.#offset, true);
        await pause(1000 * retryDelays[failures++]);
      }
    }
  }

  async #create() {
    const pairs = Object.entries(this.#metadata)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `${name} ${btoa(String.fromCharCode(...new TextEncoder().encode(String(value))))}`);
    const headers = { "Upload-Length": String(this.#file.size), "Upload-Metadata": pairs.join(",") };
    const url = (await this.#request("POST", "/api/tus", headers)).getResponseHeader("Location") ?? "";
    store(this.#storageName, url);
    this.#offset = 0;
    return url;
  }

  /**
   * Sends what the server lacks, and returns what became of the file.
   * @param {string} url
   * @param {boolean} isFresh Whether the server is known to have nothing yet.
   * @returns {Promise<Report>}
   */
  async #finish(url, isFresh) {
    if (!isFresh) this.#offset = (await this.#request("GET", url)).response.offset;
    while (this.#offset < this.#file.size) {
      const headers = { "Upload-Offset": String(this.#offset), "Content-Type": "application/offset+octet-stream" };
      const part = this.#file.slice(this.#offset, this.#offset + partSize);
      this.#offset = Number((await this.#request("PATCH", url, headers, part)).getResponseHeader("Upload-Offset"));
    }
    return (await this.#request("GET", url)).response.result;
  }

  /**
   * Unlike `fetch`, an XMLHttpRequest tells how much has been sent.
   * @param {string} method
   * @param {string} url
   * @param {Record<string, string>} headers
   * @param {Blob} [body]
   * @returns {Promise<XMLHttpRequest>}
   */
  #request(method, url, headers = {}, body) {
    const request = new XMLHttpRequest();
    request.open(method, withKey(url));
    request.responseType = "json";
    for (const header of Object.entries({ "Tus-Resumable": "1.0.0", ...headers })) request.setRequestHeader(...header);
    request.upload.onprogress = ({ loaded }) => this.#onProgress(this.#offset + loaded, false);
    const abort = () => request.abort();
    this.#signal.addEventListener("abort", abort);
    request.onloadend = () => this.#signal.removeEventListener("abort", abort);
    return new Promise((resolve, reject) => {
      request.onload = () => {
        const reason = request.response?.error ?? `the gallery answered with status ${request.status}`;
        return request.status < 300 ? resolve(request) : reject(new APIError(request.status, reason));
      };
      request.onerror = () => reject(new APIError(0, "the connection was cut. Add the file again to go on with it"));
      request.onabort = () => reject(new Error("stopped"));
      if (this.#signal.aborted) reject(new Error("stopped"));
      else request.send(body);
    });
  }
}
