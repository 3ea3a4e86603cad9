import os

import samples
from harness import BrowserTest
from selenium.webdriver import ActionChains, Keys


class Browsing(BrowserTest):
    def test_shows_the_newest_first_under_days_and_places(self):
        self.open()
        self.assertEqual(self.tiles(), samples.VARIETY)
        self.assertEqual(self.text(".heading b"), "Aug 17, 2024")
        self.assertEqual(self.text(".heading > span"), "Saturday · Paris")
        self.until(lambda: self.js("$$('.tile img').filter(image => image.naturalWidth > 0).length"), 7)
        self.assertEqual(self.text(self.tile("h264.mp4") + " .duration"), "1:05")
        self.find(self.tile("live.jpg") + " .icon-live")
        self.find(self.tile("burst-1.jpg") + " .icon-burst")
        self.expect_text('.sidebar [href="/albums/videos"] .count', "2")
        origins = self.js("performance.getEntriesByType('resource').map(entry => new URL(entry.name).origin)")
        self.assertEqual(set(origins), {f"http://127.0.0.1:{self.port}"})

    def test_search_has_a_url_and_back_leaves_it(self):
        self.open()
        self.keys("/")
        self.keys("paris", Keys.ENTER)
        self.until(self.tiles, samples.VARIETY[:2])
        self.browser.refresh()
        self.until(self.tiles, samples.VARIETY[:2])
        self.browser.back()
        self.until(self.tiles, samples.VARIETY)

    def test_markup_stays_text(self):
        asset = self.id_of(samples.MARKUP_NAME)
        self.photokit("set", asset, "--caption", samples.MARKUP, "--add-keyword", "<i>word</i>")
        self.api("PATCH", f"albums/{self.api('POST', 'albums', {'title': samples.MARKUP})['id']}", {"add": [asset]})
        self.view(samples.MARKUP_NAME)
        self.expect_text(".caption", samples.MARKUP)
        self.press("Info")
        self.until(lambda: self.js("$$('.info .chips a').map(a => a.textContent)"), ["<i>word</i>", samples.MARKUP])
        self.assertIn(samples.MARKUP_NAME, self.text(".facts"))
        self.press(samples.MARKUP)
        self.expect_text("h1", samples.MARKUP)
        self.assertEqual(self.js("$$('body script, body i, [onerror], [onclick]').length"), 0)
        self.assertEqual(self.browser.title, f"{samples.MARKUP} – Photos")

    def test_the_printed_link_signs_in_and_leaves_no_token_in_the_url(self):
        self.serve(environment={**os.environ, "PHOTOKIT_GALLERY_TOKEN": "a-token-of-my-own"})
        self.addCleanup(self.check_console)
        self.browser.get(self.link)
        self.until(self.tiles, samples.VARIETY)
        self.find(".tile img.loaded")
        self.assertNotIn("token", self.browser.current_url)

    def test_an_album_that_is_gone_says_so(self):
        self.expected_errors = ["status of 404"]
        self.open("/albums/00000000-0000-0000-0000-000000000000")
        self.expect_text(".message h2", "This is not in the library")
        self.press("Go to the library")
        self.until(self.tiles, samples.VARIETY)

    def test_fits_a_phone_and_follows_dark_mode(self):
        self.resize(390, 800, touch=True)
        self.open()
        self.assertEqual(self.js("[document.documentElement.scrollWidth, $('.tile').offsetWidth]"), [390, 129])
        self.press("Show the sidebar")
        self.press("Videos")
        self.until(self.tiles, ["h264.mp4", "mpeg4.avi"])
        for scheme, colour in [("dark", "rgb(18, 18, 20)"), ("light", "rgb(255, 255, 255)")]:
            features = [{"name": "prefers-color-scheme", "value": scheme}]
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
            self.assertEqual(self.js("getComputedStyle(document.body).backgroundColor"), colour)

    def test_every_control_has_a_name(self):
        self.view("live.jpg")
        self.press("Info")
        self.find(".downloads a")
        for _ in ("the viewer", "the timeline"):
            nodes = self.browser.execute_cdp_cmd("Accessibility.getFullAXTree", {})["nodes"]
            roles = {"button", "link", "option", "listbox", "searchbox", "textbox", "slider", "image", "dialog"}
            controls = [node for node in nodes if not node["ignored"] and node["role"]["value"] in roles]
            self.assertGreater(len(controls), 10)
            self.assertEqual([node["role"] for node in controls if not node["name"]["value"]], [])
            self.keys(Keys.ESCAPE)
            self.until(lambda: self.js("!$('.viewer')"))


