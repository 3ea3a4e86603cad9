import hashlib

import samples
from harness import BrowserTest
from selenium.webdriver import ActionChains, Keys

PRESENT = "[data-place=present]"


class Viewer(BrowserTest):
    def picture(self, slide=PRESENT):
        """The size of the sharpest picture that has loaded."""
        script = "$$(arguments[0]).map(image => [image.naturalWidth, image.naturalHeight]).pop()"
        return self.js(script, f"{slide} img[data-size].loaded")

    def colour_at(self, x, y):
        script = """((image, canvas) => {
            canvas.drawImage(image, 0, 0, 100, 100);
            const [red, , blue] = canvas.getImageData(arguments[0], arguments[1], 1, 1).data;
            return red > 200 ? 'red' : blue > 200 ? 'blue' : 'other';
        })($$('[data-place=present] img').pop(), new OffscreenCanvas(100, 100).getContext('2d'))"""
        return self.js(script, x, y)

    def expect_playing(self, source):
        playing = "(v => v && v.videoWidth > 0 && v.currentTime > 0 && new URL(v.src).pathname)($('video'))"
        self.assertEqual(self.until(lambda: self.js(playing)).split("/")[-1], source)

    def test_sharpens_prefetches_zooms_and_steps(self):
        self.open()
        self.click(self.tile("halves.jpg"))
        self.until(self.picture, [2048, 1365])
        self.until(lambda: self.picture("[data-place=next]"), [320, 240])
        self.double_click(600, 400)
        self.until(self.picture, [3000, 2000])
        self.until(lambda: self.js(f"Math.round($('{PRESENT} .frame').getBoundingClientRect().width)"), 3000)
        self.keys("z")
        self.keys(Keys.RIGHT)
        self.expect_viewer_on(samples.MARKUP_NAME)
        self.browser.back()
        self.until(lambda: self.js("!$('.viewer')"))
        self.browser.forward()
        self.expect_viewer_on(samples.MARKUP_NAME)

    def test_swipes(self):
        self.resize(390, 800, touch=True)
        self.view("old.jpg")
        self.touch((60, 400), (150, 402), (300, 405))
        self.expect_viewer_on("burst-1.jpg")
        self.touch((300, 400), (200, 400), (60, 400))
        self.expect_viewer_on("old.jpg")
        self.touch((200, 300), (200, 400), (200, 600))
        self.until(lambda: self.js("!$('.viewer')"))

    def test_video_plays_and_seeks(self):
        self.view("h264.mp4")
        self.expect_playing("video")
        self.js("$('video').currentTime = 60")
        self.until(lambda: self.js("$('video').currentTime > 60.1 && !$('video').seeking"))
        self.keys(Keys.LEFT)
        self.until(lambda: self.js("!$('video')"))

    def test_live_photo_plays_once_and_burst_opens(self):
        self.view("live.jpg")
        # It is over in three seconds, which a poll can miss.
        note = "({target: v}) => (window.played ||= v.videoWidth > 0 && v.currentTime > 0 && new URL(v.src).pathname)"
        self.js(f"document.addEventListener('timeupdate', {note}, true)")
        self.press("Play the Live Photo")
        self.assertRegex(self.until(lambda: self.js("window.played")), "/video$")
        self.until(lambda: self.js("!$('video')"))
        self.press("Next")
        self.press("Show the burst")
        self.until(self.tiles, ["burst-1.jpg", "burst-2.jpg", "burst-3.jpg"])
        self.expect_text(".titles p", "3 items · Mar 3, 2022")
        self.press("All bursts")
        self.until(self.tiles, ["burst-1.jpg"])

    def test_info_tells_the_facts_and_saves_a_caption(self):
        original = (samples.variety_files() / "halves.jpg").read_bytes()
        self.view("halves.jpg")
        self.keys("i")
        link = self.target_of(".downloads a")
        size = f"{round(len(original) / 1000)} kB"
        for fact in ["halves.jpg", "JPEG", size, "3000 × 2000", "August 17, 2024", "7:30", "Acme Snap 2", "Paris"]:
            self.assertIn(fact, self.text(".facts"))
        self.assertEqual(self.request("GET", f"{link.path}?{link.query}").body, original)
        self.find("textarea").send_keys("fair & red", Keys.ENTER)
        self.until(lambda: self.stored("halves.jpg")["caption"], "fair & red")
        self.assertFalse(self.stored("halves.jpg")["favorite"], "typing is not a shortcut")

    def test_rotates_crops_and_reverts(self):
        self.view("halves.jpg")
        self.press("Rotate")
        self.until(self.picture, [683, 1024])
        self.assertEqual([self.colour_at(50, 25), self.colour_at(50, 75)], ["red", "blue"])

        self.keys("c")
        self.until(lambda: self.js("$('.editor canvas')?.ariaBusy"), "false")
        edge, height = self.find("[data-grip=n]"), self.find(".crop").size["height"]
        ActionChains(self.browser).drag_and_drop_by_offset(edge, 0, round(0.6 * height)).perform()
        self.press("Save")
        self.until(lambda: abs(self.stored("halves.jpg")["height"] - 1200) < 10)
        self.until(lambda: (self.picture() or [0])[0], 2000)
        self.assertEqual(self.colour_at(50, 5), "blue")
        self.press("Info")
        link = self.target_of(".downloads [data-key=edit]")
        digest = hashlib.sha256(self.request("GET", f"{link.path}?{link.query}").body).hexdigest()
        self.assertIn(digest, [r["sha256"] for r in self.stored("halves.jpg")["resources"] if r["type"] != "photo"])

        self.press("More")
        self.press("Revert to original…")
        self.press("Revert")
        self.until(lambda: self.stored("halves.jpg")["edited"], False)
        self.until(lambda: self.picture() and [self.colour_at(25, 50), self.colour_at(75, 50)], ["red", "blue"])

    def test_moves_on_when_its_photo_is_deleted_elsewhere(self):
        self.view("halves.jpg")
        self.photokit("delete", self.id_of("halves.jpg"))
        self.expect_viewer_on(samples.MARKUP_NAME)

    def test_cloud_only_original_shows_its_download_and_a_failure(self):
        self.expected_errors = ["/download?key="]
        remote = samples.new_folder()
        self.photokit("remote", "set", remote)
        self.photokit("sync")
        self.photokit("optimize", "--keep", "0")
        self.photokit("optimize", "--off")
        self.open()
        self.find(self.tile("halves.jpg") + " .icon-cloud")
        away = remote.rename(remote.with_suffix(".away"))
        self.click(self.tile("halves.jpg"))
        self.find(f"{PRESENT} .notice button")
        self.assertEqual(self.js(f"$('{PRESENT} img').naturalHeight"), 240)

        away.rename(remote)
        watch = "new MutationObserver(() => (window.said ||= $('.notice progress')?.ariaLabel))"
        self.js(watch + ".observe(document.body, {childList: true, subtree: true})")
        self.press("Try again")
        self.until(self.picture, [2048, 1365])
        self.assertEqual(self.js("window.said"), "Downloading the original…")
        self.until(lambda: self.js("!$(arguments[0])", self.tile("halves.jpg") + " .icon-cloud"))
