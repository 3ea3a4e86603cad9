"""A family's first steps, and the gestures, in a browser of a phone's size.

With PHOTOKIT_SCREENSHOTS set to a folder, each screen is saved there.
"""

import hashlib
import os
from pathlib import Path

import samples
from family import PASSWORD, FamilyTest, bearer, picture, tags_of, trip_files, unzipped
from harness import BrowserTest


class PhoneTest(BrowserTest, FamilyTest):
    def setUp(self):
        super().setUp()
        self.resize(390, 800, touch=True)

    def look(self, name):
        if folder := os.environ.get("PHOTOKIT_SCREENSHOTS"):
            self.until(lambda: self.js("document.getAnimations().length === 0 && $$('img').every(i => i.complete)"))
            self.browser.save_screenshot(f"{folder}/{name}.png")

    def type(self, selector, text):
        self.find(selector).clear()
        self.find(selector).send_keys(text)

    def centre(self, selector):
        self.find(selector)
        return self.js(
            "(b => [b.x + b.width / 2, b.y + b.height / 2])($(arguments[0]).getBoundingClientRect())", selector
        )

    def fingers(self, kind, *points):
        touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


class FirstSteps(PhoneTest):
    files = None

    def test_an_account_a_backup_a_link_and_its_guest(self):
        self.expected_errors = ["401", "403"]
        self.open("/account")
        self.press("Add an account")
        self.type("dialog input[type=text]", "anna")
        self.type("dialog input[type=password]", PASSWORD)
        self.look("01-add-account")
        self.press("Add")
        self.expect_text(".list-page li b", "anna")
        self.look("02-accounts")
        self.press("Sign out")

        self.type("input[name=name]", "anna")
        self.type("input[name=password]", "wrong\n")
        self.expect_text(".problem", "The name or the password is wrong")
        self.look("03-sign-in")
        self.type("input[name=password]", PASSWORD + "\n")
        self.expect_text(".message h2", "No photos yet")
        self.look("04-empty")

        self.click(".tab-bar [href='/devices']")
        self.press("Add a phone")
        self.press("Add")
        phone = bearer(self.find("input[aria-label=Password]").get_attribute("value"))
        self.look("05-phone-setup")
        self.press("Close")
        camera = Path(os.environ.get("PHOTOKIT_CAMERA") or samples.variety_files())
        for file in sorted(camera.iterdir()):
            if file.name != samples.MARKUP_NAME:
                self.assertEqual(self.send(phone, "PUT", f"/dav/{file.name}", file.read_bytes()).status, 201)
        self.until(lambda: "Last backup" in self.text(".list-page li small"))
        self.look("06-backup")

        self.click(".tab-bar [href='/']")
        self.find(".tile img.loaded")
        self.look("07-library")
        self.press("Select")
        self.press("More")
        self.press("Select all")
        self.press("Add to album…")
        self.type("dialog input", "Summer <b>2024</b>\n")
        self.until(lambda: "Added" in (self.text(".toast") or ""))
        self.click(".tab-bar [href='/albums']")
        self.click("main a[href^='/albums/']")
        self.press("Share")
        self.look("08-share-menu")
        self.press("Share by link…")
        self.type("dialog input[type=text]", "open up")
        self.click("dialog .option + .option input")
        self.look("09-link-options")
        self.press("Create link")
        link = self.find("input[aria-label=Link]").get_attribute("value")
        code = samples.new_folder() / "code.png"
        self.find(".qr-code.drawn")
        self.until(lambda: self.js("document.getAnimations().length"), 0)
        self.find(".qr-code").screenshot(str(code))
        self.assertEqual(samples.run("zbarimg", "--quiet", "--raw", "--nodbus", code).strip(), link)
        self.look("10-link")
        self.press("Close")
        self.click(".tab-bar [href='/sharing']")
        self.expect_text(".list-page li b", "Summer <b>2024</b>")
        self.look("11-sharing")

        self.browser.get(link)
        self.expect_text(".entrance h1", "These photos need a password")
        self.look("12-guest-password")
        self.type("input[type=password]", "open up\n")
        self.expect_text(".hero h1", "Summer <b>2024</b>")
        self.find(".mosaic img.loaded")
        self.find(".hero-picture img + img.loaded")
        self.look("13-guest")
        count = self.js("$$('.mosaic .tile').length")
        self.press("Slideshow")
        self.expect_text(".viewer .titles p", f"1 of {count}")
        self.look("14-guest-viewer")
        self.expect_text(".viewer .titles p", f"2 of {count}")
        self.browser.back()
        self.until(lambda: self.js("!$('.viewer')"))

        downloads = samples.new_folder()
        self.browser.execute_cdp_cmd(
            "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(downloads)}
        )
        self.press("Download")
        archive = self.until(lambda: next(downloads.glob("*.zip"), None))
        self.assertEqual(len(unzipped(archive.read_bytes())), count)
        self.press("Add photos")
        self.find("input[type=file]").send_keys(str(samples.png(samples.new_folder() / "guest.png", 1)))
        self.until(lambda: self.js("$$('.mosaic .tile').length"), count + 1)
        self.resize(1280, 900)
        self.look("15-guest-wide")
        self.resize(390, 800, touch=True)

        # Opening the link has not signed Anna out.
        self.open("/sharing")
        self.press("Options for Summer <b>2024</b>")
        self.press("Revoke…")
        self.press("Revoke")
        self.until(lambda: self.js("!$('.list-page li')"))
        self.expected_errors.append("404")
        self.browser.get(link)
        self.expect_text("h1", "This link does not work")
        self.look("16-ended")


