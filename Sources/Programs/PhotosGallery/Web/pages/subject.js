import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { formatMonthName } from "../core/format.js";
import { icon } from "../core/icons.js";
import { Listing } from "../core/listing.js";
import { ask, field, wholeNumberInput } from "../core/overlays.js";
import { albumURL, go, urlWith } from "../core/router.js";
import { sharedAlbums } from "../family/shared-albums.js";
import { albumGroups } from "../library/album-groups.js";
import { smartAlbums } from "../library/smart-albums.js";
import { chooseFiles } from "../library/upload.js";
import { titleOfPlace } from "../map/place.js";

/** What a page of assets is about: an album, a burst, a person, a place or a search. */
export class Subject {
  /** @type {import("../core/api.js").Album | undefined} Set for one of the person's own albums. */
  album;
  /** @type {import("../core/api.js").Album | undefined} Set for an album of a group, which cannot be changed. */
  fixedAlbum;
  /** @type {import("../finding/people-actions.js").Person | undefined} */
  person;
  /** @type {import("../family/shared-albums.js").SharedAlbum | undefined} Set for one that accounts share. */
  shared;
  /** @type {string[]} The groups that have the photos, when the library's timeline has none. */
  #elsewhere = [];
  #placeTitle = "";

  /** @param {import("../core/api.js").Query} query */
  constructor(query) {
    this.query = query;
    this.smart = smartAlbums.get(query.album ?? "");
    /** Whether it is sorted newest first. */
    this.isDated = query.album
      ? this.smart !== undefined && query.album !== "recently-added"
      : query.burst === undefined && query.order !== "relevance";
  }

  async load() {
    if (this.query.place) this.#placeTitle = await titleOfPlace(this.query.place);
    if (this.query.person) this.person = await get(`people/${this.query.person}`);
    if (!this.query.album || this.smart) return;
    const album = await get(`albums/${this.query.album}`);
    if (album.group) this.fixedAlbum = album;
    else this.album = album;
    if (album.group === "shared") this.shared = (await sharedAlbums()).find((shared) => shared.album === album.id);
  }

  /** @param {string} [around] An asset whose page is wanted. */
  async list(around) {
    const listing = await Listing.open(this.query, around);
    if (listing.total > 0 || this.query.album !== "library") return listing;
    /** @type {import("../core/api.js").GroupList} */
    const { groups } = await get("groups");
    this.#elsewhere = groups.map(({ id }) => id).filter((id) => albumGroups.get(id)?.isApart);
    return listing;
  }

  /** Whether all its assets are known to be read-only, loaded or not. */
  get isReadOnly() {
    return albumGroups.get(this.fixedAlbum?.group ?? "")?.isApart === true;
  }

  get title() {
    const { burst, search, person, like } = this.query;
    if (person) return this.person?.name ?? "Unnamed person";
    if (this.#placeTitle) return this.#placeTitle;
    if (like) return "More like this";
    if (search !== undefined) return search ? `“${search}”` : "Search";
    return burst === undefined ? (this.smart?.title ?? (this.album ?? this.fixedAlbum)?.title ?? "") : "Burst";
  }

  get parent() {
    if (this.query.person) return { id: "people", kind: "group" };
    if (this.query.burst !== undefined) return { id: "bursts" };
    if (this.fixedAlbum?.group) return { id: this.fixedAlbum.group, kind: "group" };
    return this.album?.folder ? { id: this.album.folder, kind: "folder" } : undefined;
  }

  /** @param {import("./page.js").Page} page */
  explainEmptiness(page) {
    const onclick = () => chooseFiles(this.album?.id);
    const upload = h("button", { class: "button primary", onclick }, icon("upload"), "Choose files");
    if (this.#elsewhere.length > 0) {
      const links = this.#elsewhere.map((id) =>
        h("a", { class: "button", href: albumURL({ id, kind: "group" }) }, albumGroups.get(id)?.title),
      );
      const text = "Synced and shared photos are not part of this timeline.";
      page.showMessage("album", "Your photos are in albums", text, h("div", { class: "links" }, ...links));
    } else if (this.query.album === "library") {
      const command = h(
        "p",
        { class: "terminal-hint" },
        "Or import a whole folder in a terminal:",
        h("code", {}, "photokit import ~/Pictures"),
      );
      page.showMessage(
        "photo",
        "No photos yet",
        "Drop photos, videos or folders anywhere in this window.",
        h("div", { class: "links" }, upload, h("a", { class: "button", href: "/devices" }, "Back up a phone")),
        command,
      );
    } else if (this.album) {
      const text = "Select photos in the library and choose Add to album, or drop files here.";
      page.showMessage("album", "This album is empty", text, upload);
    } else if (this.shared && !this.shared.timeline) {
      page.showMessage("people", "This album is empty", "Select photos in the library, and choose Share.");
    } else if (this.fixedAlbum) {
      page.showMessage("album", "This album is empty", "Hidden and deleted photos do not show here.");
    } else if (this.person) {
      page.showMessage("person", "No photos of this person", "Hidden and deleted photos do not show here.");
    } else if (this.query.like) {
      page.showMessage("search", "Nothing to compare it with", "No other photo has been analysed yet.");
    } else if (this.query.search !== undefined) {
      page.showMessage("search", "No photos found", "Try a year, a place, a person, a camera or a caption.");
    } else {
      page.showMessage(
        this.smart?.icon ?? "burst",
        "Nothing here",
        this.smart?.hint ?? "The library has none of these.",
      );
    }
  }
}

/**
 * The switch between years, months and days.
 * @param {"years" | "months" | null} current
 * @param {() => string | undefined} dateInView Where the other view should open, if not at the top.
 */
export function viewSwitch(current, dateInView) {
  const links = Object.entries({ Years: "years", Months: "months", Days: null }).map(([title, view]) => {
    const url = (date = /** @type {string | null} */ (null)) => urlWith({ view, date, photo: null });
    const link = h("a", { href: url(), "aria-current": view === current && "page" }, title);
    link.onclick = () => void (link.href = url(dateInView()));
    return link;
  });
  return h("nav", { class: "view-switch", "aria-label": "View" }, ...links);
}

/** @param {string | undefined} dateInView */
export function askForDate(dateInView) {
  const value = parseInt(dateInView ?? "") || new Date().getFullYear();
  const year = wholeNumberInput({ min: 1, max: 9999, value, title: "A year, in digits" });
  const months = Array.from({ length: 12 }, (_, month) => `-${String(month + 1).padStart(2, "0")}`);
  const options = months.map((month) => h("option", { value: month }, formatMonthName(`2000${month}`)));
  const month = h("select", {}, h("option", { value: "" }, "Any"), ...options);
  const submit = () => {
    dialog.close();
    go(urlWith({ view: null, date: String(year.valueAsNumber).padStart(4, "0") + month.value }));
  };
  const fields = h("div", { class: "row" }, field("Year", year), field("Month", month));
  const dialog = ask({ title: "Go to date", confirm: "Go", submit }, fields);
  year.select();
}
