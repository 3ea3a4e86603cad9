import { get } from "../core/api.js";
import { h, refill } from "../core/dom.js";
import { counted } from "../core/format.js";
import { iconButton } from "../core/icons.js";
import { showMenu } from "../core/overlays.js";
import { Page } from "../pages/page.js";
import { AnalysisWatch } from "./analysis.js";
import { askToRename, facePicture, personActions, personURL } from "./people-actions.js";

/** How many more people each press of the button shows. */
const step = 200;

/** Everyone who is in the photos, or those who have been hidden. */
export class PeoplePage extends Page {
  #showsHidden;
  #wanted = step;
  #drawn = "";
  #cards = h("ul", { class: "people-cards" });
  #more = h("button", { class: "button", hidden: true, onclick: () => this.#showMore() }, "Show more");
  // Groups of faces are no change to the library, so no event tells of them.
  #analysis = new AnalysisWatch("faces", () => this.refresh());

  /** @param {boolean} showsHidden */
  constructor(showsHidden) {
    super();
    this.#showsHidden = showsHidden;
    this.element.append(this.#analysis.element, h("div", { class: "people" }, this.#cards, this.#more));
    this.setTitle(showsHidden ? "Hidden People" : "People");
    if (showsHidden) this.setParent({ id: "people", kind: "group" });
  }

  async load() {
    await this.#analysis.start();
    await this.reload();
  }

  async reload() {
    const { total, hiddenCount, people } = await this.#fetch();
    const state = JSON.stringify([hiddenCount, people]);
    if (state === this.#drawn) return;
    this.#drawn = state;
    this.subtitle.textContent = total === 1 ? "1 person" : `${total.toLocaleString()} people`;
    const hidden = h("a", { class: "button", href: "/people/hidden" }, `Hidden (${hiddenCount})`);
    refill(this.tools, !this.#showsHidden && hiddenCount > 0 && hidden);
    refill(this.#cards, ...people.map(makeCard));
    this.#more.hidden = people.length >= total;
    if (total > 0) this.hideMessage();
    else if (this.#showsHidden) this.showMessage("person", "Nobody is hidden", "Hidden people are listed here.");
    else this.showMessage("person", "No people yet", "People come from faces, and from names that were imported.");
  }

  dispose() {
    super.dispose();
    this.#analysis.stop();
  }

  /** @returns {Promise<import("./people-actions.js").PeoplePage>} */
  async #fetch() {
    const query = { hidden: String(this.#showsHidden), limit: step };
    const page = await get("people", query);
    for (let offset = step; offset < Math.min(this.#wanted, page.total); offset += step) {
      page.people.push(...(await get("people", { ...query, offset })).people);
    }
    return page;
  }

  #showMore() {
    this.#wanted += step;
    this.refresh();
  }
}

/** @param {import("./people-actions.js").Person} person */
function makeCard(person) {
  const { id, name, cover, count } = person;
  const link = h(
    "a",
    { href: personURL(person), "data-key": id, "aria-label": name ?? `Unnamed person, ${counted(count)}` },
    facePicture(cover),
    name && h("b", { dir: "auto" }, name),
  );
  const addName = h("button", { class: "add-name", onclick: () => askToRename(person) }, "Add a name");
  const options = iconButton("more", "Options", (button) => showMenu(button, personActions(person)), {
    "data-key": `options ${id}`,
  });
  return h("li", {}, link, !name && addName, h("span", { class: "count" }, counted(count)), options);
}
