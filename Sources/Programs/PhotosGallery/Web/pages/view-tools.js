import { h, refill } from "../core/dom.js";
import { iconButton } from "../core/icons.js";
import { showMenu } from "../core/overlays.js";

/** @typedef {import("../core/overlays.js").Action} Action */

/** A timeline's buttons for zoom, for squares or rows, and for the slideshow. A narrow bar has them in one menu. */
export class ViewTools {
  #page;
  element = h("div", { class: "view-tools" });

  /** @param {import("./timeline.js").TimelinePage} page */
  constructor(page) {
    this.#page = page;
  }

  /** @returns {Record<"smaller" | "larger" | "layout" | "slideshow", Action & {isSpent?: boolean}>} */
  get actions() {
    const page = this.#page;
    const { zoom, grid } = page;
    /** @type {(direction: number) => {run: () => void, isSpent: boolean}} */
    const stepping = (direction) => ({
      run: () => zoom.step(direction, grid.list.clientWidth),
      isSpent: !zoom.columnsAfter(direction, grid.list.clientWidth),
    });
    const toggle = () => zoom.toggleRows();
    return {
      smaller: { label: "Zoom out", icon: "minus", ...stepping(-1) },
      larger: { label: "Zoom in", icon: "plus", ...stepping(1) },
      layout: zoom.showsRows
        ? { label: "Show squares", icon: "squares", run: toggle }
        : { label: "Show uncropped", icon: "rows", run: toggle },
      slideshow: { label: "Slideshow", icon: "play", run: () => page.startSlideshow() },
    };
  }

  draw() {
    const { actions } = this;
    // A button that is replaced between press and release loses the click.
    const state = JSON.stringify(actions);
    if (this.element.dataset.state === state) return;
    this.element.dataset.state = state;
    const buttons = Object.entries(actions).map(([name, { icon, label, run, isSpent }]) =>
      iconButton(icon, label, run, { "data-key": name, "aria-disabled": isSpent && "true" }),
    );
    /** @type {(button: HTMLElement) => void} */
    const openMenu = (button) => {
      const { layout, larger, smaller, slideshow } = this.actions;
      showMenu(button, [layout, larger, smaller, slideshow].filter(({ isSpent }) => !isSpent));
    };
    refill(this.element, ...buttons, iconButton("rows", "View options", openMenu, { class: "icon-button view-menu" }));
  }
}
