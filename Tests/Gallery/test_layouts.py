"""Squares and rows, and their zoom."""

import functools
import itertools

import samples
from harness import BrowserTest
from selenium.webdriver import ActionChains, Keys

SIZES = [(40, 30), (30, 40), (48, 27), (40, 30), (30, 30), (27, 48), (90, 30)]
LONG_DAY = 260
COUNT = 320


@functools.cache
def shaped_files():
    """One long day, and then days of three. 000.png is the newest."""
    folder = samples.new_folder()
    for number in range(COUNT):
        date = (2021, 6, 1) if number < LONG_DAY else (2020, 5, 25 - (number - LONG_DAY) // 3)
        samples.png(folder / f"{number:03}.png", number, date, SIZES[number % len(SIZES)])
    return folder


class LayoutTest(BrowserTest):
    files = staticmethod(shaped_files)

    def boxes(self):
        """The tiles that have elements, by their numbers."""
        script = "$$('a.tile').map(t => [parseInt(t.ariaLabel.split(', ')[1]), t.getBoundingClientRect().toJSON()])"
        return dict(sorted(self.js(script)))

    def settle(self):
        """Waits until the days are known, and no tile is blank."""
        self.until(lambda: self.js("$$('.marks b').length"), 2)
        self.until(lambda: self.js("!!$('a.tile') && !$('div.tile')"))

    def open_rows(self, path="/"):
        self.open(path)
        self.press("Show uncropped")

    def scroll_to(self, top):
        self.js("($('.scroller').scrollTop = arguments[0], new Promise(requestAnimationFrame))", top)
        self.settle()

    def cursor(self):
        return self.until(lambda: self.js("$('a.cursor')?.ariaLabel.split(', ')[1]"))

    def tile_size(self):
        return self.js("$('a.tile').offsetHeight")


class Rows(LayoutTest):
    def test_pictures_keep_their_shapes_and_fill_each_row(self):
        self.open_rows()
        self.open()
        self.settle()
        right = self.js("$('.scroller').getBoundingClientRect().right") - 56
        seen = {}
        while COUNT - 1 not in seen:
            boxes = self.boxes()
            seen.update(boxes)
            for (number, box), (_, following) in itertools.pairwise(boxes.items()):
                if following["top"] == box["top"]:
                    self.assertGreater(following["left"], box["right"])
                    continue
                self.assertGreater(following["top"], box["bottom"])
                if number < LONG_DAY - 1:
                    self.assertAlmostEqual(box["right"], right, delta=1, msg=number)
            self.scroll_to(self.js("$('.scroller').scrollTop") + 1000)
        self.assertEqual(sorted(seen), list(range(COUNT)))
        for number, box in seen.items():
            width, height = SIZES[number % len(SIZES)]
            self.assertAlmostEqual(box["width"], box["height"] * width / height, delta=3, msg=number)
        self.assertLess(len({box["top"] for number, box in boxes.items() if number >= COUNT - 12}), 4)

    def test_keys_selection_and_the_scrubber_work(self):
        self.open_rows()
        self.settle()
        self.js("$('.scroller').focus()")
        self.keys(Keys.HOME, Keys.RIGHT, Keys.RIGHT, Keys.DOWN)
        below, boxes = int(self.cursor()[:3]), self.boxes()
        self.assertEqual(boxes[below]["top"], boxes[2]["bottom"] + 3)
        self.assertTrue(boxes[below]["left"] < boxes[2]["right"] and boxes[below]["right"] > boxes[2]["left"])
        self.keys(Keys.SHIFT, Keys.RIGHT)
        self.expect_text(".selection-bar b", "2 selected")
        self.keys(Keys.ESCAPE, Keys.END)
        self.until(self.cursor, "319.png")
        self.settle()
        self.assertLess(self.boxes()[319]["bottom"], 800)
        ActionChains(self.browser).move_to_element(self.find(".scrubber")).click().perform()
        self.expect_text(".bubble", "June 2021")
        self.until(lambda: "100" < (self.first_in_view()[0] or "") < "220")

    def test_a_change_and_a_reload_keep_the_place(self):
        self.open_rows("/")
        self.settle()
        self.scroll_to(5000)
        place = self.first_in_view()
        self.photokit("set", self.id_of(place[0]), "--favorite", "true")
        self.find(self.tile(place[0]) + " .icon-heart")
        self.assertEqual(self.first_in_view(), place)
        self.until(lambda: self.js("history.state?.position?.index"), int(place[0][:3]))
        self.browser.refresh()
        self.until(self.first_in_view, place)

    def test_dragging_reorders_an_album(self):
        album = self.api("POST", "albums", {"title": "Three"})["id"]
        self.api("PATCH", f"albums/{album}", {"add": self.api("GET", "assets?only=ids&limit=3")["ids"]})
        self.open_rows(f"/albums/{album}")
        self.drag(self.tile("000.png"), self.tile("001.png"), across=0.8)
        self.until(self.tiles, ["001.png", "000.png", "002.png"])

    def test_a_million_scroll_pixel_by_pixel_and_only_shapes_near_the_view_are_read(self):
        self.open()
        script = """
            const { Grid } = await import("/grid/grid.js");
            const frame = () => new Promise(requestAnimationFrame);
            const read = new Set();
            const shapeOf = (index) => read.add(index) && [0.75, 1.5, 1.78, 1, 0.56][(index * index) % 13 % 5];
            const grid = new Grid({
                metrics: () => ({ columns: 5, gap: 2, left: 0, right: 0, heading: 50, shapeOf }),
                key: String, cell: () => document.createElement("a"), heading() {},
            });
            document.querySelector(".page").replaceChildren(grid.element);
            const days = Array.from({ length: 9500 }, () => ({ count: 100, date: "2020-01-01" }));
            grid.show([{ count: 50000, date: "2021-01-01" }, ...days]);
            await frame();
            const y = (index) => document.getElementById(`cell-${index}`).getBoundingClientRect().top;
            const moves = new Set();
            let most = 0;
            for (const start of [25000, 500000, 999000]) {
                grid.moveCursor(start);
                // Upwards, into rows whose heights were only estimated.
                for (let step = 0; step < 25; step++) {
                    const [index] = grid.visible;
                    const before = y(index);
                    grid.list.scrollTop -= 300;
                    await frame();
                    moves.add(y(index) - before);
                    most = Math.max(most, grid.element.querySelectorAll("*").length);
                }
            }
            grid.moveCursor(999999);
            return { moves: [...moves], most, read: read.size, last: y(999999) };
        """
        result = self.js(f"(async () => {{ {script} }})()")
        self.assertEqual(result["moves"], [300])
        self.assertLess(result["most"], 90)
        self.assertLess(result["read"], 2000)
        self.assertTrue(0 < result["last"] < 800, result)


class Zooming(LayoutTest):
    def wheel(self, x, y, distance):
        event = {"type": "mouseWheel", "x": x, "y": y, "deltaX": 0, "deltaY": distance, "modifiers": 2}
        self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", event)

    def test_buttons_and_keys_zoom_keep_the_place_and_are_remembered(self):
        self.open()
        self.settle()
        usual = self.tile_size()
        for _ in ("squares", "rows"):
            self.scroll_to(4000)
            before = self.boxes()
            number = next(number for number, box in before.items() if box["top"] >= 60)
            heights = []
            for label in ["Zoom in", "Zoom in", "Zoom out", "Zoom out"]:
                self.press(label)
                self.settle()
                self.assertEqual(self.boxes()[number]["top"], before[number]["top"])
                heights.append(self.boxes()[number]["height"])
            self.assertGreater(heights[1], before[number]["height"])
            self.assertEqual(self.boxes()[number], before[number])
            self.keys("u")
        self.keys("-")
        smaller = self.tile_size()
        self.assertLess(smaller, usual)
        self.open()
        self.until(self.tile_size, smaller)
        self.keys("+")
        self.assertEqual(self.tile_size(), usual)

    def test_the_wheel_with_control_zooms_about_the_pointer(self):
        self.open()
        self.settle()
        self.scroll_to(3000)
        number, box = next((number, box) for number, box in self.boxes().items() if box["top"] > 400)
        self.wheel(box["left"] + 20, box["top"] + 20, -100)
        self.until(lambda: self.boxes()[number]["width"] > box["width"])
        self.assertEqual(self.boxes()[number]["top"], box["top"])

    def test_small_tiles_stand_under_months_and_large_ones_get_sharper(self):
        self.open()
        self.settle()
        self.keys("-" * 5)
        self.find('[aria-label="Zoom out"][aria-disabled]')
        self.expect_text(".heading b", "Jun 2021")
        self.assertFalse(self.js("!!$('.tile img[src*=size]')"))
        self.keys("+" * 9)
        self.find(self.tile("000.png") + " img.loaded[src*='size=1024']")

    def test_a_phone_has_them_in_a_menu(self):
        self.resize(390, 800, touch=True)
        self.open()
        for label in ["Show uncropped", "Zoom in", "Zoom in"]:
            self.press("View options")
            self.press(label)
        self.until(lambda: [self.boxes()[0][side] for side in ("width", "height")], [390, 293])
