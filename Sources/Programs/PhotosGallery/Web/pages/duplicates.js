import { get, mediaURL, send } from "../core/api.js";
import { announceChange } from "../core/changes.js";
import { fill, h, picture, refill } from "../core/dom.js";
import { counted, dotted, formatShortDay, formatSize, knownDateOf } from "../core/format.js";
import { showError, toast } from "../core/overlays.js";
import { Page } from "./page.js";

/** @typedef {{asset: import("../core/api.js").Asset, bytes: number, files: string[]}} Member */
/** @typedef {{kind: "same" | "similar", safeToMerge: boolean, members: Member[], kept?: Member}} Group */

/** The groups of copies and of similar shots, in each of which a person chooses the one to keep. */
export class DuplicatesPage extends Page {
  /** @type {Group[]} The first ones, if there are many. */
  #groups = [];
  #total = 0;
  #list = h("div", { class: "duplicates" });

  constructor() {
    super();
    this.element.append(this.#list);
    this.setTitle("Duplicates");
  }

  /** A search of the whole library takes time, so it runs only now and when the groups on the page are used up. */
  async load() {
    this.showMessage("search", "Looking for duplicates", "The first time, this can take a few minutes.");
    ({ total: this.#total, groups: this.#groups } = await get("duplicates"));
    this.#show();
  }

  #show() {
    const copies = this.#groups.filter(({ safeToMerge }) => safeToMerge);
    this.subtitle.textContent = counted(this.#total, "group");
    const label = `Merge ${counted(copies.length, "group")} of copies`;
    const mergeAll = h("button", { class: "button", onclick: () => this.#merge(copies) }, label);
    refill(this.tools, copies.length > 1 && mergeAll);
    fill(this.#list, ...this.#groups.map((group, index) => this.#makeGroup(group, index)));
    if (this.#total > 0) this.hideMessage();
    else this.showMessage("check", "No duplicates", "No photo is in the library twice.");
  }

  /**
   * @param {Group} group
   * @param {number} index
   */
  #makeGroup(group, index) {
    const cards = group.members.map((member) => {
      const { asset, bytes, files } = member;
      const checked = member === (group.kept ?? group.members[0]);
      const onchange = () => void (group.kept = member);
      const choice = h("input", { type: "radio", name: `keep-${index}`, checked, onchange });
      return h(
        "label",
        {},
        h("span", { class: "cover" }, picture(mediaURL(asset, "thumbnail"))),
        h("span", { class: "name" }, choice, h("b", { dir: "auto" }, asset.filename)),
        h("span", { class: "count" }, dotted(`${asset.width} × ${asset.height}`, formatSize(bytes))),
        files.length > 1 && h("span", { class: "count" }, `With ${files.slice(1).join(", ")}`),
        h("span", { class: "count" }, formatShortDay(knownDateOf(asset)?.slice(0, "2025-08-17".length))),
      );
    });
    const copies = group.safeToMerge ? "copies" : "copies, none the best in every way";
    const title = `${group.members.length} ${group.kind === "same" ? copies : "similar shots"}`;
    const merge = h("button", { class: "button", onclick: () => this.#merge([group]) }, "Keep the chosen one");
    return h("section", {}, h("header", {}, h("h2", {}, title), merge), h("div", { class: "members" }, ...cards));
  }

  /** @param {Group[]} groups */
  async #merge(groups) {
    /** @type {(group: Group) => string[]} */
    const keptFirst = ({ members, kept = members[0] }) =>
      [kept, ...members.filter((member) => member !== kept)].map(({ asset }) => asset.id);
    try {
      const merged = groups.map(keptFirst);
      await send("POST", "duplicates", { groups: merged });
      const [{ id }] = (await get("undo")).changes;
      const undo = async () => {
        await send("POST", "undo", { id }).catch(showError);
        announceChange();
        await this.load();
      };
      const deleted = new Set(merged.flatMap((ids) => ids.slice(1)));
      toast(`Moved ${counted(deleted.size)} to Recently Deleted`, { undo });
      announceChange();
      // A photo can be the first of its copies and in a group of similar shots too.
      const rest = this.#groups.filter(({ members }) => !members.some(({ asset }) => deleted.has(asset.id)));
      this.#total -= this.#groups.length - rest.length;
      this.#groups = rest;
      if (rest.length === 0) await this.load();
      else this.#show();
    } catch (error) {
      showError(error);
    }
  }
}
