/** Gives an element the whole screen where the browser allows that, and keeps the screen from going dark. */
export class FullScreen {
  #element;
  #isLeaving = false;
  /** @type {Promise<{release: () => Promise<void>} | undefined> | undefined} */
  #wakeLock;
  isPossible = document.fullscreenEnabled;

  /**
   * @param {HTMLElement} element
   * @param {{didChange: () => void, didEscape: () => void}} handlers `didEscape` is for leaving by the browser's own
   *   means, such as the Escape key, which the page never hears.
   */
  constructor(element, { didChange, didEscape }) {
    this.#element = element;
    element.addEventListener("fullscreenchange", () => {
      if (!this.isOn && !this.#isLeaving) didEscape();
      else didChange();
      this.#isLeaving = false;
    });
  }

  get isOn() {
    return document.fullscreenElement === this.#element;
  }

  /** A browser may refuse, and the element then stays in the window. */
  toggle() {
    if (!this.isPossible) return;
    this.#isLeaving = this.isOn;
    (this.isOn ? document.exitFullscreen() : this.#element.requestFullscreen()).catch(() => {});
  }

  /** @param {boolean} staysAwake */
  keepAwake(staysAwake) {
    this.#wakeLock?.then((lock) => lock?.release());
    // Only a secure page has a wake lock, and a device that is saving power refuses it.
    const { wakeLock } = /** @type {any} */ (navigator);
    this.#wakeLock = staysAwake ? wakeLock?.request("screen").catch(() => undefined) : undefined;
  }
}
