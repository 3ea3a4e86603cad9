import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { iconButton } from "../core/icons.js";

/** @typedef {{latitude: number, longitude: number}} Position */
/** @typedef {Position & {name?: string}} Town */
/** @typedef {[number, number][]} Line Latitudes and longitudes. */
/** @typedef {{land: Line[], lakes: Line[], borders: Line[]}} Outlines */

/** Web Mercator ends at this latitude. */
const topLatitude = 85.05;
/** At this zoom the offline map shows a town among its neighbours. */
export const townZoom = 7;

/** @type {Promise<{L: any, outlines: Outlines, tiles: {template?: string, credit?: string}}> | undefined} */
let loading;

/** Loads what every map needs, when the first one is shown. */
async function loadParts() {
  const style = h("link", { rel: "stylesheet", href: "/leaflet/leaflet.css" });
  const styled = new Promise((resolve) => (style.onload = style.onerror = resolve));
  // It comes first, so that the gallery's own styles win.
  document.head.prepend(style);
  const address = "/leaflet/leaflet.js";
  const script = import(address).catch(() => {
    throw new Error("The map needs Leaflet. On the gallery's machine, run: apt install libjs-leaflet");
  });
  const outlines = fetch("/map/outlines.json").then((response) => response.json());
  const [L, { steps, land, lakes, borders }, tiles] = await Promise.all([script, outlines, get("tiles")]);
  await styled;
  /** @type {(lines: number[][]) => Line[]} */
  const decode = (lines) => lines.map((line) => decodeLine(line, steps));
  return { L, tiles, outlines: { land: decode(land), lakes: decode(lakes), borders: decode(borders) } };
}

/**
 * @param {number[]} moves From each point to the next, to the north and then to the east.
 * @param {number} steps How many make a degree.
 */
function decodeLine(moves, steps) {
  /** @type {Line} */
  const line = [];
  let north = 0;
  let east = 0;
  for (let index = 0; index < moves.length; index += 2) {
    north += moves[index];
    east += moves[index + 1];
    line.push([north / steps, east / steps]);
  }
  return line;
}

