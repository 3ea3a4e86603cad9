import { APIError } from "../core/api.js";
import { h, hasModifier, pause, refill } from "../core/dom.js";
import { counted, dotted, formatDay, formatMonth, formatShortDay, townOf } from "../core/format.js";
import { iconButton } from "../core/icons.js";
import { runAt } from "../core/listing.js";
import { showError, showMenu } from "../core/overlays.js";
import { go, urlWith } from "../core/router.js";
import { personActions } from "../finding/people-actions.js";
import { RankingBar } from "../finding/ranking-bar.js";
import { albumSendingActions } from "../family/sending.js";
import { sharedAlbumActions } from "../family/shared-albums.js";
import { Grid } from "../grid/grid.js";
import { makeTile, shapeOfTile, sizeTile, updateTile } from "../grid/tile.js";
import { Zoom } from "../grid/zoom.js";
import { albumActions, sortActions } from "../library/album-actions.js";
import { emptyTrash } from "../library/asset-actions.js";
import { chooseFiles } from "../library/upload.js";
import { Playlist } from "../slideshow/playlist.js";
import { Slideshow } from "../slideshow/slideshow.js";
import { Viewer } from "../viewer/viewer.js";
import { fillDateHeading, isMonth, monthsOf } from "./date-headings.js";
import { Page } from "./page.js";
import { SearchChips } from "./search-chips.js";
import { Selection } from "./selection.js";
import { Subject, askForDate, viewSwitch } from "./subject.js";
import { handleTimelineKey, handleTimelinePointer } from "./timeline-input.js";
import { ViewTools } from "./view-tools.js";

/** @typedef {import("../core/api.js").Asset} Asset */
/** @typedef {import("../core/listing.js").Listing} Listing */

/** Smaller tiles stand under the headings of months. */
const smallestTileOfDays = 100;

/** The assets of an album, a burst or a search, under the headings of their days if they are sorted by date. */
export class TimelinePage extends Page {
  /** @type {Listing | undefined} */
  listing;
  /** @type {Selection} */
  selection = new Selection(this);
  /** @type {Zoom} */
  zoom = new Zoom((about) => this.grid.layOutAgain(about));
  /** @type {ViewTools} */
  viewTools = new ViewTools(this);
  /** @type {Viewer | undefined} */
  #viewer;
  #searchChips = new SearchChips();
  #rankingBar = new RankingBar();
  #isLoadingPages = false;

