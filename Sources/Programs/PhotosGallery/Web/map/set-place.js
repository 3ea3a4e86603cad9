import { get, reasonOf } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { counted } from "../core/format.js";
import { ask, field, showError, toast } from "../core/overlays.js";
import { changeAssets } from "../library/asset-actions.js";
import { askToUndo } from "../library/undo.js";
import { WorldMap, townZoom } from "./map.js";

/** @typedef {import("./map.js").Town} Town */

/** How long typing must pause, in milliseconds, before the text is looked up. */
const typingPause = 400;

/**
 * Asks where some assets were taken. The field always holds the answer: a click on the map writes its position there.
 * @param {string[]} ids
 * @param {() => void} didChange
 */
export async function askForPlace(ids, didChange) {
  /** @type {import("../core/api.js").Details} */
  const { latitude, longitude = 0, placeName } = await get(`assets/${ids[0]}`);
  const input = h("input", { required: true, autocomplete: "off", maxlength: 1000, placeholder: placeName });
  const choices = h("div", { class: "place-choices", "aria-live": "polite" });
  const map = new WorldMap();
  /** @type {any} */
  let pin;
  /** @type {{text: string, town: Town} | undefined} The town that was chosen among namesakes, and the field's text. */
  let chosen;
  let typing = 0;

  /** @type {(position: Town, zoom?: number) => void} */
  const mark = (position, zoom) => {
    if (!map.leaflet) return;
    if (zoom !== undefined) map.leaflet.setView([position.latitude, position.longitude], zoom, { animate: false });
    pin?.remove();
    pin = map.marker(position, h("span", { class: "map-pin" })).addTo(map.leaflet);
  };
  /** @type {(town: Town) => void} */
  const choose = (town) => {
    input.value = town.name ?? "";
    chosen = { text: input.value, town };
    fill(choices);
    mark(town, townZoom);
  };
  const lookUp = async () => {
    const search = input.value;
    /** @type {{towns: Town[]}} */
    const { towns } = search.trim() ? await get("towns", { search, limit: 6 }) : { towns: [] };
    if (search !== input.value) return;
    if (towns.length === 1) mark(towns[0], townZoom);
    const isUnknown = search.trim() !== "" && towns.length === 0;
    fill(
      choices,
      ...towns.map((town) => town.name && h("button", { type: "button", onclick: () => choose(town) }, town.name)),
      isUnknown && "No such town is known. Click on the map instead.",
    );
  };
  input.oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(() => lookUp().catch((error) => fill(choices, reasonOf(error))), typingPause);
  };

  /** @type {(location: string, report: string) => Promise<void>} */
  const save = async (location, report) => {
    await changeAssets(ids, { location });
    dialog.close();
    didChange();
    toast(`${report} the place of ${counted(ids.length)}`, { undo: askToUndo });
  };
  const submit = () => {
    const town = chosen?.text === input.value ? chosen.town : undefined;
    return save(town ? `${town.latitude},${town.longitude}` : input.value, "Changed");
  };
  const onclick = () => save("", "Removed").catch(showError);
  const remove = h("button", { type: "button", class: "button", onclick }, "Remove");
  const title = ids.length > 1 ? `Change the place of ${counted(ids.length)}` : "Change place";
  const dialog = ask(
    { title, confirm: "Change", submit },
    field("A town, a position or the link of a map", input),
    choices,
    map.element,
  );
  dialog.classList.add("place-sheet");
  if (ids.length > 1 || latitude !== undefined) dialog.querySelector("footer")?.prepend(remove);
  dialog.addEventListener("close", () => {
    clearTimeout(typing);
    map.dispose();
  });

  if (!(await map.start())) return;
  if (latitude === undefined) map.leaflet.setView([25, 0], 1);
  else mark({ latitude, longitude }, townZoom);
  map.leaflet.on("click", (/** @type {any} */ { latlng }) => {
    const { lat, lng } = latlng.wrap();
    input.value = `${lat.toFixed(5)}, ${lng.toFixed(5)}`;
    fill(choices);
    mark({ latitude: lat, longitude: lng });
  });
}
