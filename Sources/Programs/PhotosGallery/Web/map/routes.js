import { MapPage } from "./map-page.js";
import { PlacesPage } from "./places-page.js";
import { TripsPage } from "./trips-page.js";

/**
 * The page of the map, the list of places or the trips, if the URL is that of one.
 * @param {URL} url
 */
export function placesPageFor({ pathname, searchParams }) {
  if (pathname === "/trips") return new TripsPage();
  if (pathname !== "/places") return undefined;
  return searchParams.get("view") === "list" ? new PlacesPage() : new MapPage();
}
