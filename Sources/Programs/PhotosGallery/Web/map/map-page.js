import { APIError, get } from "../core/api.js";
import { h } from "../core/dom.js";
import { counted } from "../core/format.js";
import { showError } from "../core/overlays.js";
import { remember } from "../core/router.js";
import { Page } from "../pages/page.js";
import { WorldMap, townZoom } from "./map.js";
import { coverOf, placeURL } from "./place.js";
import { explainNoPlaces, placesSwitch } from "./places-page.js";

/**
 * @typedef {import("./map.js").Position & {count: number, cover: import("./place.js").Cover, place: string,
 *   placeName?: string}} Cluster
 */

const shortNumber = new Intl.NumberFormat(undefined, { notation: "compact" });

/** The map of the library. The server clusters the photos in view, so the page has few markers at any size. */
export class MapPage extends Page {
  #map = new WorldMap();
  /** @type {Map<string, any>} By all that they show, so that one which stays the same stays on the map. */
  #markers = new Map();
  #requests = 0;

  constructor() {
    super();
    this.element.append(this.#map.element);
    this.tools.append(placesSwitch("map"));
    this.setTitle("Places");
  }

  /** @param {URL} url */
  async load(url) {
    const clusters = await this.#loadWorld();
    if (this.#map.leaflet || !(await this.#map.start())) return;
    const { leaflet } = this.#map;
    leaflet.on("moveend", () => this.#showClusters());
    const at = url.searchParams.get("at")?.split(",").map(Number);
    const view = history.state?.map;
    if (view) leaflet.setView(view.centre, view.zoom);
    else if (at?.length === 2 && at.every(Number.isFinite)) leaflet.setView(at, townZoom + 2);
    else if (clusters.length === 0) leaflet.setView([25, 0], 2);
    else {
      const points = clusters.map(({ latitude, longitude }) => [latitude, longitude]);
      leaflet.fitBounds(points, { padding: [48, 64], maxZoom: townZoom });
    }
  }

  async reload() {
    await this.#loadWorld();
    await this.#showClusters();
  }

  dispose() {
    super.dispose();
    this.#map.dispose();
  }

  /** Counts all the photos that have a place, and returns their clusters. */
  async #loadWorld() {
    /** @type {{clusters: Cluster[]}} */
    const { clusters } = await get("map", { zoom: 4 });
    this.subtitle.textContent = counted(clusters.reduce((sum, { count }) => sum + count, 0));
    this.#map.element.classList.toggle("empty", clusters.length === 0);
    if (clusters.length > 0) this.hideMessage();
    else explainNoPlaces(this);
    return clusters;
  }

  async #showClusters() {
    const { leaflet } = this.#map;
    if (!leaflet || location.pathname !== "/places") return;
    const number = ++this.#requests;
    const zoom = Math.round(leaflet.getZoom());
    const { lat, lng } = leaflet.getCenter();
    remember({ map: { centre: [lat, lng], zoom } });
    try {
      const { clusters } = await get("map", { area: this.#map.area, zoom });
      if (number === this.#requests && !this.isDisposed) this.#replaceMarkers(clusters);
    } catch (error) {
      // The page has its own notice for a server that is out of reach.
      if (!(error instanceof APIError && error.status === 0)) showError(error);
    }
  }

  /** @param {Cluster[]} clusters */
  #replaceMarkers(clusters) {
    const wanted = new Map(clusters.map((cluster) => [JSON.stringify(cluster), cluster]));
    for (const [key, marker] of this.#markers) {
      if (wanted.has(key)) continue;
      marker.remove();
      this.#markers.delete(key);
    }
    for (const [key, cluster] of wanted) {
      if (this.#markers.has(key)) continue;
      this.#markers.set(key, this.#map.marker(cluster, this.#makeLink(cluster)).addTo(this.#map.leaflet));
    }
  }

  /** @param {Cluster} cluster */
  #makeLink({ count, cover, place, placeName }) {
    const href = placeURL(place) + (count === 1 ? `&photo=${cover.id}` : "");
    const label = placeName ? `${counted(count)} around ${placeName.split(",")[0]}` : counted(count);
    // A drag of the map that starts on a marker ends with a click on it.
    const onclick = (/** @type {MouseEvent} */ event) =>
      event.detail > 0 && this.#map.leaflet.dragging.moved() && event.preventDefault();
    return h(
      "a",
      { class: "map-cluster", href, title: label, "aria-label": label, draggable: "false", onclick },
      coverOf(cover),
      count > 1 && h("b", {}, shortNumber.format(count)),
    );
  }
}
