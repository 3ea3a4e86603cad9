import { send } from "../core/api.js";
import { h } from "../core/dom.js";
import { iconButton } from "../core/icons.js";
import { ask, showError, toast } from "../core/overlays.js";

/** @typedef {import("../core/dom.js").Child} Child */

/**
 * Text to be copied, with a button that does so.
 * @param {string} label
 * @param {string} text
 */
export function copyField(label, text) {
  const input = h("input", { type: "text", readonly: true, value: text, "aria-label": label });
  input.onfocus = () => input.select();
  const button = iconButton("copy", `Copy the ${label.toLowerCase()}`, () => {
    input.select();
    // The newer clipboard is missing on a page without TLS.
    if (document.execCommand("copy")) button.classList.add("done");
  });
  return h("div", { class: "field" }, h("span", {}, label), h("div", { class: "copy" }, input, button));
}

/**
 * A QR code, which appears once the server has encoded it.
 * @param {string} text
 */
export function qrCode(text) {
  const canvas = h("canvas", { class: "qr-code", role: "img", "aria-label": "QR code" });
  const margin = 4;
  send("POST", "qr-code", { text }).then((/** @type {{rows: string[]}} */ { rows }) => {
    canvas.width = canvas.height = rows.length + 2 * margin;
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    for (const [y, row] of rows.entries()) {
      for (const [x, square] of [...row].entries()) if (square === "1") context.fillRect(margin + x, margin + y, 1, 1);
    }
    canvas.classList.add("drawn");
  }, showError);
  return canvas;
}

/** Says so if this page's address, which links are made of, is of no use on another device. */
export function localAddressNote() {
  const isLocal = /^(127\.|localhost$|\[::1\]$)/.test(location.hostname);
  const text = "This address works only on this computer. For others, open the gallery by its network address.";
  return isLocal && h("p", { class: "note" }, text);
}

/**
 * A checkbox with its label.
 * @param {HTMLInputElement} box
 * @param {string} title
 * @param {string} [note]
 */
export function option(box, title, note) {
  return h("label", { class: "option" }, box, h("span", {}, title, note && h("small", {}, note)));
}

/**
 * Asks before something is ended.
 * @param {{title: string, confirm: string, text: string, done?: string}} words
 * @param {() => Promise<unknown>} end
 */
export function confirmEnding({ title, confirm, text, done }, end) {
  const submit = async () => {
    await end();
    if (done) toast(done);
  };
  ask({ title, confirm, danger: true, submit }, h("p", {}, text));
}

/** @param {string} date An instant, as the API writes it. */
export function formatInstant(date) {
  return new Date(date).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
