import { hasPicture } from "../core/api.js";

/** @typedef {import("../core/api.js").Asset} Asset */
/** @typedef {{asset: Asset, position: number}} Entry */

/** So many assets in a row that cannot be shown end the search for one that can. */
const mostSkipped = 200;

/**
 * What a slideshow shows, in a circle. It reads the page's present listing, so a photo that is hidden or deleted
 * meanwhile is left out.
 */
export class Playlist {
  #listing;
  #ids;

  /**
   * @param {() => import("../core/listing.js").Listing} listing
   * @param {string[]} [ids] Without these, it has the whole listing.
   */
  constructor(listing, ids) {
    this.#listing = listing;
    this.#ids = ids;
  }

  get count() {
    return this.#ids?.length ?? this.#listing().total;
  }

  /**
   * The first asset that has a picture, from a position on.
   * @param {number} start
   * @param {number} direction 1 or -1.
   * @returns {Promise<Entry | undefined>}
   */
  async from(start, direction) {
    for (let skipped = 0; skipped < Math.min(this.count, mostSkipped); skipped++) {
      const position = (((start + skipped * direction) % this.count) + this.count) % this.count;
      const asset = await this.#at(position);
      if (asset && hasPicture(asset)) return { asset, position };
    }
    return undefined;
  }

  /**
   * @param {Entry} entry
   * @param {number} direction 1 or -1.
   */
  async beside({ asset, position }, direction) {
    const now = this.#ids ? position : await this.#listing().find(asset.id);
    // If the asset has left the listing, the next one has taken its position.
    return this.from(now === undefined ? position + Math.min(0, direction) : now + direction, direction);
  }

  /** @param {number} position */
  async #at(position) {
    const listing = this.#listing();
    const index = this.#ids ? await listing.find(this.#ids[position]) : position;
    if (index === undefined) return undefined;
    await listing.load(index, index + 1);
    return listing.at(index);
  }
}