/** A map of the world: offline outlines with the names of towns, or street tiles if the owner has set their address. */
export class WorldMap {
  #canvas = h("div", { class: "map-canvas" });
  #credit = h("p", { class: "map-credit" });
  #labelRequests = 0;
  #isDisposed = false;
  #resizing = new ResizeObserver(() => this.leaflet?.invalidateSize());
  element = h("div", { class: "map" }, this.#canvas, this.#credit);
  /** @type {any} Leaflet's module, once the map has started. */
  L;
  /** @type {any} Leaflet's map, once the map has started. */
  leaflet;

  /**
   * Draws the map. Give it a view afterwards.
   * @param {{isStill?: boolean}} options A still map cannot be moved.
   * @returns {Promise<boolean>} False if it cannot be drawn, which it then says itself.
   */
  async start({ isStill = false } = {}) {
    try {
      const { L, outlines, tiles } = await (loading ??= loadParts());
      if (this.#isDisposed) return false;
      this.L = L;
      this.leaflet = L.map(this.#canvas, leafletOptions(isStill));
      if (tiles.template) this.#addTiles(tiles.template, tiles.credit);
      else this.#addOutlines(outlines);
    } catch (error) {
      loading = undefined;
      fill(this.element, h("p", { class: "problem" }, error instanceof Error && error.message));
      return false;
    }
    this.#resizing.observe(this.#canvas);
    if (!isStill) this.#addZoomButtons();
    return true;
  }

  dispose() {
    this.#isDisposed = true;
    this.#resizing.disconnect();
    // A zoom that is under way would otherwise end on a map that is gone.
    if (this.leaflet) this.leaflet._animatingZoom = false;
    this.leaflet?.remove().off();
    this.leaflet = undefined;
  }

  /** What is in view, as the API takes an area. */
  get area() {
    const bounds = this.leaflet.getBounds();
    const latitudes = [bounds.getSouth(), bounds.getNorth()].map((side) => Math.max(-90, Math.min(90, side)));
    const longitudes = [bounds.getWest(), bounds.getEast()].map((side) => Math.max(-180, Math.min(180, side)));
    return [latitudes[0], longitudes[0], latitudes[1], longitudes[1]].join();
  }

  /**
   * Makes a marker, which is not on the map yet. Its element places itself by its styles.
   * @param {Position} position
   * @param {HTMLElement} element
   * @param {object} options Leaflet's, for a marker.
   */
  marker({ latitude, longitude }, element, options = {}) {
    const icon = this.L.divIcon({ html: element, className: "map-anchor", iconSize: [0, 0] });
    return this.L.marker([latitude, longitude], { icon, interactive: false, keyboard: false, ...options });
  }

  /**
   * @param {string} template
   * @param {string | undefined} credit
   */
  #addTiles(template, credit) {
    const layer = this.L.tileLayer(template, { noWrap: true, maxZoom: 19, bounds: worldBounds() });
    // Public servers refuse a request that does not say which site it is from.
    layer.on("tileloadstart", (/** @type {any} */ { tile }) => (tile.referrerPolicy = "origin"));
    layer.addTo(this.leaflet);
    fill(this.#credit, credit);
  }

  /** @param {Outlines} outlines */
  #addOutlines({ land, lakes, borders }) {
    const { L, leaflet } = this;
    const renderer = L.svg({ padding: 0.5 });
    L.polygon(land, { renderer, interactive: false, className: "map-land" }).addTo(leaflet);
    L.polygon(lakes, { renderer, interactive: false, className: "map-lake" }).addTo(leaflet);
    L.polyline(borders, { renderer, interactive: false, className: "map-border" }).addTo(leaflet);
    const labels = L.layerGroup().addTo(leaflet);
    leaflet.on("moveend", () => this.#label(labels));
    fill(this.#credit, "Natural Earth · GeoNames");
  }

  /**
   * Names the largest towns in view, as far as their names have room.
   * @param {any} layer
   */
  async #label(layer) {
    const number = ++this.#labelRequests;
    /** @type {{towns: Town[]}} The map is of use without names. */
    const { towns } = await get("towns", { area: this.area, limit: 80 }).catch(() => ({ towns: [] }));
    if (number !== this.#labelRequests || !this.leaflet) return;
    layer.clearLayers();
    /** @type {{x: number, y: number}[]} */
    const taken = [];
    for (const town of towns) {
      const point = this.leaflet.latLngToContainerPoint([town.latitude, town.longitude]);
      if (taken.some(({ x, y }) => Math.abs(x - point.x) < 120 && Math.abs(y - point.y) < 44)) continue;
      taken.push(point);
      const label = h("span", { class: "map-town", "aria-hidden": "true" }, town.name);
      this.marker(town, label, { pane: "shadowPane" }).addTo(layer);
    }
  }

  #addZoomButtons() {
    const zoomIn = iconButton("plus", "Zoom in", () => this.leaflet.zoomIn());
    const zoomOut = iconButton("minus", "Zoom out", () => this.leaflet.zoomOut());
    this.element.append(h("div", { class: "map-zoom" }, zoomIn, zoomOut));
  }
}

function worldBounds() {
  return [
    [-topLatitude, -180],
    [topLatitude, 180],
  ];
}

/**
 * Leaflet's own controls write markup as text, which the page's policy forbids.
 * @param {boolean} isStill
 */
function leafletOptions(isStill) {
  const gestures = ["dragging", "touchZoom", "doubleClickZoom", "scrollWheelZoom", "boxZoom", "keyboard"];
  return {
    zoomControl: false,
    attributionControl: false,
    // Its stand-in for taps would make a second click in Safari.
    tap: false,
    minZoom: 0,
    maxZoom: 19,
    maxBounds: isStill ? undefined : worldBounds(),
    ...Object.fromEntries(gestures.map((name) => [name, !isStill])),
  };
}
