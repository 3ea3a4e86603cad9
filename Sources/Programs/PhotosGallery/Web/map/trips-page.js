import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { clockTime, counted, dotted } from "../core/format.js";
import { coverOf, placeURL } from "./place.js";
import { CardsPage } from "./places-page.js";

/**
 * @typedef {{title: string, countries: string[], since: string, until: string, count: number, place: string,
 *   cover: import("./place.js").Cover}} Trip
 */

/** Dates are shown by the clock where they were taken, which `clockTime` gives as if it were UTC. */
const days = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short", year: "numeric", timeZone: "UTC" });

/**
 * The trips of the library, the newest first.
 * @extends {CardsPage<Trip>}
 */
export class TripsPage extends CardsPage {
  constructor() {
    super("Trips");
  }

  async reload() {
    /** @type {{trips: Trip[]}} */
    const { trips } = await get("trips");
    this.subtitle.textContent = counted(trips.length, "trip");
    this.showCards(trips, makeCard);
    if (trips.length > 0) return;
    this.showMessage("trip", "No trips yet", "Photos with a place, from two days or more away from home, show here.");
  }
}

/** @param {Trip} trip */
function makeCard({ title, countries, since, until, count, place, cover }) {
  // A flight over the date line can end at an earlier local time than it began.
  const [first, last] = [clockTime(since), clockTime(until)].sort((a, b) => a - b);
  const picture = coverOf(cover);
  picture.querySelector("img")?.setAttribute("loading", "lazy");
  return h(
    "a",
    { class: "trip", href: placeURL(place), "data-key": place },
    picture,
    h("b", { class: "name" }, title),
    h("span", { class: "count" }, /** @type {any} */ (days).formatRange(first, last)),
    h("span", { class: "count" }, dotted(countries.length === 1 && countries[0], counted(count))),
  );
}
