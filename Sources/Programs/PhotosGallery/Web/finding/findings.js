import { get, send } from "../core/api.js";
import { announceChange } from "../core/changes.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { askForName, facePicture, personURL } from "./people-actions.js";

/** @typedef {{region?: string, person?: string, name?: string}} Face */

/**
 * The parts of the info panel with an asset's faces and its text.
 * @param {import("../core/api.js").Asset} asset
 */
export async function loadFindings(asset) {
  /** @type {{faces: Face[], text: string[]}} Whoever may not see them gets the panel without. */
  const { faces, text } = await get(`assets/${asset.id}/findings`).catch(() => ({ faces: [], text: [] }));
  const lines = h("div", { class: "picture-text", dir: "auto", tabindex: 0 }, text.join("\n"));
  return {
    faces: faces.length > 0 && h("div", { class: "faces" }, ...faces.map((face) => makeFace(asset, face))),
    text: text.length > 0 && h("div", { class: "fact" }, icon("screen"), h("div", {}, "Text in the picture", lines)),
  };
}

/**
 * A face leads to its person, and its name can be changed.
 * @param {import("../core/api.js").Asset} asset
 * @param {Face} face
 */
function makeFace(asset, { region, person, name }) {
  const image = facePicture(region ? { ...asset, region } : undefined);
  const link = person ? h("a", { href: personURL({ id: person }), "aria-label": name ?? "This person" }, image) : image;
  const onclick = () =>
    askForName({ title: "Who is this?", value: name }, (chosen) =>
      send("POST", "people", { name: chosen, ids: [asset.id], region }).finally(announceChange),
    );
  const label = region
    ? h("button", { class: !name && "add-name", dir: "auto", onclick }, name ?? "Add a name")
    : h("span", { dir: "auto" }, name);
  return h("div", {}, link, label);
}
