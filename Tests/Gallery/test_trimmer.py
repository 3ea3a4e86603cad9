import functools
from pathlib import Path

import movies
import samples
from harness import BrowserTest
from selenium.webdriver import Keys

START, END = (f".filmstrip-handle[data-side={side}]" for side in ["start", "end"])
UNEVEN = [number for number in range(120) if number % 7 not in (2, 3)]


@functools.cache
def clips() -> Path:
    folder = samples.new_folder()
    movies.numbered(folder / "even.mp4", 4, *movies.H264)
    uneven = "select='not(between(mod(n,7),2,3))'"
    movies.numbered(folder / "uneven.mov", 4, *movies.HEVC, movies.FPS_MODE, "vfr", filters=uneven)
    return folder


class Trimmer(BrowserTest):
    files = staticmethod(clips)

    def open_trimmer(self, filename: str) -> None:
        self.view(filename)
        self.press("Trim")
        self.until(lambda: self.js("document.activeElement.matches(arguments[0])", START))

    def frame_of(self, handle: str) -> int:
        return int(self.js("$(arguments[0]).ariaValueNow", handle)) - 1

    def expect_shown(self, selector: str, number: int) -> None:
        self.until(lambda: self.js(movies.NUMBER_SHOWN, selector), number)

    def expect_saved(self, filename: str, numbers: list[int]) -> None:
        path = f"/api/assets/{self.id_of(filename)}/video"
        self.until(lambda: movies.numbers(movies.saved(self.request("GET", path).body)), numbers)

    def test_keys_and_buttons_step_by_frame_and_the_save_keeps_those_frames(self):
        self.open_trimmer("even.mp4")
        self.assertTrue(self.js("$('.trimmer .primary').disabled"))
        self.keys(Keys.SHIFT, Keys.RIGHT, Keys.RIGHT)
        self.keys(Keys.RIGHT)
        self.expect_shown(".trimmer video", 21)
        self.click(".trimmer-edge[data-side=end]")
        self.keys(Keys.SHIFT, *[Keys.LEFT] * 7)
        self.press("One frame earlier")
        self.press("One frame earlier")
        self.press("One frame later")
        self.expect_shown(".trimmer video", 48)
        self.expect_text(".trimmer-titles p", "0:00.93 · 28 frames")

        self.js("$('.trimmer video').addEventListener('playing', ({target}) => (window.began ??= target.currentTime))")
        self.press("Play the kept part")
        self.assertGreaterEqual(self.until(lambda: self.js("window.began")), 21 / 30)
        self.until(lambda: self.js("$('.trimmer video').paused"))
        self.expect_shown(".trimmer video", 48)

        self.press("Save")
        self.expect_saved("even.mp4", list(range(21, 49)))
        # The browser, too, must stop at the last frame that was kept.
        self.until(lambda: self.js("$('video').duration < 2 && $('video').ended"))
        self.expect_shown("video", 48)
        self.js("$('video').currentTime = 0")
        self.expect_shown("video", 21)

        self.press("Trim")
        self.expect_text(".trimmer-titles p", "0:00.93 · 28 frames")
        self.press("Revert")
        self.until(lambda: self.js("!$('.trimmer')"))
        self.press("Revert")
        self.expect_saved("even.mp4", list(range(120)))

    def test_fingers_trim_a_converted_video_of_uneven_frames(self):
        self.resize(390, 800, touch=True)
        self.open_trimmer("uneven.mov")
        self.until(lambda: self.js("$$('.filmstrip img.loaded').length") >= 4)
        middle = "(box => [box.x + box.width / 2, box.y + box.height / 2])($(arguments[0]).getBoundingClientRect())"
        for handle, distance in [(START, 100), (END, -80)]:
            x, y = self.js(middle, handle)
            self.touch((x, y), (x + distance / 2, y), (x + distance, y))
        self.until(lambda: 58 < self.frame_of(END) < 70)
        first, last = self.frame_of(START), self.frame_of(END)
        self.assertAlmostEqual(first, len(UNEVEN) * 100 / 326, delta=2)
        self.expect_shown(".trimmer-still img.loaded", UNEVEN[last])
        self.assertEqual(self.js("$('.trimmer').scrollWidth"), 390)
        self.press("Save")
        self.expect_saved("uneven.mov", UNEVEN[first : last + 1])

    def test_the_handles_cannot_cross_and_escape_saves_nothing(self):
        self.open_trimmer("even.mp4")
        self.keys(Keys.END)
        self.expect_text(".trimmer-titles p", "0:00.03 · 1 frame")
        self.keys(Keys.ESCAPE)
        self.until(lambda: self.js("!$('.trimmer')"))
        self.expect_viewer_on("even.mp4")
        self.assertFalse(self.stored("even.mp4")["edited"])
