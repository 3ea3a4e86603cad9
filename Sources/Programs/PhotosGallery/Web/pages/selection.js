import { h, refill } from "../core/dom.js";
import { iconButton } from "../core/icons.js";
import { showError, showMenu } from "../core/overlays.js";
import { changeAlbum } from "../library/album-actions.js";
import { assetActions, shareButton } from "../library/asset-actions.js";

/** The chosen assets of a timeline, and the bar that acts on them. It holds IDs, which outlast any change. */
export class Selection {
  /** @type {Set<string>} */
  ids = new Set();
  /** While it is on, a click selects. */
  isOn = false;
  bar = h("div", { class: "bar selection-bar", role: "toolbar", "aria-label": "Selection", hidden: true });
  #timeline;
  /** @type {string | undefined} Where a range starts. */
  #lastID;
  /** Counts the times it was cleared, so that a slow range does not arrive afterwards. */
  #generation = 0;

  /** @param {import("./timeline.js").TimelinePage} timeline */
  constructor(timeline) {
    this.#timeline = timeline;
  }

  start() {
    this.isOn = true;
    this.show();
  }

  clear() {
    if (this.bar.contains(document.activeElement)) this.#timeline.grid.list.focus();
    this.ids.clear();
    [this.isOn, this.#lastID] = [false, undefined];
    this.#generation += 1;
    this.show();
  }

  /** @param {string} id */
  toggle(id) {
    if (!this.ids.delete(id)) this.ids.add(id);
    this.#lastID = id;
    if (this.ids.size > 0) this.start();
    else this.clear();
  }

  /**
   * Selects all from the asset that was last toggled to this one.
   * @param {number} index
   */
  async extendTo(index) {
    const from = (this.#lastID ? await this.#timeline.listing?.find(this.#lastID).catch(showError) : index) ?? index;
    this.#lastID ??= this.#timeline.listing?.at(index)?.id;
    await this.addRange(Math.min(from, index), Math.max(from, index) + 1);
  }

  /**
   * @param {number} first
   * @param {number} end
   * @param {boolean} toggles Whether a range that is all selected is taken out.
   */
  async addRange(first, end, toggles = false) {
    const generation = this.#generation;
    this.start();
    this.bar.children[1].textContent = "Selecting…";
    const ids = (await this.#timeline.listing?.ids(first, end).catch(showError)) ?? [];
    if (generation !== this.#generation) return;
    const removes = toggles && ids.every((id) => this.ids.has(id));
    for (const id of ids) this.ids[removes ? "delete" : "add"](id);
    if (this.ids.size > 0) this.show();
    else this.clear();
  }

  selectAll() {
    return this.addRange(0, this.#timeline.listing?.total ?? 0);
  }

  /**
   * What can be done with the selection, or else with one asset.
   * @param {string} [otherwise]
   */
  actions(otherwise) {
    const { listing, subject } = this.#timeline;
    const ids = this.ids.size > 0 || !otherwise ? [...this.ids] : [otherwise];
    const known = listing?.loaded.filter(({ id }) => this.ids.has(id) || id === ids[0]) ?? [];
    return ids.length > 0 ? assetActions(ids, known, subject, () => this.clear()) : {};
  }

  /**
   * For those who cannot drag, or would have to drag far.
   * @returns {import("../core/overlays.js").Action[]}
   */
  get #orderActions() {
    const {
      listing,
      subject: { album },
    } = this.#timeline;
    if (!album || !listing || this.ids.size === 0) return [];
    /** @type {(next?: {id: string}) => Promise<void>} */
    const move = (next) => changeAlbum(album, { move: [...this.ids], before: next?.id }).then(() => this.clear());
    return [
      { label: "Move to the start", icon: "back", run: () => listing.peek(0).then(move, showError) },
      { label: "Move to the end", icon: "forward", run: () => move() },
    ];
  }

  show() {
    const { element, header, grid, listing, subject } = this.#timeline;
    const known = listing?.loaded.filter(({ id }) => this.ids.has(id)) ?? [];
    const { favorite, addToAlbum, restore, trash, ...rest } = this.actions();
    /** @type {import("../core/overlays.js").Action} */
    const all = { label: "Select all", icon: "select", run: () => this.selectAll() };
    const slideshow = this.ids.size > 0 && this.#timeline.viewTools.actions.slideshow;
    this.bar.hidden = !this.isOn;
    header.toggleAttribute("inert", this.isOn);
    element.classList.toggle("selecting", this.isOn);
    refill(
      this.bar,
      iconButton("close", "End the selection", () => this.clear()),
      h("b", { role: "status" }, this.ids.size > 0 ? `${this.ids.size.toLocaleString()} selected` : "Select items"),
      shareButton([...this.ids], known, subject, () => this.clear()),
      ...[favorite, addToAlbum, restore, trash].map(
        (action) => action && iconButton(action.icon, action.label, action.run),
      ),
      iconButton("more", "More", (button) =>
        showMenu(button, [all, slideshow, ...this.#orderActions, ...Object.values(rest)]),
      ),
    );
    grid.redraw();
  }
}
