/** A text field that saves when it is left or on Enter. Escape brings back what was saved. */
export class SavingField {
  #saved = "";
  #save;
  /** Counts the texts that the field has been used for, so that a late failure does not touch the next one. */
  #uses = 0;

  /**
   * @param {HTMLInputElement | HTMLTextAreaElement} input
   * @param {(text: string) => Promise<boolean>} save Says whether it succeeded.
   * @param {{keepsFocus?: boolean}} options Whether the focus stays after Enter.
   */
  constructor(input, save, { keepsFocus = false } = {}) {
    this.input = input;
    this.#save = save;
    input.dir = "auto";
    input.onblur = () => this.#saveChange();
    input.onkeydown = (event) => {
      if (event.isComposing || event.shiftKey || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      if (event.key === "Escape") input.value = this.#saved;
      if (event.key === "Enter" && keepsFocus) this.#saveChange();
      else /** @type {HTMLElement | null} */ (input.closest("[tabindex]"))?.focus();
    };
  }

  /**
   * Shows the stored text, unless the field has something that is not saved yet.
   * @param {string} text
   * @param {boolean} isReadOnly
   */
  show(text, isReadOnly) {
    const { input } = this;
    input.readOnly = isReadOnly;
    input.hidden = isReadOnly && !text;
    if (input.value !== this.#saved || input.value === text) return;
    input.value = text;
    // A field changes some text, such as its line breaks, and that must not count as an edit.
    this.#saved = input.value;
  }

  /** Saves any change, and empties the field for another text. */
  finish() {
    this.#saveChange();
    this.#uses += 1;
    this.clear();
  }

  clear() {
    this.input.value = "";
    this.#saved = "";
  }

  async #saveChange() {
    const use = this.#uses;
    const before = this.#saved;
    const typed = this.input.value;
    if (typed === before) return;
    this.#saved = typed;
    if ((await this.#save(typed.trim())) || use !== this.#uses) return;
    // What could not be saved stays in the field, to be corrected or tried again.
    if (this.input.value === this.#saved) this.input.value = typed;
    this.#saved = before;
  }
}