class Gestures(PhoneTest):
    files = staticmethod(samples.many_files)

    def test_pinching_sweeping_and_swiping_up(self):
        self.open()
        columns = "Math.round(390 / $('a.tile').offsetWidth)"
        self.until(lambda: self.js(columns), 3)
        self.fingers("touchStart", (100, 300), (300, 300))
        for inset in [15, 30]:
            self.fingers("touchMove", (100 + inset, 300), (300 - inset, 300))
        self.fingers("touchEnd")
        self.until(lambda: self.js(columns), 5)
        self.open()
        self.until(lambda: self.js(columns), 5)

        self.press("Select")
        start, end = self.centre(self.tile("001.png")), self.centre(self.tile("008.png"))
        self.touch(start, (start[0] + 30, start[1]), end)
        self.expect_text(".selection-bar b", "8 selected")
        self.look("17-sweep")
        self.touch(start, (start[0] + 30, start[1]), self.centre(self.tile("003.png")))
        self.expect_text(".selection-bar b", "5 selected")

        self.view("000.png")
        self.touch((200, 500), (200, 450), (200, 350))
        self.until(lambda: self.js("!$('.info').hidden"))
        self.look("18-info")
        self.touch((200, 100), (200, 150), (200, 290))
        self.until(lambda: self.js("$('.info').hidden"))

    def test_the_tab_bar_searches(self):
        self.open()
        self.click(".tab-bar button")
        self.until(lambda: self.js("document.activeElement.type"), "search")
        self.keys("007\n")
        self.until(self.tiles, ["007.png"])
        self.expect_text(".tab-bar [aria-current]", "Search")


