import shutil

import samples
from harness import BrowserTest
from selenium.webdriver import ActionChains, Keys


class Organising(BrowserTest):
    def select(self, *filenames):
        self.press("Select")
        for filename in filenames:
            self.click(self.tile(filename))
        self.expect_text(".selection-bar b", f"{len(filenames)} selected")

    def albums(self):
        names = {asset["id"]: asset["filename"] for asset in self.records("list", "--all")}
        return {"/".join(a["path"]): [names[id] for id in a["assets"] or []] for a in self.records("albums")}

    def test_hides_deletes_restores_and_purges(self):
        self.open()
        self.select("old.jpg")
        self.press("More")
        self.press("Hide")
        # The focus keeps the offer open, however slow the next steps are.
        self.js("arguments[0].focus()", self.find(".toast button"))
        self.until(self.tiles, samples.VARIETY[:-1])
        self.assertTrue(self.stored("old.jpg")["hidden"])
        self.press("Undo")
        self.until(self.tiles, samples.VARIETY)

        self.select("h264.mp4")

        def shift_click():
            last = self.find(self.tile("live.jpg"))
            ActionChains(self.browser).key_down(Keys.SHIFT).click(last).key_up(Keys.SHIFT).perform()

        self.until(shift_click, None)
        self.expect_text(".selection-bar b", "3 selected")
        self.press("Delete")
        self.press("Recently Deleted")
        self.until(self.tiles, ["h264.mp4", "mpeg4.avi", "live.jpg"])
        self.select("live.jpg")
        self.press("Restore")
        self.until(self.tiles, ["h264.mp4", "mpeg4.avi"])
        self.press("Delete all")
        self.expect_text("dialog h2", "Delete 2 items for good?")
        self.press("Delete")
        self.until(self.tiles, [])
        self.assertEqual([a["filename"] for a in self.records("list", "--all") if a["mediaType"] == "video"], [])
        self.assertFalse(self.stored("live.jpg")["trashed"])

    def test_shifts_dates_together(self):
        self.open()
        self.select("old.jpg", "halves.jpg")
        self.press("More")
        self.press("Change date…")
        self.js("arguments[0].value = '2019-01-03T13:00'", self.find("dialog input"))
        self.press("Change")
        self.until(lambda: self.stored("old.jpg")["creationDate"][:19], "2019-01-03T13:00:00")
        self.assertEqual(self.stored("halves.jpg")["creationDate"][:19], "2024-08-19T20:30:00")

    def test_makes_fills_orders_renames_and_deletes_an_album(self):
        self.open()
        self.select("old.jpg", "halves.jpg")
        self.press("Add to album…")
        self.keys("Trip", Keys.ENTER)
        row = ".sidebar a[draggable=true]"
        self.expect_text(f"{row} .count", "2")
        self.find(f"{row} img.loaded")
        self.drag(self.tile("live.jpg"), row)
        self.press("Trip")
        self.until(self.tiles, ["old.jpg", "halves.jpg", "live.jpg"])
        self.drag(self.tile("live.jpg"), self.tile("old.jpg"), across=0.2)
        self.until(self.tiles, ["live.jpg", "old.jpg", "halves.jpg"])
        self.find(".scroller").send_keys(Keys.HOME, "]")
        self.until(self.tiles, ["old.jpg", "live.jpg", "halves.jpg"])
        self.select("halves.jpg")
        self.press("More")
        self.press("Move to the start")
        self.until(self.tiles, ["halves.jpg", "old.jpg", "live.jpg"])
        self.select("halves.jpg")
        self.press("More")
        self.press("Remove from album")
        self.press("Album options")
        self.press("Rename…")
        self.keys("Norway", Keys.ENTER)
        self.expect_text("h1", "Norway")
        self.assertEqual(self.albums(), {"Norway": ["old.jpg", "live.jpg"]})

        self.press("Album options")
        self.press("Delete album…")
        self.press("Delete")
        self.expect_text(".message h2", "No albums yet")
        self.assertEqual(self.albums(), {})

    def test_orders_albums_and_files_them_in_folders(self):
        for title in "AB":
            self.photokit("album", "create", title)
        self.open("/albums")
        self.press("New folder")
        self.keys("Box", Keys.ENTER)
        self.expect_text("h1", "Box")
        self.browser.back()

        def cards():
            return self.js("$$('.album-card').sort((a, b) => a.dataset.index - b.dataset.index).map(c => c.ariaLabel)")

        def titles():
            return [label.split(",")[0] for label in cards()]

        self.until(titles, ["A", "B", "Box"])
        self.drag('.album-card[aria-label^="A,"]', '.album-card[aria-label^="B,"]', across=0.9)
        self.until(titles, ["B", "A", "Box"])
        self.press("Options for Box")
        self.press("Move earlier")
        self.until(titles, ["B", "Box", "A"])
        self.press("Options for A")
        self.press("Move to folder…")
        self.press("Box")
        self.press("Move here")
        self.until(titles, ["B", "Box"])
        self.assertEqual(set(self.albums()), {"B", "Box", "Box/A"})
        self.press("Albums in Box")
        self.expect_text(".sidebar ul ul .name", "A")

    def test_an_album_deep_in_folders_shows_where_it_is_and_leads_up(self):
        parent = ""
        for title, kind in [("Outer", "folder"), ("Inner", "folder"), ("Trip", "album")]:
            parent = self.api("POST", "albums", {"title": title, "kind": kind, "folder": parent})["id"]
        self.open(f"/albums/{parent}")
        self.expect_text(".sidebar [aria-current] .name", "Trip")
        for title in ["Inner", "Outer"]:
            self.press("Up to the folder")
            self.expect_text("h1", title)
        self.assertFalse(self.find(".up").is_displayed())

    def test_a_typed_name_means_the_album_of_just_that_name(self):
        for title in ["Trip east", "Trip", "Trip west"]:
            self.photokit("album", "create", title)
        self.open()
        self.select("old.jpg")
        self.press("Add to album…")
        self.keys("Trip", Keys.ENTER)
        self.until(self.albums, {"Trip east": [], "Trip": ["old.jpg"], "Trip west": []})


