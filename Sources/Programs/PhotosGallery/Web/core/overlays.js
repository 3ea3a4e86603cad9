import { reasonOf } from "./api.js";
import { clamp, h } from "./dom.js";
import { icon } from "./icons.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {{label: string, icon: import("./icons.js").IconName, run: () => unknown, danger?: boolean}} Action */

/** Where toasts and the progress of uploads appear. */
export const notices = h("div", { class: "notices", "aria-live": "polite" });
document.body.append(notices);

/**
 * @param {string} text
 * @param {{undo?: () => unknown, isError?: boolean}} options
 */
export function toast(text, { undo, isError = false } = {}) {
  const element = h(
    "div",
    { class: "toast", role: isError && "alert" },
    isError && icon("warning"),
    h("span", {}, text),
  );
  const onclick = () => {
    element.remove();
    undo?.();
  };
  if (undo) element.append(h("button", { type: "button", onclick }, "Undo"));
  notices.querySelector(".toast")?.remove();
  notices.prepend(element);
  // It stays for someone who is on the way to Undo.
  const expire = () => (element.matches(":hover, :focus-within") ? setTimeout(expire, 1000) : element.remove());
  setTimeout(expire, undo || isError ? 8000 : 3000);
}

/** @param {unknown} error */
export function showError(error) {
  toast(reasonOf(error), { isError: true });
}

/**
 * Shows a modal dialog, which goes when it is closed or when the person leaves the view.
 * @param {HTMLDialogElement} dialog
 */
export function present(dialog) {
  const close = () => dialog.close();
  addEventListener("popstate", close);
  dialog.addEventListener("close", () => {
    removeEventListener("popstate", close);
    dialog.remove();
  });
  dialog.addEventListener("click", (event) => event.target === dialog && wasOutside && close());
  let wasOutside = false;
  dialog.addEventListener("pointerdown", (event) => (wasOutside = event.target === dialog));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A form that stays open, with the reason, if `submit` fails. Without `submit` it has only a Close button.
 * @param {{title: string, confirm?: string, danger?: boolean, submit?: () => unknown}} options
 * @param {Child[]} content
 */
export function ask({ title, confirm, danger = false, submit }, ...content) {
  const problem = h("p", { class: "problem", role: "alert" });
  const cancel = h(
    "button",
    { type: "button", class: "button", onclick: () => dialog.close() },
    submit ? "Cancel" : "Close",
  );
  const accept = h("button", { class: `button ${danger ? "danger" : "primary"}` }, confirm);
  const form = h("form", {}, h("h2", {}, title), ...content, problem, h("footer", {}, cancel, submit && accept));
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { class: "sheet", "aria-label": title }, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (!submit) return;
    accept.disabled = true;
    try {
      await submit();
      dialog.close();
    } catch (error) {
      problem.textContent = reasonOf(error);
      accept.disabled = false;
    }
  };
  return present(dialog);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * These attributes together bring up the keypad on iOS.
 * @param {{min: number, max: number, value: number, title: string}} attributes
 */
export function wholeNumberInput(attributes) {
  return h("input", { type: "number", inputmode: "numeric", pattern: "[0-9]*", required: true, ...attributes });
}

/**
 * @param {HTMLElement} button
 * @param {(Action | false | undefined)[]} actions
 */
export function showMenu(button, actions) {
  const items = /** @type {Action[]} */ (actions.filter(Boolean)).map((action) => {
    const onclick = () => {
      menu.close();
      action.run();
    };
    return h(
      "button",
      { role: "menuitem", class: action.danger && "danger", onclick },
      icon(action.icon),
      action.label,
    );
  });
  const menu = present(
    h("dialog", { class: "menu" }, h("div", { role: "menu", "aria-label": button.title }, ...items)),
  );
  menu.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: items.length - 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    items[(items.findIndex((item) => item === document.activeElement) + step) % items.length].focus();
  };
  const { right, top, bottom } = button.getBoundingClientRect();
  const fitsBelow = bottom + menu.offsetHeight + 12 < innerHeight;
  menu.style.left = `${clamp(right - menu.offsetWidth, 8, innerWidth - menu.offsetWidth - 8)}px`;
  menu.style.top = `${fitsBelow ? bottom + 4 : Math.max(8, top - menu.offsetHeight - 4)}px`;
}
