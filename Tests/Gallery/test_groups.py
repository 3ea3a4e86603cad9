"""People, and the other albums that an import or a sync makes."""

import contextlib
import functools
import json
import sqlite3

import samples
from harness import BrowserTest
from selenium.webdriver import Keys

PEOPLE = ["ada", samples.MARKUP_NAME, "Zoë"]


def picture(path, number):
    path.parent.mkdir(parents=True, exist_ok=True)
    return samples.png(path, number)


def add_takeout(folder):
    for number, (name, people) in enumerate({"both.png": ["Zoë", "ada"], "one.png": PEOPLE[1:]}.items()):
        path = picture(folder / "Takeout/Google Photos/Photos from 2020" / name, number)
        taken = {"timestamp": str(1_600_000_000 + number)}
        facts = {"title": name, "photoTakenTime": taken, "people": [{"name": person} for person in people]}
        path.with_name(f"{name}.json").write_text(json.dumps(facts))


def add_apple_library(folder):
    """Its album Family is shared, and the person Bo is in one shared picture and one that is the owner's."""
    root = folder / "Photos.photoslibrary"
    picture(root / "scopes/cloudsharing/data/A/shared.png", 10)
    picture(root / "originals/A/own.png", 11)
    (root / "database").mkdir()
    with contextlib.closing(sqlite3.connect(root / "database/Photos.sqlite")) as database:
        database.executescript("""
            CREATE TABLE ZASSET (Z_PK, ZUUID, ZDIRECTORY, ZFILENAME, ZDATECREATED, ZSAVEDASSETTYPE);
            INSERT INTO ZASSET VALUES (1, 'A1', 'A', 'shared.png', 6e8, 4), (2, 'A2', 'A', 'own.png', 7e8, 3);
            CREATE TABLE ZGENERICALBUM (Z_PK, ZKIND, ZTITLE);
            INSERT INTO ZGENERICALBUM VALUES (1, 1505, 'Family');
            CREATE TABLE Z_1ASSETS (Z_1ALBUMS, Z_2ASSETS);
            INSERT INTO Z_1ASSETS VALUES (1, 1);
            CREATE TABLE ZPERSON (Z_PK, ZFULLNAME);
            INSERT INTO ZPERSON VALUES (1, 'Bo');
            CREATE TABLE ZDETECTEDFACE (ZPERSON, ZASSET);
            INSERT INTO ZDETECTEDFACE VALUES (1, 1), (1, 2);
        """)


@functools.cache
def moved_in_files():
    folder = samples.new_folder()
    add_takeout(folder)
    add_apple_library(folder)
    picture(folder / "DCIM/100CANON/card.png", 20)
    return folder


class GroupTest(BrowserTest):
    def import_synced(self):
        folder = samples.new_folder() / "Pictures"
        for number, name in enumerate(["Trips/Oslo/fjord.png", "Trips/Rome/forum.png"]):
            picture(folder / name, 30 + number)
        self.photokit("import", folder, "--synced")
        return folder

    def groups(self):
        return self.js("$$('.sidebar a[href^=\"/groups/\"] .name').map(name => name.textContent)")

    def cards(self):
        return self.js(
            """$$('.album-card:has(img.loaded)').sort((a, b) => a.dataset.index - b.dataset.index)
            .map(card => card.querySelector('b').textContent)"""
        )

    def labels(self, selector):
        return self.js("$$(arguments[0]).map(e => e.ariaLabel ?? e.textContent)", selector)

    def album(self, group, title):
        return next(a["id"] for a in self.api("GET", f"albums?group={group}")["albums"] if a["title"] == title)

    def can_drag(self, selector):
        event = "new DragEvent('dragstart', {bubbles: true, cancelable: true})"
        return self.js(f"arguments[0].dispatchEvent({event})", self.find(selector))


