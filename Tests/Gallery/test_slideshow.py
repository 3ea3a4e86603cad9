"""The slideshow. Its long waits are ended by hand, so that no test depends on the time."""

import functools

import samples
from harness import BrowserTest
from selenium.webdriver import Keys

HOLD_WAITS = """(() => {
    const [set, clear] = [setTimeout, clearTimeout];
    let last = 0;
    window.waits = new Map();
    window.setTimeout = (run, time) =>
        [2000, 4000, 8000].includes(time) ? (waits.set(--last, { run, time }), last) : set(run, time);
    window.clearTimeout = (id) => (id < 0 ? waits.delete(id) : clear(id));
})()"""


@functools.cache
def show_files():
    """Newest first: a.png, b.png, c.png, clip.mp4 and d.png."""
    folder = samples.new_folder()
    for number, name in enumerate("abc"):
        samples.png(folder / f"{name}.png", number, (2021, 1, 1))
    samples.movie(folder / "clip.mp4", 600, (2020, 1, 1, 12, 0, 0), "-c:v", "libx264", "-preset", "ultrafast")
    samples.png(folder / "d.png", 3, (2019, 1, 1))
    return folder


class Slideshow(BrowserTest):
    files = staticmethod(show_files)

    def open(self, path="/"):
        super().open(path)
        self.until(lambda: len(self.tiles()) > 0)
        self.js(HOLD_WAITS)

    def expect_slide(self, name):
        self.until(lambda: self.js("$('.show [data-place=present] .pictures')?.ariaLabel.split(', ')[1]"), name)

    def waits(self):
        return self.js("[...waits.values()].map(wait => wait.time)")

    def end_wait(self):
        self.until(self.waits)
        self.js("[...waits].forEach(([id, wait]) => waits.delete(id) && wait.run())")

    def control(self, label):
        """The controls fade while the slideshow runs, and a key brings them back."""
        self.find(f'.show [aria-label="{label}"]').send_keys(Keys.ENTER)

    def test_plays_an_album_in_a_circle_pauses_and_changes_speed(self):
        album = self.api("POST", "albums", {"title": "Two"})["id"]
        self.api("PATCH", f"albums/{album}", {"add": [self.id_of("c.png"), self.id_of("a.png")]})
        self.open(f"/albums/{album}")
        self.press("Slideshow")
        for name in ["c.png", "a.png", "c.png"]:
            self.expect_slide(name)
            self.until(self.waits, [4000])
            self.end_wait()
        self.expect_slide("a.png")
        self.keys(Keys.SPACE)
        self.assertEqual(self.waits(), [])
        self.keys(Keys.LEFT)
        self.expect_slide("c.png")
        self.find(".show select").send_keys("Fast")
        self.assertEqual(self.waits(), [])
        self.control("Play")
        self.until(self.waits, [2000])
        self.control("End the slideshow")
        self.until(lambda: self.js("!$('.show') && !document.fullscreenElement && waits.size === 0"))
        self.press("Slideshow")
        self.until(self.waits, [2000])

    def test_plays_a_selection_in_order_and_leaves_out_what_is_hidden_meanwhile(self):
        self.open()
        self.press("Select")
        for name in ["d.png", "a.png", "c.png"]:
            self.click(self.tile(name))
        self.press("More")
        self.press("Slideshow")
        self.expect_slide("a.png")
        self.photokit("set", self.id_of("c.png"), "--hidden", "true")
        self.until(lambda: "c.png" not in self.tiles())
        self.end_wait()
        self.expect_slide("d.png")

    def test_goes_on_from_a_photo_plays_a_video_to_its_end_and_leaves_the_viewer_there(self):
        self.view("c.png")
        self.keys("s")
        self.expect_slide("c.png")
        self.end_wait()
        self.until(lambda: self.js("$('.show video')?.currentTime > 0"))
        self.end_wait()
        self.until(self.waits, [4000])
        self.expect_slide("clip.mp4")
        self.keys(Keys.SPACE)
        self.assertTrue(self.js("$('.show video').paused"))
        self.keys(Keys.SPACE)
        self.js("$('.show video').currentTime = 599.8")
        self.expect_slide("d.png")
        self.keys(Keys.ESCAPE)
        self.expect_viewer_on("d.png")

    def test_takes_the_full_screen_and_ends_when_the_browser_leaves_it(self):
        self.open()
        self.keys("s")
        self.until(lambda: self.js("getComputedStyle($('.show .controls')).opacity"), "0")
        self.control("Leave full screen")
        self.control("Full screen")
        self.find('.show:fullscreen [aria-label="Leave full screen"]')
        self.js("document.exitFullscreen()")
        self.until(lambda: self.js("!$('.show')"))

    def test_nothing_moves_for_someone_who_asks_for_less_motion(self):
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.setEmulatedMedia", {"features": []})
        self.open()
        self.keys("s")
        self.expect_slide("a.png")
        names = "$$('[data-place=present], [data-place=present] .frame').map(e => getComputedStyle(e).animationName)"
        self.assertEqual(self.js(names), ["appear", "drift"])
        features = [{"name": "prefers-reduced-motion", "value": "reduce"}]
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        self.assertEqual(self.js(names), ["none", "none"])

    def test_a_swipe_steps_on_a_phone(self):
        self.resize(390, 800, touch=True)
        self.open()
        self.press("View options")
        self.press("Slideshow")
        self.expect_slide("a.png")
        self.find(".show:fullscreen")
        self.touch((300, 400), (200, 400), (100, 400))
        self.expect_slide("b.png")
