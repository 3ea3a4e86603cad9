import functools

import samples
from harness import BrowserTest
from selenium.webdriver import Keys

SCENE = "testsrc2=s=640x480:d=0.04,format=gbrp,gblur=sigma=6"

# The mean and the greatest difference of the editor's canvas, as it was kept, from the picture at a URL. Both are
# reduced alike, so that only colours and places count.
DIFFERENCE = """(async () => {
  const image = new Image();
  image.src = arguments[0];
  await image.decode();
  const [ours, theirs] = [window.kept, image].map((source) => {
    const context = new OffscreenCanvas(48, 48).getContext("2d", {colorSpace: "display-p3"});
    context.imageSmoothingQuality = "high";
    context.drawImage(source, 0, 0, 48, 48);
    return context.getImageData(0, 0, 48, 48).data;
  });
  const differences = [...ours].map((level, at) => Math.abs(level - theirs[at])).filter((_, at) => at % 4 < 3);
  return [differences.reduce((a, b) => a + b) / differences.length, Math.max(...differences)];
})()"""


@functools.cache
def scenes():
    folder = samples.new_folder()
    samples.ffmpeg(SCENE, folder / "plain.png", "-frames:v", "1")
    # The same levels, with a profile that makes them wider colours.
    samples.run("vips", "jpegsave", folder / "plain.png", folder / "wide.jpg", "--Q", "95", "--profile", "p3")
    return folder


class Editor(BrowserTest):
    files = staticmethod(scenes)

    def open_editor(self, filename):
        self.view(filename)
        self.press("Edit")
        self.rest()

    def rest(self):
        self.until(lambda: self.js("$('.editor canvas')?.ariaBusy"), "false")

    def slide(self, name, value):
        script = "(e => (e.value = arguments[1], e.dispatchEvent(new Event('input'))))($(arguments[0]))"
        self.js(script, f'.editor input[aria-label="{name}"]', value)

    def save(self):
        self.press("Save")
        self.until(lambda: self.js("!$('.editor')"))

    def test_the_preview_needs_no_request_and_matches_the_render(self):
        for filename, sign in [("plain.png", 1), ("wide.jpg", -1)]:
            self.open_editor(filename)
            requests = "performance.getEntriesByType('resource').filter(r => r.name.includes('/edit')).length"
            before = self.js(requests)
            sliders = {"Exposure": -0.4, "Contrast": 0.5, "Highlights": -0.6, "Shadows": 0.7, "Saturation": -0.3}
            for name, value in {**sliders, "Warmth": 0.5, "Tint": 0.3, "Fade": 0.4}.items():
                self.slide(name, sign * value)
            self.press("Enhance")
            self.press("Looks")
            self.press("Dramatic")
            self.press("Crop")
            self.press("Rotate")
            self.slide("Straighten", 7)
            self.press("Square")
            self.find(".crop-frame").send_keys(Keys.ARROW_UP * 5)
            self.press("Flip")
            size = self.text(".editor .size")
            self.press("Adjust")
            self.rest()
            self.assertEqual(self.js(requests), before)
            self.js("!!(window.kept = $('.editor .picture canvas'))")
            self.save()

            stored = self.stored(filename)
            self.assertEqual(f"{stored['width']} × {stored['height']}", size)
            url = f"/api/assets/{self.id_of(filename)}/image?key={self.js('localStorage[`photokit-key`]')}"
            mean, greatest = self.js(DIFFERENCE, url)
            self.assertLess(mean, 1.5, filename)
            self.assertLess(greatest, 24, filename)

    def test_a_recipe_opens_again_and_a_reset_reverts(self):
        self.api("POST", f"assets/{self.id_of('wide.jpg')}/edit", {"exposure": 0.5, "look": "mono", "straighten": 3})
        self.open_editor("wide.jpg")
        self.assertEqual(self.js("$$('.slider.changed').map(e => e.textContent)"), ["Exposure+0.50"])
        self.press("Looks")
        self.assertEqual(self.text(".look[aria-pressed=true]"), "Mono")
        self.press("Reset")
        self.save()
        self.assertFalse(self.stored("wide.jpg")["edited"])

    def test_changes_are_not_dropped_without_asking(self):
        self.open_editor("plain.png")
        self.slide("Contrast", 1)
        self.press("Cancel")
        self.click(".sheet .danger")
        self.until(lambda: self.js("!$('.editor')"))
        self.assertFalse(self.stored("plain.png")["edited"])

    def test_a_selection_takes_copied_edits_and_is_turned(self):
        self.api("POST", f"assets/{self.id_of('wide.jpg')}/edit", {"warmth": 0.5, "crop": [0, 0, 200, 100]})
        self.view("wide.jpg")
        self.press("More")
        self.press("Copy edits")
        for action in ["Paste edits", "Rotate"]:
            self.open()
            self.until(lambda: self.find("a.tile").send_keys(Keys.CONTROL, "a"), None)
            self.expect_text(".selection-bar b", "2 selected")
            self.click(".selection-bar [data-key=more]")
            self.press(action)
            self.expect_text(".toast", "Edited 2 items")
        pasted = self.api("GET", f"assets/{self.id_of('plain.png')}/editor?size=16")["asset"]
        self.assertEqual(pasted["sliders"], {"warmth": 0.5})
        self.assertEqual([self.stored(name)["width"] for name in ["plain.png", "wide.jpg"]], [480, 100])

    def test_absurd_settings_are_refused(self):
        path = f"/api/assets/{self.id_of('plain.png')}/edit"
        frame = {"mirrored": False, "quarterTurns": 0, "angle": 0, "left": 0.5, "top": 0, "right": 0.5, "bottom": 1}
        for fields in [{"exposure": 1e30}, {"straighten": -46}, {"look": "x"}, {"frame": frame}, {"tint": "1"}]:
            self.assertEqual(self.request("POST", path, fields).status, 400, fields)
        self.assertFalse(self.stored("plain.png")["edited"])

    def test_the_gallery_shows_display_p3(self):
        for part in ["thumbnail", "image"]:
            self.assertIn(b"ICC_PROFILE", self.request("GET", f"/api/assets/{self.id_of('wide.jpg')}/{part}").body)
            self.assertNotIn(b"ICC_PROFILE", self.request("GET", f"/api/assets/{self.id_of('plain.png')}/{part}").body)
