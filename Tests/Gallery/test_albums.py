"""Sorting an album, the mosaics of folders, and a sidebar with many albums."""

import samples
from harness import BrowserTest


class Albums(BrowserTest):
    def make(self, title, *names, **fields):
        album = self.api("POST", "albums", {"title": title, **fields})["id"]
        if names:
            self.api("PATCH", f"albums/{album}", {"add": [self.id_of(name) for name in names]})
        return album

    def test_sorts_by_date_and_title_and_undo_brings_the_order_back(self):
        own_order = ["live.jpg", "halves.jpg", "old.jpg", "h264.mp4"]
        album = self.make("Mixed", *own_order)
        for name, title in [("old.jpg", "Day 10"), ("live.jpg", "day 9"), ("halves.jpg", "Zoo")]:
            self.photokit("set", self.id_of(name), "--title", title)
        self.open(f"/albums/{album}")
        for label, expected in [
            ("Sort oldest first", ["old.jpg", "live.jpg", "h264.mp4", "halves.jpg"]),
            ("Sort newest first", ["halves.jpg", "h264.mp4", "live.jpg", "old.jpg"]),
            ("Sort by title", ["live.jpg", "old.jpg", "h264.mp4", "halves.jpg"]),
        ]:
            self.press("Album options")
            self.press(label)
            self.until(self.tiles, expected)
            self.press("Undo the last change…")
            self.expect_text("dialog p", "Moved 4 assets within Mixed.")
            self.press("Undo")
            self.until(self.tiles, own_order)

    def test_hidden_and_deleted_photos_come_back_in_sorted_places(self):
        album = self.make("Mixed", "live.jpg", "halves.jpg", "old.jpg", "h264.mp4")
        hidden, deleted = self.id_of("live.jpg"), self.id_of("h264.mp4")
        for order, expected in [
            ("oldest", ["old.jpg", "live.jpg", "h264.mp4", "halves.jpg"]),
            ("title", ["h264.mp4", "halves.jpg", "live.jpg", "old.jpg"]),
        ]:
            self.api("PATCH", "assets", {"ids": [hidden], "hidden": True})
            self.api("PATCH", "assets", {"ids": [deleted], "deleted": True})
            self.api("PATCH", f"albums/{album}", {"sort": order})
            self.api("PATCH", "assets", {"ids": [hidden], "hidden": False})
            self.api("PATCH", "assets", {"ids": [deleted], "deleted": False})
            self.assertEqual([a["filename"] for a in self.api("GET", f"assets?album={album}")["assets"]], expected)
        self.api("PATCH", f"albums/{self.make('Empty')}", {"sort": "title"})
        for target, fields in [
            (album, {"sort": "size"}),
            (album, {"sort": "title", "add": [hidden]}),
            (self.make("Folder", kind="folder"), {"sort": "title"}),
        ]:
            self.assertEqual(self.request("PATCH", f"/api/albums/{target}", fields).status, 400)

    def test_a_folders_mosaic_has_no_hidden_or_deleted_photo(self):
        def mosaic():
            return self.js("$$('.mosaic img.loaded').map(image => image.src.split('/')[5])")

        names = ["halves.jpg", "live.jpg", "h264.mp4", "old.jpg", "mpeg4.avi"]
        ids = [self.id_of(name) for name in names]
        folder = self.make("Trips", kind="folder")
        self.make("Inner", names[4], folder=self.make("Below", kind="folder", folder=folder))
        chosen = self.make("Chosen cover", names[0], folder=folder)
        self.api("PATCH", f"albums/{chosen}", {"cover": ids[0]})
        self.make("Same photo too", names[0], names[1], folder=folder)
        for name in names[2:4]:
            self.make(name, name, folder=folder)
        self.open("/albums")
        self.until(mosaic, ids[:4])
        self.photokit("set", ids[0], "--hidden", "true")
        self.photokit("delete", ids[2])
        self.until(mosaic, [ids[1], ids[3], ids[4]])

    def test_media_types_hidden_and_deleted_stay_in_view_among_many_albums(self):
        for number in range(45):
            self.make(f"Album {number}")
        is_seen = """(link => {
            const { x, y, width, height } = link.getBoundingClientRect();
            return link.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        })($(`.sidebar [href="/albums/${arguments[0]}"]`))"""
        for width, height, touch in [(1200, 700, False), (390, 700, True)]:
            self.resize(width, height, touch)
            self.open()
            self.find(".sidebar .rest")
            if touch:
                self.press("Show the sidebar")
            for album in ["videos", "hidden", "recently-deleted"]:
                self.until(lambda album=album: self.js(is_seen, album))
        self.press("Media types")
        self.resize(1200, 700)
        self.open()
        videos = '.sidebar [href="/albums/videos"]'
        self.find(videos)
        self.assertIs(self.js("$(arguments[0]).checkVisibility()", videos), False)
        self.press("Media types")
        self.press("Videos")
        self.until(self.tiles, samples.VARIETY[2:4])
