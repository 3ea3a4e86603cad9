import { hasPicture } from "../core/api.js";
import { fill, h, hasModifier } from "../core/dom.js";
import { counted, dotted, formatMonthName, townOf } from "../core/format.js";
import { iconButton } from "../core/icons.js";
import { periodsOf, runAt } from "../core/listing.js";
import { urlWith } from "../core/router.js";
import { Grid } from "../grid/grid.js";
import { makeCover } from "../grid/tile.js";
import { Page } from "./page.js";
import { Subject, askForDate, viewSwitch } from "./subject.js";

/** A card for each year, or for each month. */
export class PeriodsPage extends Page {
  #subject;
  #unit;
  #grid;
  /** @type {import("../core/listing.js").Listing | undefined} */
  #listing;
  /** @type {ReturnType<typeof periodsOf>} */
  #periods = [];

  /**
   * @param {import("../core/api.js").Query} query
   * @param {"years" | "months"} unit
   */
  constructor(query, unit) {
    super();
    this.#subject = new Subject(query);
    this.#unit = unit;
    this.#grid = new Grid({
      metrics: (width) => {
        const [isNarrow, isYears] = [width < 600, unit === "years"];
        const columns = isNarrow ? (isYears ? 1 : 2) : Math.round(width / (isYears ? 380 : 280));
        const sides = isNarrow ? { left: 12, right: 12, gap: 10 } : { left: 24, right: 56, gap: 14 };
        return { columns, ...sides, heading: isYears ? 12 : 48, aspect: isYears ? 0.66 : 0.8 };
      },
      key: (index) => this.#periods[index].date ?? "none",
      cell: (index) => this.#makeCard(index),
      update: (card, index) => this.#updateCard(card, index),
      heading: unit === "months" ? (element, { date }) => fill(element, h("h2", {}, date ?? "No date")) : undefined,
    });
    this.adopt(this.#grid);
  }

  /** @param {URL} url */
  async load(url) {
    await this.#fetch();
    const date = url.searchParams.get("date")?.slice(0, this.#unit === "years" ? "2025".length : "2025-08".length);
    this.#show(history.state?.position ?? (date ? { index: runAt(this.#periods, date) } : undefined));
    const jump = iconButton("calendar", "Go to date", () => askForDate(this.#dateInView));
    fill(
      this.tools,
      viewSwitch(this.#unit, () => this.#grid.anchor && this.#dateInView),
      jump,
    );
  }

  async reload() {
    const before = this.#periods;
    await this.#fetch();
    const anchor = this.#grid.anchor;
    this.#show(anchor && { ...anchor, index: runAt(this.#periods, before[anchor.index].date ?? "none") });
  }

  /** @param {KeyboardEvent} event */
  handleKey(event) {
    if (event.key !== "g" || hasModifier(event)) return false;
    askForDate(this.#dateInView);
    return true;
  }

  get #dateInView() {
    return this.#periods[this.#grid.visible[0]]?.date;
  }

  async #fetch() {
    const [listing] = await Promise.all([this.#subject.list(), this.#subject.load()]);
    this.#periods = periodsOf(await listing.loadDays(), this.#unit);
    this.#listing = listing;
  }

  /** @param {{index: number, offset?: number} | undefined} anchor */
  #show(anchor) {
    /** @type {import("../grid/layout.js").Group[]} */
    const years = [];
    for (const period of this.#periods) {
      const [date, last] = [
        this.#unit === "months" ? period.date?.slice(0, -"-01".length) : undefined,
        years[years.length - 1],
      ];
      if (last && last.date === date) last.count += 1;
      else years.push({ date, count: 1 });
    }
    this.#grid.show(years, anchor);
    this.setTitle(this.#subject.title);
    this.subtitle.textContent = counted(this.#listing?.total ?? 0);
    if (years.length > 0) this.hideMessage();
    else this.#subject.explainEmptiness(this);
  }

  /** @param {number} index */
  #makeCard(index) {
    const { date } = this.#periods[index];
    const href = urlWith({ view: this.#unit === "years" && date ? "months" : null, date: date ?? "none" });
    const title = this.#unit === "years" ? (date ?? "No date") : formatMonthName(date);
    const label = h("span", { class: "label" }, h("b", {}, title), h("span"));
    return h("a", { class: `period ${this.#unit}`, href, draggable: "false" }, h("span", { class: "cover" }), label);
  }

  /**
   * @param {HTMLElement} card
   * @param {number} index
   */
  async #updateCard(card, index) {
    const [{ start, count }, listing, [cover, label]] = [this.#periods[index], this.#listing, card.children];
    if (!listing || card.dataset.snapshot === listing.snapshot) return;
    card.dataset.snapshot = listing.snapshot;
    const asset = await listing.peek(start + Math.floor(count / 2)).catch(() => undefined);
    label.children[1].textContent = dotted(counted(count), this.#unit === "months" && asset && townOf(asset));
    if (!asset || !hasPicture(asset) || !card.isConnected || card.dataset.version === asset.version) return;
    card.dataset.version = asset.version;
    fill(cover, makeCover(asset, !asset.flags.includes("cloud")));
  }
}
