import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { clockTime, counted, dotted, formatShortDay, formatTime, knownDateOf } from "../core/format.js";
import { ask, field, toast } from "../core/overlays.js";
import { askToUndo } from "./undo.js";

/** Between them, these have every offset that is in use, in summer and in winter. */
const zones = `Pacific/Pago_Pago Pacific/Honolulu Pacific/Marquesas America/Adak America/Anchorage America/Los_Angeles
  America/Denver America/Chicago America/Mexico_City America/New_York America/Halifax America/St_Johns America/Sao_Paulo
  America/Noronha Atlantic/Cape_Verde Atlantic/Reykjavik Europe/London Europe/Paris Africa/Lagos Europe/Athens
  Africa/Johannesburg Europe/Istanbul Africa/Nairobi Asia/Tehran Asia/Dubai Asia/Kabul Asia/Karachi Asia/Kolkata
  Asia/Kathmandu Asia/Dhaka Asia/Yangon Asia/Bangkok Asia/Shanghai Asia/Singapore Australia/Eucla Asia/Tokyo
  Australia/Darwin Australia/Adelaide Australia/Brisbane Australia/Sydney Australia/Lord_Howe Pacific/Noumea
  Pacific/Fiji Pacific/Auckland Pacific/Chatham Pacific/Tongatapu Pacific/Kiritimati`.split(/\s+/);

/** @param {number} offset In seconds east of UTC. */
export function formatOffset(offset) {
  const clock = new Date(Math.abs(offset) * 1000).toISOString().slice(11, offset % 60 === 0 ? 16 : 19);
  return offset === 0 ? "UTC" : `UTC${offset < 0 ? "−" : "+"}${clock}`;
}

/**
 * The offsets from UTC that clocks had at some moment, each with its cities.
 * @param {number} moment
 */
function offsetsAt(moment) {
  /** @type {Map<number, string[]>} */
  const cities = new Map();
  for (const timeZone of zones) {
    const options = /** @type {Intl.DateTimeFormatOptions} */ ({ timeZone, timeZoneName: "longOffset" });
    const [, sign, hours = 0, minutes = 0] =
      new Intl.DateTimeFormat("en-US", options).format(moment).match(/GMT([+−-])(\d+):(\d+)/) ?? [];
    const seconds = Number(hours) * 3600 + Number(minutes) * 60;
    const offset = sign === "+" ? seconds : 0 - seconds;
    cities.set(offset, [...(cities.get(offset) ?? []), timeZone.split("/")[1].replaceAll("_", " ")]);
  }
  return cities;
}

/**
 * @param {string[]} ids
 * @param {(fields: object) => Promise<unknown>} save
 */
export async function askForTimeZone(ids, save) {
  /** @type {import("../core/api.js").Details} */
  const first = await get(`assets/${ids[0]}`);
  const date = knownDateOf(first);
  if (!date) throw new Error(`${first.filename} has no date, so give it one first`);
  const present = first.timeZoneOffset ?? 0;
  const moment = clockTime(date) - present * 1000;
  const cities = offsetsAt(moment);
  const options = [...new Set([present, ...cities.keys()])]
    .sort((a, b) => a - b)
    .map((value) => {
      const label = dotted(formatOffset(value), cities.get(value)?.slice(0, 3).join(", "));
      return h("option", { value, selected: value === present }, label);
    });
  const zone = h("select", {}, ...options);
  const movesClock = h("input", { type: "checkbox" });
  const outcome = h("p", { class: "note", role: "status" });
  const showOutcome = () => {
    const clock = new Date(moment + 1000 * (movesClock.checked ? Number(zone.value) : present)).toISOString();
    outcome.textContent = `${first.filename} will show ${formatShortDay(clock)}, ${formatTime(clock)}.`;
  };
  zone.onchange = showOutcome;
  movesClock.onchange = showOutcome;
  showOutcome();
  const submit = async () => {
    await save({ timeZoneOffset: Number(zone.value), keepClock: !movesClock.checked });
    toast(`Changed the time zone of ${counted(ids.length)}`, { undo: askToUndo });
  };
  const title = ids.length > 1 ? `Change the time zone of ${counted(ids.length)}` : "Change time zone";
  ask(
    { title, confirm: "Change", submit },
    field("Time zone", zone),
    h("label", { class: "option" }, movesClock, "Move the time too, as for a camera that was left on home time"),
    outcome,
  );
}
