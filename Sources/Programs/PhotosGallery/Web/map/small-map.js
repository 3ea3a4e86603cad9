import { h } from "../core/dom.js";
import { WorldMap, townZoom } from "./map.js";

/** @type {{map: WorldMap, link: HTMLAnchorElement, started: Promise<boolean>, pin?: any} | undefined} */
let shared;

/**
 * The map in the Info panel, which leads to the large one. There is only one, since drawing a map takes time.
 * @param {import("../core/api.js").Details} details
 */
export function smallMap({ latitude, longitude = 0 }) {
  if (latitude === undefined) return undefined;
  if (!shared) {
    const map = new WorldMap();
    const link = h("a", { class: "small-map", "aria-label": "Show on the map", "data-key": "map" }, map.element);
    shared = { map, link, started: map.start({ isStill: true }) };
  }
  const small = shared;
  small.link.href = `/places?at=${latitude},${longitude}`;
  small.started.then((isDrawn) => {
    small.link.hidden = !isDrawn;
    if (!isDrawn) return;
    const { leaflet } = small.map;
    leaflet.invalidateSize().setView([latitude, longitude], townZoom - 1, { animate: false });
    small.pin ??= small.map.marker({ latitude, longitude }, h("span", { class: "map-pin" })).addTo(leaflet);
    small.pin.setLatLng([latitude, longitude]);
  });
  return small.link;
}
