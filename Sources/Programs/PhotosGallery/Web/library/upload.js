import { reasonOf, send } from "../core/api.js";
import { announceChange } from "../core/changes.js";
import { h } from "../core/dom.js";
import { counted, dotted } from "../core/format.js";
import { icon, iconButton } from "../core/icons.js";
import { isGuest } from "../core/key.js";
import { notices } from "../core/overlays.js";
import { sha256 } from "../core/sha256.js";
import { ResumableUpload } from "../core/tus.js";

/**
 * @typedef {object} Upload
 * @property {File} file
 * @property {string} group Files of one group can pair by name.
 * @property {string} [album]
 * @property {Upload[]} [shot] The files that may pair with it, and itself.
 * @property {Promise<string>} [hash]
 * @property {Promise<Record<string, string>>} [known] Of the first of a shot: the assets that have its files.
 */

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

/**
 * What the names of one picture's files have in common, such as IMG_1234 for IMG_E1234.JPG.
 * @param {Upload} upload
 */
function shotKeyOf({ file, group }) {
  const stem = file.name.toLowerCase().split(".")[0];
  return `${group} ${stem.replace(/[-_]edited$|_o$/, "").replace(/^([a-z]{3}[a-z_])[eo](?=\d{4})/, "$1")}`;
}

/** Sends files one after another, so that the halves of a pair meet, and shows how far it is. */
class UploadPanel {
  /** @type {Upload[]} */
  #uploads = [];
  #next = 0;
  #tally = { imported: 0, duplicate: 0, sidecar: 0, failed: 0 };
  #bytes = { sent: 0, all: 0 };
  /** @type {AbortController | undefined} Set while it runs. */
  #run;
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
    return this.#run !== undefined;
  }

  /** @param {Upload[]} uploads */
  add(uploads) {
    /** @type {Map<string, Upload[]>} */
    const shots = new Map();
    for (const upload of uploads) {
      upload.shot = shots.get(shotKeyOf(upload)) ?? [];
      upload.shot.push(upload);
      shots.set(shotKeyOf(upload), upload.shot);
    }
    this.#uploads = this.#uploads.concat(uploads.sort((a, b) => turnOf(a) - turnOf(b)));
    for (const { file } of uploads) this.#bytes.all += file.size;
    if (!this.isRunning) this.#sendAll();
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
    this.#run?.abort();
  }

  async #sendAll() {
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
    this.#run = undefined;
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
   * Asks whether the library has a file, and otherwise sends it.
   * @param {Upload} upload
   * @returns {Promise<import("../core/tus.js").Report>}
   */
  async #send(upload) {
    const { file, group, album, shot = [upload] } = upload;
    const { signal } = (this.#run = new AbortController());
    const hashes = [];
    for (const one of shot) hashes.push(await (one.hash ??= sha256(one.file, signal)));
    const hash = hashes[shot.indexOf(upload)];
    // A guest may not ask. If the question fails, sending the file gives the reason or waits for the connection.
    const ask = async (/** @type {string[]} */ sha256) => (await send("POST", "uploads/known", { sha256 })).known;
    const known = isGuest ? {} : await (shot[0].known ??= ask(hashes).catch(() => ({})));
    // A new sidecar or half finds the other files of its shot only if they are sent with it.
    if (hashes.every((one) => one in known)) {
      if (album) await send("PATCH", `albums/${album}`, { add: [known[hash]] });
      return { outcome: "duplicate" };
    }
    /** @type {(sent: number, isWaiting: boolean) => void} */
    const showProgress = (sent, isWaiting) => {
      this.#progress.value = (this.#bytes.sent + sent) / (this.#bytes.all || 1);
      this.#detail.textContent = isWaiting ? "Waiting for the connection…" : file.name;
    };
    const metadata = { name: file.name, group, album, modified: Math.max(0, Math.floor(file.lastModified / 1000)) };
    return new ResumableUpload(file, metadata, `${hash}-${album ?? ""}`, showProgress, signal).run();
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

/**
 * @param {File[]} files
 * @param {string} [album]
 */
export function uploadFiles(files, album) {
  const group = newGroup();
  upload(files.map((file) => ({ file, group, album })));
}

/** @param {string} [album] */
export function chooseFiles(album) {
  document.querySelector("input[type=file]")?.remove();
  const input = document.body.appendChild(h("input", { type: "file", multiple: true, hidden: true }));
  input.onchange = () => uploadFiles([...(input.files ?? [])], album);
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

/**
 * @param {() => string | undefined} albumInView
 * @param {string} otherwise Where files go when no album is in view.
 */
export function acceptDroppedFiles(albumInView, otherwise = "the library") {
  const words = h("b");
  const veil = h("div", { class: "drop-veil" }, h("div", {}, icon("upload"), words));
  let hiding = 0;
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    words.textContent = `Drop to add to ${albumInView() ? "this album" : otherwise}`;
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
