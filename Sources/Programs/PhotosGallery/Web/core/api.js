import { isGuest, key } from "./key.js";

/**
 * @typedef {object} Asset
 * @property {string} id
 * @property {string} mediaType
 * @property {string} filename
 * @property {number} width
 * @property {number} height
 * @property {number} duration
 * @property {string} [creationDate]
 * @property {boolean} dateGuessed
 * @property {boolean} undated
 * @property {string} [placeName]
 * @property {string} [caption]
 * @property {string} [burst]
 * @property {string[]} flags
 * @property {string} [version]
 */

/**
 * @typedef {object} Exposure
 * @property {number} [seconds]
 * @property {number} [fNumber]
 * @property {number} [iso]
 * @property {number} [focalLength]
 * @property {number} [focalLengthIn35mm]
 * @property {number} [bias]
 */

/**
 * @typedef {object} MoreDetails
 * @property {string} [dateSource]
 * @property {string} [offsetSource]
 * @property {string} [title]
 * @property {string[]} keywords
 * @property {number} rating
 * @property {number} [timeZoneOffset] In seconds east of UTC.
 * @property {Exposure} [exposure]
 * @property {string} [cameraMake]
 * @property {string} [cameraModel]
 * @property {string} [lensModel]
 * @property {number} [latitude]
 * @property {number} [longitude]
 * @property {{id: string, title: string, group?: string}[]} albums
 * @property {{role: string, filename: string, type: string, size?: number, location: string, url: string}[]} files
 */

/**
 * @typedef {object} Album
 * @property {string} id
 * @property {"album" | "smartAlbum" | "folder"} kind
 * @property {string} title
 * @property {number} count
 * @property {{id: string, version: string}} [cover]
 * @property {{id: string, version: string}[]} [mosaic] The covers of a folder's first albums.
 * @property {string} [folder]
 * @property {string} [group] Set for an album that cannot be changed.
 */

/** @typedef {Asset & MoreDetails} Details */
/** @typedef {{total: number, albums: Album[]}} AlbumPage */
/** @typedef {{groups: {id: string, count: number}[]}} GroupList */
/** @typedef {{text: string, category: "text" | "date" | "kind" | "person" | "place" | "camera"}} SearchTerm */
/** @typedef {{terms: SearchTerm[], suggestions: (SearchTerm & {search: string})[]}} SearchHelp */
/** @typedef {{like?: string, order?: string, best?: string}} Ranking */
/** @typedef {{album?: string, burst?: string, search?: string, person?: string, place?: string} & Ranking} Query */
/** @typedef {Record<string, string | number | undefined>} Parameters */

export class APIError extends Error {
  /**
   * @param {number} status 0 when there was no answer.
   * @param {string} reason
   */
  constructor(status, reason) {
    super(reason.replace(/^[a-z]+(?= )/, (word) => word[0].toUpperCase() + word.slice(1)));
    this.status = status;
  }
}

const noAnswer = "The gallery does not answer. Is photokit serve still running?";

/**
 * @param {string} path
 * @param {Parameters} parameters
 */
export function apiURL(path, parameters = {}) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) if (value !== undefined) query.set(name, String(value));
  return withKey(`/api/${path}${String(query) && "?"}${query}`);
}

/**
 * Pictures, videos and events cannot send a header, so the key goes in the URL.
 * @param {string} url
 */
export function withKey(url) {
  return `${url}${url.includes("?") ? "&" : "?"}key=${encodeURIComponent(key)}`;
}

/**
 * @param {string} url
 * @param {RequestInit} options
 * @returns {Promise<any>}
 */
async function request(url, options = {}) {
  const response = await fetch(url, options).catch(() => Promise.reject(new APIError(0, noAnswer)));
  if (response.ok) return response.status === 204 ? undefined : response.json();
  // The sign-in has been ended, or an app on the home screen has the cookie and not the key.
  if (response.status === 401 && !isGuest && !url.startsWith("/api/sign-in")) location.assign("/sign-in");
  const body = await response.json().catch(() => ({}));
  throw new APIError(response.status, body.error ?? `The gallery answered with status ${response.status}`);
}

/**
 * @param {string} path
 * @param {Parameters} [parameters]
 */
export function get(path, parameters) {
  return request(apiURL(path, parameters));
}

/**
 * @param {"POST" | "PATCH" | "DELETE"} method
 * @param {string} path
 * @param {object} [body]
 */
export function send(method, path, body) {
  const headers = { "Content-Type": "application/json" };
  return request(apiURL(path), { method, headers, body: body && JSON.stringify(body) });
}

/**
 * Runs a download or a conversion to its end. The server gives it up soon after nobody asks any more.
 * @param {string} path
 * @param {(fraction: number) => void} onProgress
 * @param {AbortSignal} signal
 */
export async function finishJob(path, onProgress, signal) {
  while (!signal.aborted) {
    const { done, progress } = await send("POST", path);
    if (done || signal.aborted) return;
    onProgress(progress);
  }
}

/**
 * @param {{id: string, version?: string}} asset
 * @param {"thumbnail" | "image" | "file" | "video" | "h264"} part
 * @param {Parameters} parameters
 */
export function mediaURL(asset, part, parameters = {}) {
  return apiURL(`assets/${asset.id}/${part}`, { ...parameters, v: asset.version });
}

/** @param {Asset} asset */
export function hasPicture(asset) {
  return asset.mediaType !== "audio" && asset.version !== undefined;
}

/** @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}
