from pathlib import Path

import samples
from harness import BrowserTest
from selenium.webdriver import Keys


class Undo(BrowserTest):
    def test_takes_back_a_commands_change_and_then_the_gallerys(self):
        before = self.stored("old.jpg")["creationDate"]
        self.api("PATCH", "assets", {"ids": [self.id_of("old.jpg")], "date": "2001-01-01T12:00"})
        self.photokit("delete", self.id_of("halves.jpg"))
        self.open()
        self.until(lambda: "halves.jpg" in self.tiles(), False)
        self.keys(Keys.CONTROL, "z")
        self.expect_text("dialog p", "Deleted 1 asset.")
        self.press("Undo")
        self.expect_text(".toast", "Undone")

        self.press("Undo the last change…")
        self.expect_text("dialog p", "Changed the date of 1 asset.")
        self.press("Undo")
        self.until(lambda: self.stored("old.jpg")["creationDate"], before)
        self.until(self.tiles, samples.VARIETY)

    def test_refuses_when_another_change_has_come_since(self):
        self.photokit("album", "create", "<b>First")
        seen = self.api("GET", "undo")["changes"][0]
        self.assertEqual(seen["summary"], "created the album <b>First")
        self.photokit("album", "create", "Second")
        self.assertEqual(self.request("POST", "/api/undo", {"id": seen["id"]}).status, 409)
        self.assertEqual(self.api("POST", "undo")["change"]["summary"], "created the album Second")
        self.assertEqual(self.api("POST", "undo", {"id": seen["id"]})["left"], 0)

    def test_a_purged_name_leaves_the_catalog_although_a_listing_had_it(self):
        self.api("GET", "assets")
        self.photokit("delete", self.id_of("halves.jpg"))
        self.photokit("purge")
        catalog = [Path(self.library) / name for name in ("catalog.sqlite", "catalog.sqlite-wal")]
        self.until(lambda: any(b"halves" in file.read_bytes() for file in catalog), False)
