import { apiURL, reasonOf } from "../core/api.js";
import { announceChange } from "../core/changes.js";
import { h } from "../core/dom.js";
import { counted, dotted } from "../core/format.js";
import { icon, iconButton } from "../core/icons.js";
import { notices } from "../core/overlays.js";

/** @typedef {{file: File, group: string, album?: string}} Upload Files of one group can pair by name. */

const mostProblemsShown = 100;

const newGroup = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/**
 * Edits and then sidecars are sent last, since each looks for its original when it arrives.
 * @param {Upload} upload
 */
function turnOf({ file: { name } }) {
  if (/\.(xmp|aae)$/i.test(name)) return 2;
  return /^[a-z]{3}[a-z_]e\d{4}|[-_]edited\.\w+$/i.test(name) ? 1 : 0;
}

/** Sends files one after another, so that the halves of a pair meet, and shows how far it is. */
class UploadPanel {
  /** @type {Upload[]} */
  #uploads = [];
  #next = 0;
  #tally = { imported: 0, duplicate: 0, sidecar: 0, failed: 0 };
  #bytes = { sent: 0, all: 0 };
  /** @type {XMLHttpRequest | undefined} Set while it runs. */
  #request;
  #title = h("b");
  #detail = h("p");
  #progress = h("progress", { "aria-label": "Upload", value: 0 });
  #problems = h("ul");
  #stop = iconButton("close", "Stop", () => (this.isRunning ? this.#cancel() : this.element.remove()));
  element = h("section", { class: "uploads", "aria-label": "Uploads" });

  constructor() {
    this.element.append(h("header", {}, this.#title, this.#stop), this.#progress, this.#detail, this.#problems);
    notices.append(this.element);
  }

  get isRunning() {
    return this.#request !== undefined;
  }

  /** @param {Upload[]} uploads */
  add(uploads) {
    this.#uploads = this.#uploads.concat(uploads.sort((a, b) => turnOf(a) - turnOf(b)));
    for (const { file } of uploads) this.#bytes.all += file.size;
    if (!this.isRunning) this.#run();
  }

  /** @param {string} problem */
  report(problem) {
    this.#tally.failed += 1;
    this.#list(problem);
  }

  /** @param {string} problem */
  #list(problem) {
    if (this.#problems.childElementCount < mostProblemsShown) this.#problems.append(h("li", {}, problem));
  }

  #cancel() {
    this.#uploads.length = this.#next;
    this.#request?.abort();
  }

  async #run() {
    while (this.#next < this.#uploads.length) {
      const upload = this.#uploads[this.#next++];
      this.#title.textContent = `Uploading ${this.#next.toLocaleString()} of ${this.#uploads.length.toLocaleString()}`;
      this.#detail.textContent = upload.file.name;
      try {
        const { outcome, damaged, reason } = await this.#send(upload);
        this.#tally[outcome] += 1;
        if (damaged) this.#list(`${upload.file.name}: ${reason}`);
        announceChange();
      } catch (error) {
        const [{ name }, reason] = [upload.file, reasonOf(error)];
        this.report(reason.includes(name) ? reason : `${name}: ${reason}`);
      }
      this.#bytes.sent += upload.file.size;
    }
    this.#request = undefined;
    const { imported, duplicate, sidecar, failed } = this.#tally;
    this.#title.textContent = imported > 0 ? `Added ${counted(imported, "file")}` : "Nothing was added";
    this.#detail.textContent = dotted(
      duplicate > 0 && `${duplicate} already in the library`,
      sidecar > 0 && `${counted(sidecar, "sidecar")} applied`,
      failed > 0 && `${failed} not added`,
    );
    this.#progress.remove();
    this.#stop.title = "Close";
    this.#stop.setAttribute("aria-label", "Close");
    if (!this.#problems.hasChildNodes()) setTimeout(() => this.element.remove(), 6000);
  }

  /**
   * @param {Upload} upload
   * @returns {Promise<{outcome: "imported" | "duplicate" | "sidecar", damaged?: boolean, reason?: string}>}
   */
  #send({ file, group, album }) {
    // Unlike `fetch`, it tells how much has been sent.
    const request = (this.#request = new XMLHttpRequest());
    const modified = Math.max(0, Math.floor(file.lastModified / 1000));
    request.open("POST", apiURL("uploads", { name: file.name, group, album, modified }));
    request.responseType = "json";
    request.upload.onprogress = ({ loaded }) =>
      (this.#progress.value = (this.#bytes.sent + loaded) / (this.#bytes.all || 1));
    return new Promise((resolve, reject) => {
      request.onload = () => {
        const { outcome, error = `the gallery answered with status ${request.status}` } = request.response ?? {};
        return outcome ? resolve(request.response) : reject(new Error(error));
      };
      // A refusal that comes before the whole file is sent can look like this too.
      request.onerror = () => reject(new Error("cut off: the gallery has stopped, or has no room for it"));
      request.onabort = () => reject(new Error("stopped"));
      request.send(file);
    });
  }
}

/** @type {UploadPanel | undefined} */
let panel;
addEventListener("beforeunload", (event) => panel?.isRunning && event.preventDefault());

/**
 * @param {Upload[]} uploads
 * @param {string[]} problems
 */
function upload(uploads, problems = []) {
  if (!panel?.isRunning) {
    panel?.element.remove();
    panel = new UploadPanel();
  }
  for (const problem of problems) panel.report(problem);
  panel.add(uploads);
}

/** @param {string} [album] */
export function chooseFiles(album) {
  document.querySelector("input[type=file]")?.remove();
  const input = document.body.appendChild(h("input", { type: "file", multiple: true, hidden: true }));
  input.onchange = () => {
    const group = newGroup();
    upload([...(input.files ?? [])].map((file) => ({ file, group, album })));
  };
  input.click();
}

/**
 * @param {(FileSystemEntry | File)[]} entries
 * @param {string[]} problems Gets what cannot be read.
 * @returns {AsyncGenerator<Upload>}
 */
async function* filesAmong(entries, problems) {
  const group = newGroup();
  for (const entry of entries
    .filter(({ name }) => !name.startsWith("."))
    .sort((a, b) => a.name.localeCompare(b.name))) {
    try {
      if (entry instanceof File) {
        yield { file: entry, group };
      } else if (entry.isFile) {
        yield { file: await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends)), group };
      } else {
        yield* filesAmong(await entriesOf(/** @type {FileSystemDirectoryEntry} */ (entry)), problems);
      }
    } catch (error) {
      problems.push(`${entry.name}: ${reasonOf(error)}`);
    }
  }
}

/** @param {FileSystemDirectoryEntry} folder */
async function entriesOf(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (;;) {
    const some = await new Promise((...ends) => reader.readEntries(...ends));
    if (some.length === 0) return entries;
    entries.push(...some);
  }
}

/** @param {() => string | undefined} albumInView */
export function acceptDroppedFiles(albumInView) {
  const words = h("b");
  const veil = h("div", { class: "drop-veil" }, h("div", {}, icon("upload"), words));
  let hiding = 0;
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    words.textContent = `Drop to add to ${albumInView() ? "this album" : "the library"}`;
    if (!veil.isConnected) document.body.append(veil);
    clearTimeout(hiding);
    hiding = setTimeout(() => veil.remove(), 400);
  });
  document.addEventListener("drop", async (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    veil.remove();
    const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []);
    const [album, problems] = [albumInView(), /** @type {string[]} */ ([])];
    const uploads = [];
    for await (const found of filesAmong(entries, problems)) uploads.push({ ...found, album });
    upload(uploads, problems);
  });
}