class Uploading(BrowserTest):
    files = None

    def test_takes_a_dropped_folder_and_names_what_it_refuses(self):
        self.expected_errors = ["status of 422"]
        folder = samples.new_folder()
        for name in ["live.jpg", "live.mov", "old.jpg"]:
            shutil.copy2(samples.variety_files() / name, folder)
        (folder / "page.jpg").write_text("<script>alert(1)</script>")
        self.open()
        watch = "new MutationObserver(() => (window.most = Math.max(window.most ?? 0, $('progress')?.value ?? 0)))"
        self.js(watch + ".observe(document.body, {attributes: true, subtree: true})")
        for kind in ["dragEnter", "dragOver", "drop"]:
            data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
            self.browser.execute_cdp_cmd("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 300, "data": data})
        self.expect_text(".uploads b", "Added 3 files")
        self.assertIn("page.jpg", self.text(".uploads li"))
        self.assertEqual(self.js("window.most"), 1)
        self.until(self.tiles, ["live.jpg", "old.jpg"])
        self.find(self.tile("live.jpg") + " .icon-live")
        self.until(lambda: list((self.library / "cache/uploads").iterdir()), [])

    def test_a_sidecar_waits_for_its_picture(self):
        sidecar = samples.new_folder() / "old.xmp"
        sidecar.write_bytes(samples.XMP)
        self.open()
        self.press("Choose files")
        self.find("input[type=file]").send_keys(f"{sidecar}\n{samples.variety_files() / 'old.jpg'}")
        self.expect_text(".uploads p", "1 sidecar applied")
        self.assertEqual(self.api("GET", f"assets/{self.id_of('old.jpg')}")["title"], "Harbour")

    def test_says_that_a_file_is_damaged(self):
        cut = samples.new_folder() / "cut.jpg"
        cut.write_bytes((samples.variety_files() / "halves.jpg").read_bytes()[:-9000])
        self.open()
        self.press("Choose files")
        self.find("input[type=file]").send_keys(str(cut))
        self.expect_text(".uploads b", "Added 1 file")
        self.assertIn("cut.jpg: it is damaged", self.text(".uploads li"))

    def test_chosen_files_go_to_the_open_album_once(self):
        self.open(f"/albums/{self.api('POST', 'albums', {'title': 'Inbox'})['id']}")
        for button, summary in [("Choose files", "Added 1 file"), ("Upload", "Nothing was added")]:
            self.press(button)
            self.find("input[type=file]").send_keys(str(samples.variety_files() / "old.jpg"))
            self.expect_text(".uploads b", summary)
        self.expect_text(".uploads p", "1 already in the library")
        self.until(self.tiles, ["old.jpg"])
