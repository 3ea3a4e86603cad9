import { get } from "../core/api.js";
import { h, refill } from "../core/dom.js";
import { counted, dotted } from "../core/format.js";
import { remember } from "../core/router.js";
import { Page } from "../pages/page.js";
import { coverOf, placeURL } from "./place.js";

/** @typedef {{name: string, count: number, place: string}} Town */
/** @typedef {Town & {cover: import("./place.js").Cover, towns: Town[]}} Country */

/**
 * A page of cards that come from one request. It keeps its position through a change, and through Back.
 * @template Item
 */
export class CardsPage extends Page {
  #list = h("div", { class: "place-cards" });
  #shown = "";

  /** @param {string} title */
  constructor(title) {
    super();
    this.element.append(this.#list);
    this.setTitle(title);
  }

  async load() {
    await this.reload();
    this.#list.scrollTop = history.state?.scrollTop ?? 0;
  }

  rememberPosition() {
    if (this.#shown) remember({ scrollTop: this.#list.scrollTop });
  }

  /**
   * @param {Item[]} items
   * @param {(item: Item) => HTMLElement} makeCard
   */
  showCards(items, makeCard) {
    const state = JSON.stringify(items);
    if (state !== this.#shown) refill(this.#list, ...items.map(makeCard));
    this.#shown = state;
    if (items.length > 0) this.hideMessage();
  }
}

/**
 * The countries of the library, each with its towns.
 * @extends {CardsPage<Country>}
 */
export class PlacesPage extends CardsPage {
  constructor() {
    super("Places");
    this.tools.append(placesSwitch("list"));
  }

  async reload() {
    /** @type {{countries: Country[]}} */
    const { countries } = await get("places");
    const towns = countries.reduce((sum, country) => sum + country.towns.length, 0);
    const total = countries.length === 1 ? "1 country" : `${countries.length} countries`;
    this.subtitle.textContent = dotted(total, counted(towns, "town"));
    this.showCards(countries, makeCountry);
    if (countries.length === 0) explainNoPlaces(this);
  }
}

/** @param {Country} country */
function makeCountry(country) {
  /** @type {(place: Town, ...before: HTMLElement[]) => HTMLElement} */
  const link = ({ name, count, place }, ...before) =>
    h(
      "a",
      { href: placeURL(place), "data-key": place, title: place.slice(place.indexOf(":") + 1) },
      ...before,
      h("span", { class: "name" }, name),
      h("span", { class: "count" }, count.toLocaleString()),
    );
  return h(
    "section",
    { class: "country" },
    h("h2", {}, link(country, coverOf(country.cover))),
    h("div", { class: "chips" }, ...country.towns.map((town) => link(town))),
  );
}

/** @param {"map" | "list"} current */
export function placesSwitch(current) {
  return h(
    "nav",
    { class: "view-switch", "aria-label": "View" },
    h("a", { href: "/places", "aria-current": current === "map" && "page" }, "Map"),
    h("a", { href: "/places?view=list", "aria-current": current === "list" && "page" }, "List"),
  );
}

/** @param {Page} page */
export function explainNoPlaces(page) {
  page.showMessage("pin", "No photo has a place", "To give some one, select them and choose Change place.");
}