class Scrolling(BrowserTest):
    files = staticmethod(samples.many_files)

    def test_years_lead_to_months_and_days_and_back_again(self):
        self.open()
        self.press("Years")
        self.until(lambda: self.js("$$('.period').map(card => card.textContent)"), ["2021120 items", "2020120 items"])
        self.click('.period[href*="2020"]')
        self.click('.period[href*="2020-11"]')
        self.until(lambda: self.first_in_view()[0], "130.png")
        self.browser.back()
        self.find(".period.months")
        self.browser.back()
        self.find(".period.years")

    def test_goes_to_a_year_typed_on_the_keypad(self):
        self.open()
        self.keys("g")
        attributes = "['type', 'min', 'inputmode', 'pattern', 'title'].map(a => $('dialog input').getAttribute(a))"
        self.assertEqual(self.js(attributes), ["number", "1", "numeric", "[0-9]*", "A year, in digits"])
        self.keys("2020", Keys.ENTER)
        self.until(lambda: self.first_in_view()[0], "120.png")
        self.js("$('.scroller').scrollTop = 0")
        self.keys("g")
        self.keys("2020", Keys.ENTER)
        self.until(lambda: self.first_in_view()[0], "120.png")

    def test_the_scrubber_names_a_month_and_goes_there(self):
        self.open()
        self.until(lambda: self.js("$$('.marks b').map(mark => mark.textContent)"), ["2021", "2020"])
        ActionChains(self.browser).move_to_element(self.find(".scrubber")).click().perform()
        self.expect_text(".bubble", "January 2021")
        self.until(lambda: (self.first_in_view()[0] or "")[:2], "11")

    def test_back_and_reload_return_to_the_same_place(self):
        self.open()
        self.js("$('.scroller').scrollTop = 6000")
        self.until(lambda: (self.first_in_view()[0] or "") > "100")
        place = self.first_in_view()
        self.press("Favourites")
        self.expect_text(".message h2", "Nothing here")
        self.browser.back()
        self.until(self.first_in_view, place)
        self.browser.refresh()
        self.until(self.first_in_view, place)

    def test_works_by_keyboard_alone(self):
        self.open()
        self.keys(Keys.END)
        self.find(self.tile("239.png") + ".cursor")
        self.assertLess(len(self.tiles()), 80)
        self.keys(Keys.HOME, Keys.DOWN, Keys.RIGHT)
        self.find(self.tile("007.png") + ".cursor")
        self.keys(Keys.SPACE, Keys.SHIFT, Keys.RIGHT)
        self.expect_text(".selection-bar b", "2 selected")
        self.keys("f")
        self.expect_text('.sidebar [href="/albums/favorites"] .count', "2")
        self.keys(Keys.ENTER)
        self.expect_viewer_on("008.png")
        self.keys(Keys.RIGHT)
        self.keys(Keys.ESCAPE)
        self.until(lambda: self.js("!!$(arguments[0])", ".scroller:focus " + self.tile("009.png") + ".cursor"))

    def test_changes_of_another_process_appear_and_the_view_stays(self):
        self.open()
        self.js("$('.scroller').scrollTop = 5000")
        self.until(lambda: (self.first_in_view()[0] or "") > "100")
        place, folder = self.first_in_view(), samples.new_folder()
        for number in range(300, 307):
            samples.png(folder / f"{number}.png", number)
        self.photokit("import", folder)
        self.photokit("set", self.id_of(place[0]), "--favorite", "true")
        self.find(self.tile(place[0]) + " .icon-heart")
        self.expect_text('.sidebar [href="/"] .count', "247")
        self.assertEqual(self.first_in_view(), place)

        # The asset that held the view goes far away.
        self.photokit("set", self.id_of(place[0]), "--date", "1999-01-01T12:00")
        self.until(lambda: place[0] not in self.tiles())
        self.assertEqual(self.first_in_view(), [f"{int(place[0][:3]) + 1}.png", place[1]])
        self.keys(Keys.HOME)
        self.until(lambda: self.first_in_view()[0], "300.png")

    def test_catches_up_after_the_server_restarts(self):
        self.expected_errors = ["net::ERR_"]
        self.open()
        self.stop(self.server)
        self.find(".offline")
        self.photokit("delete", self.id_of("000.png"))
        self.serve(port=self.port)
        self.addCleanup(self.check_console)
        self.until(lambda: self.first_in_view()[0], "001.png")
        self.assertIsNone(self.text(".offline"))


class EmptyLibrary(BrowserTest):
    files = None

    def test_says_what_to_do_and_fills_as_an_import_runs(self):
        self.open()
        self.expect_text(".message h2", "No photos yet")
        self.assertIn("photokit import", self.text(".message"))
        self.photokit("import", samples.variety_files())
        self.until(self.tiles, samples.VARIETY)
        self.assertFalse(self.find(".message").is_displayed())

    def test_a_grid_of_a_million_scrolls_pixel_by_pixel_with_few_elements(self):
        """The benchmark does this on a real library, which takes minutes to make."""
        self.open()
        script = """
            const { Grid } = await import("/grid/grid.js");
            const frame = () => new Promise(requestAnimationFrame);
            const grid = new Grid({
                metrics: () => ({ columns: 3, gap: 2, left: 0, right: 0, heading: 50 }),
                key: String, cell: () => document.createElement("a"), heading() {},
            });
            document.querySelector(".page").replaceChildren(grid.element);
            const days = Array.from({ length: 9500 }, () => ({ count: 100, date: "2020-01-01" }));
            grid.show([{ count: 50000, date: "2021-01-01" }, ...days]);
            const y = (index) => document.getElementById(`cell-${index}`).getBoundingClientRect().top;
            const [moves, counts] = [[], []];
            for (const index of [25000, 500000, 999000]) {
                grid.moveCursor(index);
                const before = y(index);
                grid.list.scrollTop += 37;
                await frame();
                moves.push(before - y(index));
                counts.push(grid.element.querySelectorAll("*").length);
            }
            // Far enough to pass the ends of the element many times.
            grid.moveCursor(0);
            for (let step = 0; step < 40; step++) {
                grid.list.scrollTop += 90000;
                await frame();
            }
            const travelled = grid.layout.place(grid.anchor.index).y - grid.anchor.offset;
            grid.moveCursor(999999);
            return { height: grid.layout.height, moves, most: Math.max(...counts), travelled, last: y(999999) };
        """
        result = self.js(f"(async () => {{ {script} }})()")
        self.assertGreater(result["height"], 2**25, "the grid should be higher than Chromium lets an element be")
        self.assertEqual(result["moves"], [37, 37, 37])
        self.assertEqual(result["travelled"], 40 * 90000)
        self.assertLess(result["most"], 50)
        self.assertTrue(0 < result["last"] < 800, result)
