"""The camera's settings in the info panel, and what can be edited there."""

import functools

import samples
from family import FamilyTest, bearer
from harness import BrowserTest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select


@functools.cache
def camera_files():
    folder = samples.new_folder()
    settings = ["-ExposureTime=1/250", "-FNumber=2.8", "-ISO=400", "-FocalLength=6.9", "-FocalLengthIn35mmFormat=24"]
    more = ["-ExposureCompensation=-2/3", "-OffsetTimeOriginal=+02:00"]
    samples.jpeg(folder / "day.jpg", "color=red:s=64x48", "2024:08:17 19:30:00", *settings, *more)
    manual_lens = ["-ExposureTime=2.5", "-FNumber=0", "-FocalLength=0"]
    samples.jpeg(folder / "night.jpg", "color=blue:s=64x48", "2023:01:01 23:00:00", *manual_lens)
    samples.png(folder / "undated.png", 1).touch()
    return folder


class Info(BrowserTest):
    files = staticmethod(camera_files)

    def open_info(self):
        self.view("day.jpg")
        self.press("Info")
        self.find(".exposure")

    def texts(self, selector):
        return self.js("$$(arguments[0]).map(element => element.textContent)", selector)

    def undo(self):
        self.keys(Keys.CONTROL, "z")
        self.press("Undo")
        self.until(lambda: self.js("!$('dialog')"))

    def test_shows_the_settings_that_the_file_states(self):
        self.open_info()
        self.assertEqual(self.texts(".exposure li"), ["ISO 400", "24 mm", "−0.7 EV", "ƒ/2.8", "1/250 s"])
        self.press("Next")
        self.until(lambda: self.texts(".exposure li"), ["2.5 s"])
        self.press("Next")
        self.until(lambda: "undated.png" in self.text(".facts"))
        self.assertEqual(self.texts(".exposure, .zone"), [])

    def test_edits_the_title_keywords_and_rating_as_text_and_undoes_each(self):
        def stored():
            asset = self.stored("day.jpg")
            return [asset["title"], asset["keywords"], asset["rating"]]

        self.open_info()
        self.find('[aria-label="Title"]').send_keys(samples.MARKUP, Keys.ENTER)
        self.until(stored, [samples.MARKUP, [], 0])
        self.find('[aria-label="Add keywords"]').send_keys("sea, <i>sky</i>,, sea", Keys.ENTER)
        self.until(lambda: self.texts(".keywords a"), ["sea", "<i>sky</i>"])
        self.press("Remove sea")
        self.until(lambda: self.texts(".keywords a"), ["<i>sky</i>"])
        self.press("4 stars")
        self.until(lambda: len(self.texts(".stars .filled")), 4)
        self.assertEqual(stored(), [samples.MARKUP, ["<i>sky</i>"], 4])
        self.assertEqual(self.js("$$('body script, body i, [onerror]').length"), 0)
        for _ in range(4):
            self.undo()
        self.assertEqual(stored(), [None, [], 0])
        self.until(lambda: self.js("$('.description .title').value"), "")

    def test_a_title_goes_to_the_photo_that_it_was_typed_for(self):
        self.open_info()
        self.find('[aria-label="Title"]').send_keys("Evening")
        self.js("$('.step.next').click()")
        self.expect_viewer_on("night.jpg")
        self.until(lambda: self.stored("day.jpg")["title"], "Evening")
        self.assertEqual((self.stored("night.jpg")["title"], self.js("$('.description .title').value")), (None, ""))

    def test_text_that_is_refused_stays_in_its_field(self):
        self.expected_errors = ["status of 400"]
        self.open_info()
        field = self.find('[aria-label="Add keywords"]')
        field.send_keys("é" * 128, Keys.ENTER)
        self.expect_text(".toast", "A keyword must have from 1 to 255 bytes, and no NUL")
        self.until(lambda: field.get_property("value"), "é" * 128)

    def test_a_time_zone_keeps_the_clock_or_moves_it(self):
        self.open_info()
        for zone, moves, expected in [
            ("UTC−04:00 · New York", False, "2024-08-17T19:30:00-04:00"),
            ("UTC+05:45 · Kathmandu", True, "2024-08-18T05:15:00+05:45"),
        ]:
            self.click(".zone")
            Select(self.find("dialog select")).select_by_visible_text(zone)
            if moves:
                self.click("dialog [type=checkbox]")
            self.press("Change")
            self.expect_text(".zone", zone.split(" ")[0])
            self.assertEqual(self.stored("day.jpg")["creationDate"].replace(".000", ""), expected)
        self.undo()
        self.expect_text(".zone", "UTC−04:00")


class Requests(FamilyTest):
    files = staticmethod(camera_files)

    def test_a_bad_value_changes_nothing(self):
        ids = self.ids()
        before = self.records("list", "--all")
        for fields, status in [
            ({"rating": 6}, 400),
            ({"rating": -1}, 400),
            ({"addKeywords": [" "]}, 400),
            ({"addKeywords": ["a\0b"]}, 400),
            ({"addKeywords": "sea"}, 400),
            ({"removeKeywords": ["a"] * 101}, 400),
            ({"timeZoneOffset": -(2**63)}, 400),
            ({"keepClock": True}, 400),
            ({"timeZoneOffset": 3600}, 409),
        ]:
            body = {"ids": [ids["day.jpg"], ids["undated.png"]], "title": "New", **fields}
            self.assertEqual(self.request("PATCH", "/api/assets", body).status, status, fields)
        self.assertEqual(self.records("list", "--all"), before)

    def test_others_neither_see_nor_change_the_private_fields(self):
        asset, anna = self.ids()["day.jpg"], self.add_user("anna")
        self.api("PATCH", "assets", {"ids": [asset], "rating": 5, "addKeywords": ["secret"]})
        guest = bearer(self.api("POST", "links", {"ids": [asset]})["token"])
        seen = self.ask(guest, "GET", f"assets/{asset}")
        self.assertEqual({"title", "rating", "keywords", "exposure"} & set(seen), set())

        self.api("POST", "shared-albums", {"title": "Summer", "members": ["anna"], "add": [asset]})
        side = self.ask(anna, "GET", "shared-albums")["albums"][0]["album"]
        (copy,) = self.until(lambda: self.ask(anna, "GET", f"assets?album={side}&only=ids")["ids"])
        seen = self.ask(anna, "GET", f"assets/{copy}")
        self.assertEqual((seen["rating"], seen["keywords"]), (0, []))
        for who, target, status in [(guest, asset, 403), (anna, asset, 404), (anna, copy, 409)]:
            self.assertEqual(self.send(who, "PATCH", "assets", {"ids": [target], "rating": 1}).status, status)
        self.assertEqual(self.send(anna, "PATCH", f"albums/{side}", {"sort": "title"}).status, 409)
