/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Makes an element. A string child is always text, and an attribute whose value is a function is a listener.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * Like `fill`, but the focus moves to the new element that has the same `data-key`.
 * @param {HTMLElement} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  const focused = document.activeElement;
  const key = element.contains(focused) && focused?.getAttribute("data-key");
  fill(element, ...children);
  const heir = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * An image that gets the class `loaded` or `failed`.
 * @param {string} url
 */
export function picture(url) {
  const image = h("img", { alt: "", draggable: "false", decoding: "async", src: url });
  if (image.complete && image.naturalWidth > 0) image.className = "loaded";
  image.onload = () => image.classList.add("loaded");
  image.onerror = () => image.classList.add("failed");
  return image;
}

/**
 * Removes an element, and frees the connections of its images that are still on their way.
 * @param {Element} element
 */
export function discard(element) {
  for (const image of element.querySelectorAll("img")) if (!image.complete) image.removeAttribute("src");
  element.remove();
}

/** @param {Event} event */
export function isTyping({ target }) {
  return target instanceof Element && target.matches("input, textarea, select");
}

/** @param {KeyboardEvent} event */
export function hasModifier(event) {
  return event.ctrlKey || event.metaKey || event.altKey;
}

/**
 * @param {number} value
 * @param {number} least Wins if it is above `most`.
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
