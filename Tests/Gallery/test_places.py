import functools
import http.server
import threading

import samples
from harness import BrowserTest, ServerTest
from selenium.webdriver import ActionChains

BERGEN, OSLO, ROME = (60.39, 5.32), (59.91, 10.75), (41.89, 12.48)


@functools.cache
def travel_files():
    """Five days in Norway, a day in Rome, and a photo with no place."""
    folder = samples.new_folder()
    places = [BERGEN, BERGEN, BERGEN, OSLO, OSLO]
    shots = [(f"norway-{day}", f"05:0{day}", place) for day, place in enumerate(places, 1)]
    for number, (name, day, place) in enumerate([*shots, ("rome", "08:01", ROME), ("nowhere", "09:01", None)]):
        path = samples.png(folder / f"{name}.png", number)
        tags = place and [f"-GPSLatitude*={place[0]}", f"-GPSLongitude*={place[1]}"]
        samples.run(
            "exiftool", "-q", "-overwrite_original", f"-DateTimeOriginal=2024:{day} 12:00:00", *tags or [], path
        )
    return folder


class PlacesAPI(ServerTest):
    files = staticmethod(travel_files)

    def test_each_place_selects_its_own_assets(self):
        countries = self.api("GET", "places")["countries"]
        groups = [*countries, *countries[0]["towns"], *self.api("GET", "trips")["trips"]]
        groups += self.api("GET", "map?area=58,4,62,12&zoom=7")["clusters"]
        self.assertEqual([group["count"] for group in groups], [5, 1, 3, 2, 5, 3, 2])
        for group in groups:
            self.assertEqual(
                self.api("GET", f"assets?place={group['place']}".replace(" ", "+"))["total"], group["count"]
            )
        self.assertEqual(self.api("GET", "assets?place=country:Atlantis")["total"], 0)

    def test_bad_input_is_refused_with_its_cause(self):
        paths = ["map?area=1,2,3", "map?area=nan,0,1,1", "map?zoom=23", "map?zoom=15", "towns?area=5,0,1,1"]
        for path in [*paths, "assets?place=moon", "assets?place=area:", "assets?place=area:1,1,0,0"]:
            self.assertEqual(self.request("GET", f"/api/{path}").status, 400, path)
        self.assertEqual(self.request("GET", "/api/trips/none").status, 404)
        refusal = self.request("PATCH", "/api/assets", {"ids": [self.id_of("rome.png")], "location": "Xyzzy"})
        self.assertEqual((refusal.status, b"Xyzzy" in refusal.body), (400, True))
        for path in ["map", "places", "trips", "towns", "tiles"]:
            self.assertEqual(self.request("GET", f"/api/{path}", authorized=False).status, 401)


class Places(BrowserTest):
    files = staticmethod(travel_files)

    def clusters(self):
        return sorted(self.js("$$('.map-cluster').map(marker => marker.ariaLabel)"))

    def test_the_map_leads_to_photos_and_follows_the_library(self):
        # In a lower window the map would start so far out that Bergen and Oslo were one cluster.
        self.resize(1200, 1000)
        self.open()
        self.press("Places")
        self.until(self.clusters, ["1 item around Rome", "2 items around Oslo", "3 items around Bergen"])
        self.assertGreater(self.js("$('.map-land').getAttribute('d').length"), 10_000)
        self.until(lambda: self.js("$$('.map-town').some(town => town.textContent === 'London')"))
        for _ in range(2):
            self.until(lambda: not self.js("$('.leaflet-zoom-anim')"))
            before = self.js("history.state.map.zoom")
            self.press("Zoom out")
            self.until(lambda: self.js("history.state.map.zoom"), before - 1)
        self.until(self.clusters, ["1 item around Rome", "5 items around Oslo"])
        self.press("5 items around Oslo")
        self.until(self.tiles, [f"norway-{day}.png" for day in range(5, 0, -1)])
        self.browser.back()
        self.until(self.clusters, ["1 item around Rome", "5 items around Oslo"])
        self.photokit("set", "--search", "oslo", "--hidden", "true")
        self.photokit("delete", "--search", "rome")
        self.until(self.clusters, ["3 items around Bergen"])
        hosts = self.js("performance.getEntriesByType('resource').map(request => new URL(request.name).host)")
        self.assertEqual(set(hosts), {f"127.0.0.1:{self.port}"})

    def test_the_list_and_the_trips_lead_to_photos_on_a_phone(self):
        self.resize(390, 760, touch=True)
        self.open("/places")
        self.press("List")
        names = "$$('.country .name').map(name => name.textContent)"
        self.until(lambda: self.js(names), ["Norway", "Bergen", "Oslo", "Italy", "Rome"])
        self.press("Oslo")
        self.until(self.tiles, ["norway-5.png", "norway-4.png"])
        self.open("/trips")
        self.press("Bergen and Oslo")
        self.expect_text(".titles h1", "Bergen and Oslo")
        self.until(lambda: len(self.tiles()), 5)

    def change_place(self):
        self.press("More")
        self.press("Change place…")
        self.find(".place-sheet .map-land")

    def test_a_place_is_set_by_name_or_by_a_click_and_shows_in_info(self):
        self.view("nowhere.png")
        self.press("Info")
        self.find(".fact")
        self.assertIsNone(self.js("$('.small-map')"))
        self.change_place()
        self.find(".place-sheet input").send_keys("Portland")
        self.press("Portland, Maine, United States")
        self.press("Change")
        self.until(lambda: self.stored("nowhere.png")["placeName"], "Portland, Maine, United States")
        self.find(".small-map .map-pin")

        self.until(lambda: not self.js("$('dialog')"))
        self.change_place()
        before = self.stored("nowhere.png")
        ActionChains(self.browser).move_to_element_with_offset(self.find(".place-sheet .map"), -91, 0).click().perform()
        self.press("Change")
        # At this zoom a degree is 91 pixels.
        self.until(lambda: round(self.stored("nowhere.png")["longitude"] - before["longitude"], 1), -1)

        self.press("Show on the map")
        self.until(lambda: len(self.clusters()), 1)
        self.click(".map-cluster")
        self.expect_viewer_on("nowhere.png")
        self.change_place()
        self.press("Remove")
        self.until(lambda: self.stored("nowhere.png")["latitude"], None)

    def test_street_tiles_come_from_the_address_that_the_owner_sets(self):
        tile = samples.png(samples.new_folder() / "tile.png", 1).read_bytes()

        class Tiles(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.end_headers()
                self.wfile.write(tile)

            def log_message(self, *arguments):
                pass

        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Tiles)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.photokit("config", "map-tiles", f"http://127.0.0.1:{server.server_port}/{{z}}/{{x}}/{{y}}.png")
        self.photokit("config", "map-credit", samples.MARKUP)
        self.open("/places")
        self.until(lambda: self.js("$$('.leaflet-tile-loaded').some(tile => tile.naturalWidth > 0)"))
        self.expect_text(".map-credit", samples.MARKUP)
