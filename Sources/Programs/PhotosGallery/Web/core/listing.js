import { get } from "./api.js";
import { knownDateOf } from "./format.js";

/** @typedef {import("./api.js").Asset} Asset */
/** @typedef {{date?: string, count: number}} Day */
/** @typedef {{ranked?: boolean, notice?: string}} SearchOutcome */
/**
 * @typedef {{snapshot: string, total: number, offset: number, index?: number, assets: Asset[]}
 *   & SearchOutcome} AssetPage
 */

const pageSize = 100;
const pagesKept = 60;
const idsInRequest = 10_000;

/** Assets as they were at one moment, of which only the pages last used are in memory. */
export class Listing {
  /** @type {Map<number, Asset[]>} */
  #pages = new Map();
  /** @type {Map<number, Promise<void>>} */
  #requests = new Map();
  /** @type {Day[] | undefined} */
  days;

  /** @param {AssetPage} page */
  constructor(page) {
    this.snapshot = page.snapshot;
    this.total = page.total;
    /** Whether the assets were chosen by what they show. */
    this.isRanked = page.ranked === true;
    /** Why they were not, if that would have helped. */
    this.notice = page.notice;
    this.#keep(page);
    if (page.assets.length === page.total) this.days = daysOf(page.assets);
  }

  /**
   * @param {import("./api.js").Query} query
   * @param {string} [around] An asset whose page is wanted instead of the first.
   */
  static async open(query, around) {
    return new Listing(await get("assets", { ...query, around, limit: pageSize }));
  }

  /** Until all days are known, those of the first page, the last of which takes in the rest. */
  get knownDays() {
    if (this.days) return this.days;
    const first = this.#pages.get(0) ?? [];
    const days = daysOf(first);
    const last = days.pop();
    return [...days, { date: last?.date, count: (last?.count ?? 0) + this.total - first.length }];
  }

  /**
   * @param {number} index
   * @returns {Asset | undefined}
   */
  at(index) {
    return this.#pages.get(Math.floor(index / pageSize))?.[index % pageSize];
  }

  /** The assets that are in memory. */
  get loaded() {
    return [...this.#pages.values()].flat();
  }

  /**
   * Looks only at what is in memory.
   * @param {string | undefined} id
   */
  indexOf(id) {
    for (const [number, assets] of this.#pages) {
      const place = assets.findIndex((asset) => asset.id === id);
      if (place >= 0) return number * pageSize + place;
    }
    return undefined;
  }

  /**
   * Some IDs in the listing's order if all of them are in memory, and otherwise as they are.
   * @param {Set<string>} ids
   */
  inOrder(ids) {
    const pages = [...this.#pages].sort(([a], [b]) => a - b);
    const found = pages.flatMap(([, assets]) => assets.map(({ id }) => id)).filter((id) => ids.has(id));
    return found.length === ids.size ? found : [...ids];
  }

  /** @param {string} id */
  async find(id) {
    const known = this.indexOf(id);
    if (known !== undefined) return known;
    /** @type {AssetPage} */
    const page = await get("assets", { snapshot: this.snapshot, around: id, limit: pageSize });
    this.#keep(page);
    return page.index;
  }

  /**
   * @param {number} first
   * @param {number} end
   */
  has(first, end) {
    return this.#pagesOf(first, end).every((number) => this.#pages.has(number));
  }

  /**
   * @param {number} first
   * @param {number} end
   */
  async load(first, end) {
    await Promise.all(this.#pagesOf(first, end).map((number) => this.#loadPage(number)));
  }

  /**
   * One asset, without its page.
   * @param {number} index
   * @returns {Promise<Asset>}
   */
  async peek(index) {
    return this.at(index) ?? (await get("assets", { snapshot: this.snapshot, offset: index, limit: 1 })).assets[0];
  }

  async loadDays() {
    /** @type {Day[]} */
    let days = [];
    while (!this.days) {
      const page = await get("days", { snapshot: this.snapshot, offset: days.length, limit: 10_000 });
      days = days.concat(page.days);
      if (days.length >= page.total) this.days = days;
    }
    return this.days;
  }

  /**
   * @param {number} first
   * @param {number} end
   * @returns {Promise<string[]>}
   */
  async ids(first, end) {
    if (this.has(first, end))
      return Array.from({ length: end - first }, (_, place) => this.at(first + place)?.id ?? "");
    const pages = [];
    for (let offset = first; offset < end; offset += idsInRequest) {
      const limit = Math.min(idsInRequest, end - offset);
      pages.push((await get("assets", { snapshot: this.snapshot, only: "ids", offset, limit })).ids);
    }
    return pages.flat();
  }

  /**
   * @param {number} first
   * @param {number} end
   */
  #pagesOf(first, end) {
    const from = Math.floor(Math.max(0, first) / pageSize);
    return Array.from({ length: Math.ceil(Math.min(end, this.total) / pageSize) - from }, (_, step) => from + step);
  }

  /** @param {number} number */
  async #loadPage(number) {
    const assets = this.#pages.get(number);
    if (assets) return this.#keep({ offset: number * pageSize, assets });
    const request =
      this.#requests.get(number) ??
      get("assets", { snapshot: this.snapshot, offset: number * pageSize, limit: pageSize })
        .then((page) => this.#keep(page))
        .finally(() => this.#requests.delete(number));
    this.#requests.set(number, request);
    return request;
  }

  /** @param {{offset: number, assets: Asset[]}} page */
  #keep({ offset, assets }) {
    this.#pages.delete(offset / pageSize);
    this.#pages.set(offset / pageSize, assets);
    if (this.#pages.size > pagesKept) this.#pages.delete(this.#pages.keys().next().value);
  }
}

/** @param {Asset[]} assets */
function daysOf(assets) {
  /** @type {Day[]} */
  const days = [];
  for (const asset of assets) {
    const [date, last] = [knownDateOf(asset)?.split("T")[0], days[days.length - 1]];
    if (last && last.date === date) last.count += 1;
    else days.push({ date, count: 1 });
  }
  return days;
}

/**
 * The years or months of some days, newest first, each with the index of its first asset.
 * @param {Day[]} days
 * @param {"years" | "months"} unit
 */
export function periodsOf(days, unit) {
  /** @type {Map<string | undefined, {date?: string, start: number, count: number}>} */
  const periods = new Map();
  let start = 0;
  for (const day of days) {
    const date = day.date?.slice(0, unit === "years" ? -"-01-01".length : -"-01".length);
    const period = periods.get(date) ?? { date, start, count: 0 };
    periods.set(date, period);
    period.count += day.count;
    start += day.count;
  }
  return [...periods.values()];
}

/**
 * The first of some dated runs, newest first, that lies in or before a year, month or day. Else the oldest.
 * @param {{date?: string}[]} runs
 * @param {string} date Or `none`, for the undated.
 */
export function runAt(runs, date) {
  const isUndated = date === "none";
  const found = runs.findIndex((run) => (run.date ? !isUndated && run.date.slice(0, date.length) <= date : isUndated));
  return found >= 0 ? found : Math.max(0, runs.filter((run) => run.date).length - 1);
}

/**
 * Makes a change to any number of assets, as many at a time as a request takes.
 * @param {string[]} ids
 * @param {(batch: string[]) => Promise<unknown>} change
 */
export async function inBatches(ids, change) {
  for (let start = 0; start < ids.length; start += idsInRequest) await change(ids.slice(start, start + idsInRequest));
}
