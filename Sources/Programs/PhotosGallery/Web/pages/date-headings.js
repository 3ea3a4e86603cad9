import { fill, h } from "../core/dom.js";
import { counted, dotted, formatShortDay, formatShortMonthAndYear, formatWeekday, townOf } from "../core/format.js";
import { icon } from "../core/icons.js";

/** @typedef {import("../core/listing.js").Day} Day */

/** A narrower heading has room for the weekday or the place, but not for both. */
const roomyWidth = 200;

/** @param {string | undefined} date */
export function isMonth(date) {
  return date?.length === "2025-08".length;
}

/**
 * Joins the days of each month, for tiles so small that the headings of days would outweigh them.
 * @param {Day[]} days
 */
export function monthsOf(days) {
  /** @type {Day[]} */
  const months = [];
  for (const day of days) {
    const date = day.date?.slice(0, "2025-08".length);
    const last = months[months.length - 1];
    if (last && last.date === date) last.count += day.count;
    else months.push({ date, count: day.count });
  }
  return months;
}

/**
 * Names a day or a month, and the places where most of its first assets were taken.
 * @param {HTMLElement} element
 * @param {import("../grid/layout.js").Section} section
 * @param {number} width
 * @param {import("../core/listing.js").Listing | undefined} listing
 */
export function fillDateHeading(element, { date, start, count }, width, listing) {
  /** @type {Map<string, number>} */
  const shots = new Map();
  let isGuessed = date !== undefined;
  for (let index = start; index < start + Math.min(count, 100); index++) {
    isGuessed &&= listing?.at(index)?.dateGuessed === true;
    const place = townOf(listing?.at(index));
    if (place) shots.set(place, (shots.get(place) ?? 0) + 1);
  }
  const places = [...shots].sort((a, b) => b[1] - a[1]).map(([place]) => place);
  const title = isMonth(date) ? formatShortMonthAndYear(date) : formatShortDay(date);
  const hasRoom = width > roomyWidth || places.length === 0;
  const note = date && hasRoom && (isMonth(date) ? counted(count) : formatWeekday(date));
  const more = places.length > 2 && `${places.length - 2} more`;
  const subtitle = dotted(isGuessed ? "Date guessed" : note, ...places.slice(0, 2), more);
  if (element.textContent === title + subtitle) return;
  const hint = `Select this ${isMonth(date) ? "month" : "day"}`;
  const check = h("span", { class: "day-check", title: hint, "data-start": start }, icon("select"));
  fill(element, h("div", {}, h("b", {}, title), check), subtitle && h("span", {}, subtitle));
}
