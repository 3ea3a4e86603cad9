import { send } from "../core/api.js";
import { announceChange } from "../core/changes.js";
import { h } from "../core/dom.js";
import { counted, dotted, formatSize } from "../core/format.js";
import { icon } from "../core/icons.js";
import { ask, field } from "../core/overlays.js";
import { copyField, formatInstant, localAddressNote, option, qrCode } from "./controls.js";

/**
 * @typedef {object} Link
 * @property {string} id
 * @property {string} path
 * @property {string} title
 * @property {string} [expires]
 * @property {boolean} expired
 * @property {boolean} password
 * @property {boolean} originals
 * @property {number} [quota]
 * @property {number} uploaded
 */

const day = 86_400_000;

/** @param {[string, number][]} choices */
function select(choices) {
  return h("select", {}, ...choices.map(([title, value]) => h("option", { value }, title)));
}

/**
 * Asks what a new link allows, makes it and shows it.
 * @param {{album: import("../core/api.js").Album, hasMembers?: boolean} | {ids: string[]}} subject
 */
export function createLink(subject) {
  const album = "album" in subject ? subject.album : undefined;
  const ids = "ids" in subject ? subject.ids : undefined;
  const title = h("input", { type: "text", required: true, maxlength: 80, dir: "auto", value: "Photos" });
  const lasts = select([["Never", 0], ["In a day", day], ["In a week", 7 * day], ["In 30 days", 30 * day]]);
  const password = h("input", { type: "text", minlength: 4, autocomplete: "off", autocapitalize: "none" });
  password.placeholder = "None";
  const originals = h("input", { type: "checkbox" });
  const uploads = h("input", { type: "checkbox" });
  const quota = select([["2 GB", 2e9], ["10 GB", 1e10], ["50 GB", 5e10], ["200 MB", 2e8]]);
  const quotaField = field("They can add up to", quota);
  quotaField.hidden = true;
  uploads.onchange = () => (quotaField.hidden = !uploads.checked);
  const submit = async () => {
    const link = await send("POST", "links", {
      ...(album ? { album: album.id } : { ids, title: title.value }),
      expires: Number(lasts.value) ? new Date(Date.now() + Number(lasts.value)).toISOString() : undefined,
      password: password.value || undefined,
      originals: originals.checked,
      quota: uploads.checked ? Number(quota.value) : undefined,
    });
    announceChange();
    showLink(link);
  };
  const what = album ? `“${album.title}”` : counted(ids?.length ?? 0);
  ask(
    { title: `Share ${what} by link`, confirm: "Create link", submit },
    h("p", { class: "note" }, "Anyone with the link can see and download these photos. Hidden ones are left out."),
    "album" in subject && subject.hasMembers && h("p", { class: "note" }, "So are those that other members add."),
    !album && field("Title", title),
    h("div", { class: "row" }, field("Ends", lasts), field("Password", password)),
    option(originals, "Give the original files", "They can tell where each photo was taken."),
    album && !album.group && option(uploads, "Let guests add photos"),
    quotaField,
  );
}

/** @param {Link} link */
export function describeLink({ expired, expires, password, originals, quota, uploaded }) {
  return dotted(
    expired ? "Ended" : expires ? `Until ${formatInstant(expires)}` : "No end",
    password && "Password",
    originals ? "Originals" : "No places",
    quota !== undefined && `Guests added ${formatSize(uploaded)} of ${formatSize(quota)}`,
  );
}

/** @param {Link} link */
export function showLink(link) {
  const url = location.origin + link.path;
  // Closing the system's sheet without a choice counts as a failure.
  const onclick = () => navigator.share({ title: link.title, url }).catch(() => {});
  ask(
    { title: `Link to “${link.title}”` },
    qrCode(url),
    copyField("Link", url),
    "share" in navigator && h("button", { type: "button", class: "button primary", onclick }, icon("share"), "Send…"),
    h("p", { class: "note" }, describeLink(link)),
    localAddressNote(),
  );
}