class App(PhoneTest):
    def test_it_can_be_installed_and_takes_shared_files(self):
        self.open()
        self.until(lambda: self.browser.execute_cdp_cmd("Page.getInstallabilityErrors", {})["installabilityErrors"], [])
        self.assertTrue(self.js("navigator.serviceWorker.ready.then(() => true)"))
        # The system posts such a form. This page is of the same origin, and has no policy against forms.
        self.browser.execute_cdp_cmd("Page.setBypassCSP", {"enabled": True})
        self.addCleanup(self.browser.execute_cdp_cmd, "Page.setBypassCSP", {"enabled": False})
        self.open()
        form = "<form method=post action=/receive enctype=multipart/form-data><input type=file name=files></form>"
        self.js("document.body.innerHTML = arguments[0]", form)
        self.find("input").send_keys(str(samples.png(samples.new_folder() / "shared é.png", 1)))
        self.js("$('form').submit()")
        self.expect_text("dialog h2", "Add 1 file to your library?")
        self.assertNotIn("shared é.png", self.ids())
        self.press("Add")
        self.until(lambda: "shared é.png" in self.ids())

    def send_to_an_app(self, name):
        self.view(name)
        # Chromium has no share sheet on Linux.
        self.js("Object.assign(navigator, {canShare: () => true, share: async ({files}) => window.sent = files}) && 0")
        self.press("Share")
        self.press("Send to an app…")

    def test_the_share_sheet_gets_a_video_without_its_place(self):
        self.send_to_an_app("clip.mp4")
        self.until(lambda: self.js("window.sent?.map(f => [f.name, f.type])"), [["clip.mp4", "video/mp4"]])
        content = bytes(self.js("window.sent[0].arrayBuffer().then(buffer => [...new Uint8Array(buffer)])"))
        original, sent = tags_of((trip_files() / "clip.mp4").read_bytes(), content)
        self.assertIn("GPSLatitude", original)
        self.assertEqual(([tag for tag in sent if "GPS" in tag], sent["Duration"]), ([], original["Duration"]))

    def test_the_share_sheet_gets_a_jpeg(self):
        self.send_to_an_app("shown.jpg")
        self.until(
            lambda: self.js("window.sent?.map(f => [f.name, f.type, f.size > 1000])"),
            [["shown.jpg", "image/jpeg", True]],
        )

    def test_an_album_is_shared_with_family(self):
        anna = self.add_user("anna")
        self.open(f"/albums/{self.make_album('Trip', [self.id_of('shown.jpg'), self.id_of('clip.mp4')])}")
        self.press("Share")
        self.press("Share with family…")
        self.click("dialog input[value=anna]")
        self.look("19-family")
        self.press("Share")
        self.until(lambda: self.js("$('.up:not([hidden])')?.title"), "Up to Shared")
        album = self.ask(anna, "GET", "shared-albums")["albums"][0]["album"]
        self.assertEqual(self.names(anna, f"album={album}"), ["clip.mp4", "shown.jpg"])
        self.click(self.tile("shown.jpg"))
        self.press("More")
        self.press("Remove from album")
        self.until(lambda: self.names(anna, f"album={album}"), ["clip.mp4"])

    def test_an_ended_sign_in_leads_to_the_sign_in_page(self):
        self.expected_errors = ["401", "/api/events"]
        self.open()
        self.serve("--new-token", port=0)
        self.js("$('.tab-bar [href=\"/albums\"]').click()")
        self.expect_text(".entrance h1", "Sign in to Photos")


class Uploads(PhoneTest):
    def choose(self, *files):
        self.press("Upload")
        self.find("input[type=file]").send_keys("\n".join(map(str, files)))

    def test_the_pages_hash_is_sha_256(self):
        self.open()
        script = """import('/core/sha256.js').then(({sha256}) => Promise.all(
            arguments[0].map(n => sha256(new Blob([Uint8Array.from({length: n}, (_, i) => i * 7)])))))"""
        lengths = [0, 1, 55, 56, 63, 64, 65, 2**21, 2**21 + 120]
        expected = [hashlib.sha256(bytes(i * 7 % 256 for i in range(n))).hexdigest() for n in lengths]
        self.assertEqual(self.js(script, lengths), expected)

    def test_a_known_file_is_not_sent_and_still_joins_the_album(self):
        album = self.api("POST", "albums", {"title": "New"})["id"]
        self.open(f"/albums/{album}")
        self.choose(self.files() / "shown.jpg")
        self.expect_text(".uploads p", "1 already in the library")
        self.until(self.tiles, ["shown.jpg"])
        self.assertEqual(
            self.js("performance.getEntriesByType('resource').filter(r => r.name.includes('/api/tus')).length"), 0
        )

    def test_an_upload_goes_on_after_the_server_was_killed(self):
        self.expected_errors = ["/api/"]
        long = samples.new_folder() / "long.png"
        long.write_bytes(picture(1) + os.urandom(3_000_000))
        self.open()
        speed = {"offline": False, "latency": 0, "downloadThroughput": -1}
        self.browser.execute_cdp_cmd("Network.enable", {})
        self.browser.execute_cdp_cmd("Network.emulateNetworkConditions", {**speed, "uploadThroughput": 300_000})
        self.addCleanup(self.browser.execute_cdp_cmd, "Network.disable", {})
        self.choose(long)
        part = self.until(lambda: next((self.library / "cache/uploads").glob("*/bytes"), None))
        self.until(lambda: part.stat().st_size > 100_000)
        self.kill_server()
        self.expect_text(".uploads p", "Waiting for the connection…")
        # Only an upload that goes on from where it was can end with this byte in it.
        content = bytearray(long.read_bytes())
        content[50_000] ^= 1
        part.write_bytes(content[: part.stat().st_size])
        self.browser.execute_cdp_cmd("Network.emulateNetworkConditions", {**speed, "uploadThroughput": -1})
        self.serve(port=self.port)
        self.expect_text(".uploads b", "Added 1 file")
        self.assertEqual(self.stored("long.png")["resources"][0]["sha256"], hashlib.sha256(content).hexdigest())
