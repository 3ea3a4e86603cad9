import { h } from "../core/dom.js";

/**
 * @param {number} number
 * @param {number} maximumFractionDigits
 */
function rounded(number, maximumFractionDigits) {
  return number.toLocaleString(undefined, { maximumFractionDigits, useGrouping: false });
}

/**
 * Short times are fractions, as on a camera's dial.
 * @param {number} seconds
 */
function formatShutter(seconds) {
  return seconds < 0.3 ? `1/${Math.round(1 / seconds)} s` : `${rounded(seconds, 1)} s`;
}

/**
 * The camera's settings in one strip. The focal length is that of a 35 mm camera, if the file states it.
 * @param {import("../core/api.js").Exposure} exposure
 */
export function exposureStrip({ iso, focalLength, focalLengthIn35mm, bias = 0, fNumber, seconds }) {
  const length = focalLengthIn35mm ?? focalLength;
  const trueLength = focalLengthIn35mm && focalLength ? `, as on 35 mm film (${rounded(focalLength, 1)} mm)` : "";
  const settings = [
    ["Sensitivity", iso && `ISO ${rounded(iso, 0)}`],
    [`Focal length${trueLength}`, length && `${rounded(length, 1)} mm`],
    ["Exposure bias", Math.abs(bias) >= 0.05 && `${bias > 0 ? "+" : "−"}${rounded(Math.abs(bias), 1)} EV`],
    ["Aperture", fNumber && `ƒ/${rounded(fNumber, fNumber < 2 ? 2 : 1)}`],
    ["Exposure time", seconds && formatShutter(seconds)],
  ];
  const items = settings.filter(([, text]) => text).map(([title, text]) => h("li", { title }, String(text)));
  return h("ul", { class: "exposure", "aria-label": "Exposure" }, ...items);
}