  /** @param {import("../core/api.js").Query} query */
  constructor(query) {
    super();
    const { isDated } = (this.subject = new Subject(query));
    /** @type {(index: number) => Asset} */
    const at = (index) => /** @type {Asset} */ (this.listing?.at(index));
    /** @type {Grid} */
    this.grid = new Grid({
      metrics: (width) => {
        const sides = width < 600 ? { left: 0, right: 0, gap: 2 } : { left: 24, right: isDated ? 56 : 24, gap: 3 };
        const headings = isDated ? { heading: 56, headingWidth: 112 } : { heading: 8 };
        const shapeOf = this.zoom.showsRows ? (/** @type {number} */ index) => shapeOfTile(at(index)) : undefined;
        return { columns: this.zoom.columnsFor(width), ...sides, ...headings, shapeOf };
      },
      regroup: (days, { columns }, width) => (isDated && width / columns < smallestTileOfDays ? monthsOf(days) : days),
      key: (index) => at(index) && `${at(index).id} ${at(index).version}`,
      cell: (index) => makeTile(at(index)),
      update: (tile, index, box) => {
        updateTile(tile, at(index), { isSelected: this.selection.ids.has(at(index).id), marksBursts: !query.burst });
        sizeTile(tile, at(index), box);
      },
      heading: isDated ? (element, group, width) => fillDateHeading(element, group, width, this.listing) : undefined,
      didLayOut: () => this.viewTools.draw(),
      didShow: (first, end) => {
        this.#showSubtitle();
        this.#loadPages(first, end);
      },
      didMoveCursor: (index, from, { shiftKey }) =>
        shiftKey && this.selection.addRange(Math.min(from, index), Math.max(from, index) + 1),
    });
    this.grid.list.setAttribute("aria-multiselectable", "true");
    this.element.append(this.selection.bar, this.#searchChips.terms, this.#searchChips.albums);
    this.element.append(this.#rankingBar.element);
    this.adopt(this.grid);
    handleTimelinePointer(this);
  }

  /** @param {URL} url */
  async load(url) {
    const [position, date] = [history.state?.position, this.subject.isDated && url.searchParams.get("date")];
    const [listing] = await Promise.all([this.subject.list(position?.id), this.#loadSubject()]);
    const days = this.subject.isDated && (position || date) ? await listing.loadDays() : [];
    if (this.isDisposed) return;
    // Only the server knows whether a search is one by content, and for those the best should come first.
    if (listing.isRanked && !this.subject.query.order) return go(urlWith({ order: "relevance" }), { replace: true });
    const daysBefore = days.slice(0, date ? runAt(days, date) : 0);
    const start = date ? { index: daysBefore.reduce((sum, day) => sum + day.count, 0) } : undefined;
    this.#show(listing, position ? { ...position, index: listing.indexOf(position.id) ?? position.index } : start);
    await this.follow(new URL(location.href));

    // Counting the days takes a pass over the whole library, which the first screen does not wait for.
    const pictures = [...this.grid.list.querySelectorAll("img")].map((image) => image.decode());
    await Promise.race([Promise.allSettled(pictures), pause(1000)]);
    performance.mark("first-screen");
    if (!this.subject.isDated || listing.days || this.isDisposed) return;
    await listing.loadDays();
    this.#show(listing, this.grid.anchor);
  }

  async reload() {
    const old = /** @type {Listing} */ (this.listing);
    const [first, end] = this.grid.visible;
    const [listing] = await Promise.all([this.subject.list(old.at(first)?.id), this.#loadSubject()]);
    // A download changes a badge, but makes no new snapshot.
    const isAsBefore = (/** @type {Asset} */ { id, flags }) => `${old.at(old.indexOf(id) ?? -1)?.flags}` === `${flags}`;
    if (listing.snapshot === old.snapshot && listing.loaded.every(isAsBefore)) return;

    const moved = this.grid.anchor ? await distanceMoved([first, (first + end) >> 1, end - 1], old, listing) : 0;
    const [firstNeeded, endNeeded] = this.grid.layout.neededFor(first, end);
    const reach = endNeeded - firstNeeded;
    await Promise.all([
      listing.load(first + moved - reach, end + moved + reach),
      this.subject.isDated && listing.loadDays(),
      this.#viewer?.prepare(listing),
    ]);
    if (this.isDisposed) return;
    const anchor = this.#anchorIn(listing, moved);
    this.grid.cursor = listing.indexOf(old.at(this.grid.cursor)?.id) ?? this.grid.cursor;
    this.#show(listing, anchor);
    await Promise.all([this.#viewer?.adopt(listing), this.#deselectDeparted(old, listing)]);
  }

  /** @param {URL} url */
  async follow(url) {
    const id = url.searchParams.get("photo");
    if (id && this.listing) {
      this.#viewer ??= new Viewer(this.listing, this.subject, (index) => this.playFrom(index));
      await this.#viewer.open(id);
    } else if (this.#viewer) {
      const { index } = this.#viewer;
      this.#viewer.dispose();
      this.#viewer = undefined;
      this.setTitle(this.subject.title);
      if (index !== undefined) this.grid.moveCursor(index);
      this.grid.list.focus({ preventScroll: true });
    }
  }

  /** @param {KeyboardEvent} event */
  handleKey(event) {
    if (this.#viewer) return !hasModifier(event) && this.#viewer.handleKey(event);
    return handleTimelineKey(this, event);
  }

  /** Plays the selection if there is one, and otherwise all from the first asset in view. */
  startSlideshow() {
    const { ids } = this.selection;
    if (ids.size === 0) return this.playFrom(this.grid.visible[0]);
    return this.playFrom(0, this.listing?.inOrder(ids));
  }

  /**
   * Settles when the slideshow has ended, with the asset that it showed last.
   * @param {number} position
   * @param {string[]} [ids] Without these, it plays the whole listing.
   */
  playFrom(position, ids) {
    return new Slideshow(new Playlist(() => /** @type {Listing} */ (this.listing), ids)).run(position);
  }

  get position() {
    const anchor = this.grid.anchor;
    return anchor && { ...anchor, id: this.listing?.at(anchor.index)?.id };
  }

  get dateInView() {
    return this.grid.layout.sectionOf(this.grid.visible[0])?.date;
  }

  dispose() {
    super.dispose();
    this.#rankingBar.dispose();
    this.#viewer?.dispose();
  }

  /**
   * @param {Listing} listing
   * @param {number} moved How far the assets in view are thought to have moved.
   */
  #anchorIn(listing, moved) {
    const [anchor, [first, end]] = [this.grid.anchor, this.grid.visible];
    if (!anchor) return undefined;
    for (let index = first; index < end; index++) {
      const now = listing.indexOf(this.listing?.at(index)?.id);
      // One that was given another date has gone its own way, and must not take the view along.
      const staysNear = now !== undefined && Math.abs(now - index - moved) <= end - first;
      if (staysNear) return { index: now, offset: this.grid.anchorAt(index).offset };
    }
    return { ...anchor, index: anchor.index + moved };
  }

  /**
   * @param {Listing} old
   * @param {Listing} listing
   */
  async #deselectDeparted(old, listing) {
    const { ids } = this.selection;
    if (!this.selection.isOn) return;
    const doubtful = old.loaded.filter(({ id }) => ids.has(id) && listing.indexOf(id) === undefined);
    const isWhole = listing.has(0, listing.total);
    for (const { id } of isWhole ? doubtful : doubtful.slice(0, 20)) {
      if (isWhole || (await listing.find(id)) === undefined) ids.delete(id);
    }
    this.selection.show();
  }

  async #loadSubject() {
    const { subject } = this;
    await subject.load();
    this.uploadAlbum = subject.album?.id;
    this.setParent(subject.parent);
    if (!this.#viewer) this.setTitle(subject.title);
    if (subject.query.search) await this.#searchChips.load(subject.query.search);
  }

  /**
   * @param {Listing} listing
   * @param {{index: number, offset?: number} | undefined} anchor
   */
  #show(listing, anchor) {
    this.listing = listing;
    this.grid.show(this.subject.isDated ? listing.knownDays : [{ count: listing.total }], anchor);
    if (listing.total > 0) this.hideMessage();
    else this.subject.explainEmptiness(this);
    this.#showTools(listing);
    this.#rankingBar.show(listing, this.subject.query);
  }

  /** @param {Listing} listing */
  #showTools(listing) {
    const { album, fixedAlbum, shared, person, isDated, query } = this.subject;
    const sendable = album ?? fixedAlbum;
    const [hasAny, isTrash] = [listing.total > 0, query.album === "recently-deleted"];
    const state = JSON.stringify([hasAny, sendable?.title, album?.folder, shared, person?.name, person?.hidden]);
    // A button that is replaced between press and release loses the click.
    if (this.tools.dataset.state === state && this.tools.hasChildNodes()) return;
    this.tools.dataset.state = state;
    /** @type {typeof albumActions} */
    const albumOptions = (own) => [...(hasAny ? sortActions(own) : []), ...albumActions(own)];
    refill(
      this.tools,
      isDated && hasAny && !isTrash && viewSwitch(null, () => this.grid.anchor && this.dateInView),
      hasAny && this.viewTools.element,
      isDated && hasAny && !isTrash && iconButton("calendar", "Go to date", () => askForDate(this.dateInView)),
      isTrash &&
        hasAny &&
        h("button", { class: "button", onclick: () => emptyTrash(this.listing ?? listing) }, "Delete all"),
      hasAny && iconButton("select", "Select", () => this.selection.start()),
      (album || query.album === "library") && iconButton("upload", "Upload", () => chooseFiles(album?.id)),
      sendable && iconButton("share", "Share", (button) => showMenu(button, albumSendingActions(sendable, shared))),
      shared && iconButton("more", "Album options", (button) => showMenu(button, sharedAlbumActions(shared))),
      album && iconButton("more", "Album options", (button) => showMenu(button, albumOptions(album))),
      person && iconButton("more", "Person options", (button) => showMenu(button, personActions(person))),
    );
  }

  /** Once a day's heading has scrolled away, the title bar names the day. */
  #showSubtitle() {
    if (!this.listing) return;
    const [first] = this.grid.visible;
    const date = this.dateInView;
    const where = this.subject.isDated &&
      this.grid.anchor && [isMonth(date) ? formatMonth(date) : formatDay(date), this.listing.at(first)?.placeName];
    const note = this.subject.query.album === "recently-deleted" && "Kept for 30 days";
    const shot = this.subject.query.burst ? this.listing.at(first) : undefined;
    const taken = shot && dotted(formatShortDay(shot.creationDate?.slice(0, "2025-08-17".length)), townOf(shot));
    const text = where ? dotted(...where) : dotted(counted(this.listing.total), note, taken);
    if (text !== this.subtitle.textContent) this.subtitle.textContent = text;
  }

  /**
   * One request at a time, so that a scrub across the years asks only for where it is now.
   * @param {number} first
   * @param {number} end
   */
  async #loadPages(first, end) {
    const { listing } = this;
    const [from, to] = [first - 50, end + 50];
    if (!listing || this.#isLoadingPages || listing.has(from, to)) return;
    this.#isLoadingPages = true;
    try {
      await listing.load(from, to);
    } catch (error) {
      const status = error instanceof APIError ? error.status : -1;
      if (status === 410) await this.refresh();
      else if (status !== 0) showError(error);
      if (listing === this.listing) await pause(3000);
    }
    this.#isLoadingPages = false;
    if (!this.isDisposed) this.grid.redraw();
  }
}

/**
 * How many places most of some assets have moved from one listing to the next.
 * @param {number[]} indexes In the old one.
 * @param {Listing} old
 * @param {Listing} listing
 */
async function distanceMoved(indexes, old, listing) {
  const distances = [];
  for (const index of indexes) {
    const id = old.at(index)?.id;
    const found = id === undefined ? undefined : await listing.find(id);
    if (found !== undefined) distances.push(found - index);
  }
  return distances.sort((a, b) => Math.abs(a) - Math.abs(b))[(distances.length - 1) >> 1] ?? 0;
}
