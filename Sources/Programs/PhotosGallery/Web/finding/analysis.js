import { get, send } from "../core/api.js";
import { fill, h, pause } from "../core/dom.js";
import { formatSize } from "../core/format.js";
import { icon } from "../core/icons.js";
import { showError } from "../core/overlays.js";
import { Page } from "../pages/page.js";

/**
 * @typedef {object} Model
 * @property {"content" | "faces" | "text"} name
 * @property {string} credit
 * @property {string[]} hosts
 * @property {number} downloadBytes
 * @property {number} installedBytes
 * @property {boolean} installed
 * @property {number} [done]
 * @property {number} [pending]
 * @property {number} [waiting]
 */
/** @typedef {{models: Model[], downloaded?: number, problems: string[]}} Status */

/** @type {Record<Model["name"], {title: string, use: string, symbol: import("../core/icons.js").IconName}>} */
const descriptions = {
  content: { title: "Content", use: "Search for what a picture shows, in any language.", symbol: "search" },
  faces: { title: "Faces", use: "Group the photos by the people in them.", symbol: "person" },
  text: { title: "Text", use: "Search for the words on signs, papers and screenshots.", symbol: "file" },
};

/** How often a page asks how far the analysis is, in milliseconds. */
const pollInterval = 2000;

/** @param {Model} model */
function describeProgress({ done = 0, pending = 0, waiting = 0 }) {
  const total = (done + pending + waiting).toLocaleString();
  const count = pending + waiting === 0 ? `All ${total} looked at` : `${done.toLocaleString()} of ${total} looked at`;
  return waiting > 0 ? `${count}. ${waiting.toLocaleString()} cannot be read on this machine now.` : count;
}

/** A line that says when one model is missing or has not seen all the photos. It is empty otherwise. */
export class AnalysisWatch {
  element = h("p", { class: "analysis-note", role: "status" });
  #name;
  #didAdvance;
  #isStopped = false;

  /**
   * @param {Model["name"]} name
   * @param {() => void} didAdvance Called when the model has looked at more photos.
   */
  constructor(name, didAdvance) {
    this.#name = name;
    this.#didAdvance = didAdvance;
  }

  async start() {
    this.#follow(await this.#show());
  }

  stop() {
    this.#isStopped = true;
  }

  /** @param {number | undefined} shown How many photos were done when the line was last drawn. */
  async #follow(shown) {
    await pause(pollInterval);
    if (this.#isStopped) return;
    const done = document.hidden ? shown : await this.#show();
    if (done !== undefined && done !== shown) this.#didAdvance();
    this.#follow(done);
  }

  async #show() {
    /** @type {Status | undefined} The page itself reports a server that is out of reach. */
    const status = await get("analysis").catch(() => undefined);
    const model = status?.models.find(({ name }) => name === this.#name);
    if (!model) return undefined;
    const missing = {
      faces: "Faces are not looked for yet.",
      content: "What the pictures show was not searched.",
      text: "",
    };
    const text = model.installed ? (model.pending ? `${describeProgress(model)} so far.` : "") : missing[this.#name];
    const link = h("a", { href: "/analysis" }, model.installed ? "Details" : "Set that up");
    if (this.element.firstChild?.textContent !== `${text} `) fill(this.element, ...(text ? [`${text} `, link] : []));
    return model.done;
  }
}

/** The models: what they are for, what they cost, the button that gets them, and how far they have come. */
export class AnalysisPage extends Page {
  #content = h("div", { class: "analysis" });
  #drawn = "";
  #timer = setInterval(() => this.refresh(), pollInterval);

  constructor() {
    super();
    this.element.append(this.#content);
    this.setTitle("Search and Faces");
  }

  load() {
    return this.reload();
  }

  async reload() {
    this.#show(await get("analysis"));
  }

  dispose() {
    super.dispose();
    clearInterval(this.#timer);
  }

  /** @param {Status} status */
  #show(status) {
    if (JSON.stringify(status) === this.#drawn) return;
    this.#drawn = JSON.stringify(status);
    const promise =
      "The models run on this machine, behind everything else. No picture, and nothing about one, leaves it.";
    fill(
      this.#content,
      h("p", {}, promise),
      ...status.models.map(makeModelRow),
      ...status.problems.map((text) => h("p", { class: "problem", role: "alert" }, text)),
      this.#makeDownload(status),
    );
  }

  /** @param {Status} status */
  #makeDownload({ models, downloaded, problems }) {
    if (downloaded !== undefined) {
      const text = downloaded < 1 ? `Downloading: ${Math.floor(downloaded * 100)}%` : "Installing…";
      return h("div", { class: "download" }, text, h("progress", { value: downloaded }));
    }
    const missing = models.filter(({ installed }) => !installed);
    if (missing.length === 0 && problems.length === 0) return undefined;
    /** @type {(part: "downloadBytes" | "installedBytes") => string} */
    const size = (part) => formatSize(missing.reduce((sum, model) => sum + model[part], 0));
    const onclick = () => send("POST", "analysis/models").then((status) => this.#show(status), showError);
    const label = missing.length > 0 ? `Download ${size("downloadBytes")}` : "Check and mend the models";
    const room = missing.length > 0 && h("p", {}, `They will take ${size("installedBytes")} on this machine.`);
    return h("div", { class: "download" }, h("button", { class: "button primary", onclick }, label), room);
  }
}

/** @param {Model} model */
function makeModelRow(model) {
  const { title, use, symbol } = descriptions[model.name];
  const { done = 0, pending = 0 } = model;
  const source = `${formatSize(model.downloadBytes)} from ${model.hosts.join(" and ")}`;
  const state = model.installed ? (model.done === undefined ? "Installed" : describeProgress(model)) : source;
  return h(
    "section",
    {},
    icon(symbol),
    h(
      "div",
      {},
      h("h2", {}, title),
      h("p", {}, use),
      h("p", { class: "count" }, model.credit),
      h("p", { class: "count" }, state),
      pending > 0 && h("progress", { value: done / (done + pending) }),
    ),
  );
}