class MovedIn(GroupTest):
    files = staticmethod(moved_in_files)

    def test_a_link_to_an_imported_shared_album_shows_its_photos(self):
        token = self.api("POST", "links", {"album": self.album("shared", "Family")})["token"]
        page = self.request("GET", "/api/assets", headers={"Authorization": f"Bearer {token}"})
        self.assertEqual([asset["filename"] for asset in json.loads(page.body)["assets"]], ["shared.png"])

    def test_leads_to_each_group_and_its_photos(self):
        self.import_synced()
        self.open()
        self.until(self.groups, ["Shared", "Synced Albums", "Synced Events", "From Devices"])
        for group, albums, tiles in [
            ("Shared", ["Family"], ["shared.png"]),
            ("Synced Albums", ["Trips"], ["fjord.png", "forum.png"]),
            ("Synced Events", ["Oslo", "Rome"], ["forum.png"]),
            ("From Devices", ["Imports"], ["card.png"]),
        ]:
            self.press(group)
            self.until(self.cards, albums)
            self.assertEqual(self.labels("main .tools button, .album-card button, .album-card[draggable=true]"), [])
            self.click(f'.album-card[data-index="{len(albums) - 1}"]')
            self.until(lambda: sorted(self.tiles()), tiles)
            self.assertEqual((self.text("h1"), self.labels("main .tools > button")), (albums[-1], ["Select", "Share"]))
            self.press(f"Up to {group}")
            self.expect_text("h1", group)
        self.browser.refresh()
        self.expect_text(".sidebar [aria-current] .name", "From Devices")
        self.until(self.cards, ["Imports"])
        # The console would show the refusal of a move.
        self.find(".scroller").send_keys(Keys.HOME, "]")
        self.press("All albums")
        self.expect_text(".message h2", "No albums yet")

    def test_imported_names_are_people(self):
        self.open()
        self.press("People")
        self.until(lambda: sorted(self.labels(".people-cards b")), sorted([samples.MARKUP_NAME, "ada", "Bo", "Zoë"]))
        self.press("Zoë")
        self.until(lambda: sorted(self.tiles()), ["both.png", "one.png"])

    def test_offers_only_what_the_selected_photos_allow(self):
        self.open(f"/albums/{self.album('people', 'Bo')}")
        self.assertEqual([self.can_drag(self.tile(name)) for name in ["shared.png", "own.png"]], [False, True])
        self.press("Select")
        for name, buttons, menu in [
            (
                "own.png",
                ["Favourite", "Add to album…", "Delete"],
                ["More like this", "Rotate", "Rotate anticlockwise", "Add a person…"]
                + ["Change date…", "Change time zone…", "Change place…", "Hide"],
            ),
            ("shared.png", [], []),
        ]:
            self.click(self.tile(name))
            self.until(lambda: self.labels(".selection-bar button"), ["End the selection", "Share", *buttons, "More"])
            self.press("More")
            self.until(lambda: self.labels("dialog[open] button"), ["Select all", "Slideshow", *menu])
            self.keys(Keys.ESCAPE)
        self.assertFalse(self.can_drag(self.tile("own.png")))

    def test_search_finds_a_person_but_add_to_album_does_not(self):
        self.open("/search?q=zo")
        self.press("Zoë")
        self.expect_text("h1", "Zoë")
        self.assertEqual(self.api("GET", "albums?search=zo")["total"], 0)

    def test_the_api_refuses_every_change(self):
        self.import_synced()
        mine, own = self.api("POST", "albums", {"title": "Mine"})["id"], self.id_of("own.png")
        before = self.records("albums"), self.records("list", "--all"), self.api("GET", "albums?group=any")

        def refusal(method, path, body=None):
            response = self.request(method, f"/api/{path}", body)
            return response.status, json.loads(response.body)["error"]

        for group in ["people", "shared", "synced", "events", "devices"]:
            album = self.api("GET", f"albums?group={group}")["albums"][0]
            self.assertEqual(album["group"], group)
            path, asset = f"albums/{album['id']}", album["cover"]["id"]
            changes = {"title": "X", "index": 0, "folder": "", "cover": asset}
            changes |= {"add": [own], "remove": [asset], "move": [asset]}
            fixed = (409, "only your own albums and folders can be changed")
            for field, value in changes.items():
                self.assertEqual(refusal("PATCH", path, {field: value}), fixed)
            self.assertEqual(refusal("DELETE", path), fixed)
            upload = refusal("POST", f"uploads?name=a.png&album={album['id']}", b"x")
            self.assertEqual(upload, (409, "nothing can be added to that album"))
            if group in ["people", "devices"]:
                continue
            for status, *request in [
                (409, "PATCH", f"albums/{mine}", {"add": [own, asset]}),
                (409, "PATCH", "assets", {"ids": [own, asset], "deleted": True}),
                (422, "POST", f"assets/{asset}/edit", {"rotate": 90}),
            ]:
                answer = refusal(*request)
                self.assertEqual(answer[0], status)
                self.assertIn("shared or synced", answer[1])
        self.assertEqual(refusal("GET", "albums?group=pets"), (404, "no group has the ID 'pets'"))
        after = self.records("albums"), self.records("list", "--all"), self.api("GET", "albums?group=any")
        self.assertEqual(after, before)


class EmptyTimeline(GroupTest):
    files = None

    def test_points_to_synced_albums_once_there_are_some(self):
        self.open()
        self.expect_text(".message h2", "No photos yet")
        self.assertEqual((self.groups(), self.api("GET", "groups")), ([], {"groups": []}))
        self.import_synced()
        self.until(lambda: self.labels(".message a"), ["Synced Albums", "Synced Events"])
        self.until(self.groups, ["Synced Albums", "Synced Events"])
        self.click(".message a")
        self.click(".album-card")
        self.click(self.tile("fjord.png"))
        self.expect_viewer_on("fjord.png")
        self.assertEqual(self.labels(".viewer .tools button"), ["Zoom", "Share", "Info", "More"])
        self.open("/groups/people")
        self.expect_text(".message h2", "Nothing here")

    def test_a_synced_photo_whose_file_went_cannot_be_restored(self):
        folder = self.import_synced()
        (folder / "Trips/Rome/forum.png").unlink()
        self.photokit("import", folder, "--synced")
        self.open("/albums/recently-deleted")
        self.press("Select")
        self.click(self.tile("forum.png"))
        self.until(lambda: self.labels(".selection-bar button"), ["End the selection", "Delete for good…", "More"])

    def test_shows_what_came_from_another_device(self):
        remote, other = samples.new_folder(), samples.new_library(None)
        for words in [("import", picture(samples.new_folder() / "far.png", 1)), ("remote", "set", remote), ("sync",)]:
            samples.run(samples.PHOTOKIT, *words, "--library", other)
        self.photokit("remote", "set", remote)
        self.photokit("sync")
        self.open()
        self.press("From Devices")
        self.until(self.cards, ["My Photo Stream"])
        self.click(".album-card")
        self.until(self.tiles, ["far.png"])
