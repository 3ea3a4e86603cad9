import { get, send } from "../core/api.js";
import { announceChange } from "../core/changes.js";
import { h } from "../core/dom.js";
import { counted, dotted } from "../core/format.js";
import { ask, field } from "../core/overlays.js";
import { confirmEnding, copyField, formatInstant, localAddressNote } from "../family/controls.js";
import { chooseFiles } from "../library/upload.js";
import { ListPage, row, section } from "./list-page.js";

/** @typedef {{id: string, name: string, lastBackup?: string, files: number, otherFiles: number}} Device */

/** A phone that has sent nothing for this long may have stopped backing up. */
const quietMilliseconds = 14 * 86_400_000;

/**
 * The phones that back up into this library.
 * @extends {ListPage<Device[]>}
 */
export class DevicesPage extends ListPage {
  // A file that the library had already changes nothing in it, so no event tells of that.
  #timer = setInterval(() => document.hidden || this.refresh(), 5000);

  constructor() {
    super("Backup");
  }

  dispose() {
    super.dispose();
    clearInterval(this.#timer);
  }

  async fetchRecords() {
    return (await get("devices")).devices;
  }

  /** @param {Device[]} devices */
  sections(devices) {
    const text =
      "An app that speaks WebDAV, such as PhotoSync or FolderSync, can back a phone up by itself. " +
      "It can only add photos: deleting one on the phone leaves it here.";
    return [
      section("Phones", text, devices.map(deviceRow), ["Add a phone", addDevice]),
      section("From this browser", "Only what the library lacks is sent.", [], ["Choose photos", () => chooseFiles()]),
    ];
  }
}

/** @param {Device} device */
function deviceRow({ id, name, lastBackup, files, otherFiles }) {
  const isQuiet = lastBackup !== undefined && Date.now() - Date.parse(lastBackup) > quietMilliseconds;
  const note = dotted(
    lastBackup ? `Last backup ${formatInstant(lastBackup)}` : "No backup yet",
    files > 0 && counted(files, "file"),
    otherFiles > 0 && `${counted(otherFiles, "other file")} kept aside`,
  );
  const text = "It can no longer back up. The photos that it has sent stay.";
  const revoke = () =>
    confirmEnding({ title: `Revoke “${name}”?`, confirm: "Revoke", text }, () =>
      send("DELETE", `devices/${id}`).finally(announceChange),
    );
  return row({ symbol: isQuiet ? "warning" : "phone", title: name, note }, [
    { label: "Revoke…", icon: "remove", danger: true, run: revoke },
  ]);
}

function addDevice() {
  const name = h("input", { type: "text", required: true, maxlength: 80, dir: "auto", value: "My phone" });
  const submit = async () => {
    const { token } = await send("POST", "devices", { name: name.value });
    announceChange();
    ask(
      { title: `Set up “${name.value}”` },
      h("p", { class: "note" }, "Choose WebDAV in the backup app, and enter these. The password is not shown again."),
      copyField("Address", `${location.origin}/dav/`),
      copyField("User name", "phone"),
      copyField("Password", token),
      localAddressNote(),
    );
  };
  ask({ title: "Add a phone", confirm: "Add", submit }, field("Name", name));
  name.select();
}
