"""A real `photokit serve` for each test, and one real Chromium for all of them."""

import atexit
import functools
import http.client
import json
import shutil
import subprocess
import time
import unittest
from urllib.parse import urlsplit

import samples
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

PATIENCE = 40


@functools.cache
def chromium():
    options = webdriver.ChromeOptions()
    for flag in [
        "--headless=new",
        "--no-sandbox",
        "--lang=en-US",
        "--disable-dev-shm-usage",
        "--autoplay-policy=no-user-gesture-required",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-smooth-scrolling",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ]:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
    atexit.register(browser.quit)
    # `open` reads the page's list of requests, which a grid of small tiles would fill at its usual size.
    script = {"source": "performance.setResourceTimingBufferSize(10000)"}
    browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", script)
    return browser


class ServerTest(unittest.TestCase):
    files = staticmethod(samples.variety_files)
    maxDiff = None

    def setUp(self):
        self.library = samples.new_library(self.files)
        self.serve()

    def serve(self, *options, port=0, environment=None, wrapper=()):
        command = [*wrapper, samples.PHOTOKIT, "serve", "--library", self.library, "--port", str(port), *options]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
        self.addCleanup(self.stop, self.server)
        self.link = self.server.stdout.readline().strip()
        self.port = urlsplit(self.link).port
        self.token = self.link.partition("/?token=")[2]
        self.authorization = {"Authorization": f"Bearer {self.token}"}

    def stop(self, server):
        server.terminate()
        try:
            self.assertEqual(server.wait(PATIENCE), 0, "the server did not last, or did not end cleanly")
        finally:
            server.kill()
            server.stdout.close()

    def photokit(self, *words):
        return samples.run(samples.PHOTOKIT, *words, "--library", self.library)

    def records(self, *words):
        return [json.loads(line) for line in self.photokit(*words, "--json").splitlines()]

    def stored(self, filename):
        """An asset as the command sees it, so that the gallery is not its own witness."""
        return next(asset for asset in self.records("list", "--all") if asset["filename"] == filename)

    def id_of(self, filename):
        return self.stored(filename)["id"][:36]

    def request(self, method, path, body=None, headers=None, authorized=True):
        headers = {**(self.authorization if authorized else {}), **(headers or {})}
        if isinstance(body, dict):
            body, headers = json.dumps(body), {"Content-Type": "application/json", **headers}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    def api(self, method, path, body=None):
        response = self.request(method, f"/api/{path}", body)
        self.assertLess(response.status, 300, response.body)
        return json.loads(response.body) if response.body else None

    def until(self, probe, expected=...):
        """Waits until the probe gives what is expected, or else anything true."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                value = probe()
                if value if expected is ... else value == expected:
                    return value
            except WebDriverException as error:
                value = error.msg
            if time.monotonic() > deadline:
                self.fail(f"waited for {'anything' if expected is ... else repr(expected)}, but have {value!r}")
            time.sleep(0.05)


class BrowserTest(ServerTest):
    """Fails on any error in the console, but for the failed requests that a test names in `expected_errors`."""

    def setUp(self):
        super().setUp()
        self.browser = chromium()
        self.expected_errors = []
        self.resize(1200, 800)
        self.addCleanup(self.check_console)
        self.sign_in()

    def sign_in(self):
        """Leaves the browser as the printed link does, without loading the page, which would warm the caches."""
        welcome = self.request("GET", f"/?token={self.token}", authorized=False)
        name, value = welcome.headers["Set-Cookie"].split(";")[0].split("=")
        origin = f"http://127.0.0.1:{self.port}"
        self.browser.execute_cdp_cmd("Network.setCookie", {"name": name, "value": value, "url": origin})
        self.browser.get(f"{origin}/core/key.js")
        self.js("localStorage.setItem('photokit-key', arguments[0])", welcome.headers["Location"].split("=")[1])
        self.browser.get("about:blank")
        self.browser.get_log("browser")

    def check_console(self):
        entries = self.browser.get_log("browser")
        self.browser.get("about:blank")
        self.browser.get_log("browser")
        errors = [entry["message"] for entry in entries if entry["level"] == "SEVERE"]
        # When the stream of events fails, the page asks whether it is still signed in.
        expected = self.expected_errors + ["/api/account?"] * ("/api/events" in self.expected_errors)
        self.assertEqual([e for e in errors if not any(part in e for part in expected)], [])

    def resize(self, width, height, touch=False):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": touch}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": touch})

    def open(self, path="/"):
        self.browser.get(f"http://127.0.0.1:{self.port}{path}")
        # The sidebar is filled last, on the first event from the server.
        self.until(lambda: self.js("performance.getEntriesByType('resource').some(r => r.name.includes('=smart'))"))

    def js(self, expression, *arguments):
        prelude = "const $ = s => document.querySelector(s), $$ = s => [...document.querySelectorAll(s)];"
        return self.browser.execute_script(f"{prelude} return ({expression})", *arguments)

    def find(self, selector):
        return self.until(lambda: self.browser.find_element(By.CSS_SELECTOR, selector))

    def text(self, selector):
        return self.js("$(arguments[0])?.textContent", selector)

    def target_of(self, selector):
        return urlsplit(self.until(lambda: self.js("$(arguments[0])?.href", selector)))

    def expect_text(self, selector, text):
        self.until(lambda: self.text(selector), text)

    def click(self, selector):
        self.until(lambda: self.browser.find_element(By.CSS_SELECTOR, selector).click(), None)

    def press(self, label):
        """Clicks the control of that name in the topmost layer."""
        script = """[...($('dialog[open]') ?? $('.viewer') ?? document).querySelectorAll('button, a')].find(e =>
            (e.ariaLabel ?? e.querySelector('.name')?.textContent ?? e.textContent) === arguments[0]
            && e.checkVisibility({visibilityProperty: true}) && !e.closest('[inert]'))"""
        self.until(lambda: (control := self.js(script, label)) and control.click() is None)

    def keys(self, *keys):
        """Types at whatever has the focus. Control and Shift stay down to the end."""
        # The keys go to the window and not to an element, which the page may draw again at any moment.
        typing = ActionChains(self.browser)
        held = []
        for key in keys:
            if key in (Keys.CONTROL, Keys.SHIFT):
                typing.key_down(key)
                held.append(key)
            else:
                typing.send_keys(key)
        for key in held:
            typing.key_up(key)
        typing.perform()

    def touch(self, *points):
        """Moves a finger through points."""
        for kind, point in [("touchStart", points[0]), *(("touchMove", p) for p in points[1:]), ("touchEnd", None)]:
            fingers = [{"x": point[0], "y": point[1]}] if point else []
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def double_click(self, x, y):
        """The events carry their times, so a busy machine cannot part the clicks."""
        start = time.time()
        for step, kind in enumerate(["mousePressed", "mouseReleased"] * 2):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 + step // 2}
            self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", {**event, "timestamp": start + step / 100})

    def drag(self, source, target, across=0.5):
        """Drags with the mouse, to a point some part of the way across the target."""
        centre = "(b => [b.x + b.width * arguments[1], b.y + b.height / 2])($(arguments[0]).getBoundingClientRect())"
        self.find(source), self.find(target)
        start, end = self.js(centre, source, 0.5), self.js(centre, target, across)

        def mouse(kind, x, y):
            event = {"type": kind, "x": x, "y": y, "button": "left", "buttons": 1, "clickCount": 1}
            self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", event)

        mouse("mousePressed", *start)
        mouse("mouseMoved", start[0] + 12, start[1] + 12)
        self.until(lambda: mouse("mouseMoved", *end) or self.js("!!$('[data-drop]')"))
        mouse("mouseReleased", *end)

    @staticmethod
    def tile(filename):
        return f'.tile[aria-label*=", {filename}"]'

    def tiles(self):
        """The file names or captions of the tiles, in order."""
        return self.js(
            "$$('a.tile').sort((a, b) => a.dataset.index - b.dataset.index).map(t => t.ariaLabel.split(', ')[1])"
        )

    def first_in_view(self):
        """The name of the first tile that shows, and its distance from the top of the window."""
        return self.js(
            """$$('a.tile').sort((a, b) => a.dataset.index - b.dataset.index)
            .filter(t => t.getBoundingClientRect().bottom > $('.scroller').getBoundingClientRect().top)
            .map(t => [t.ariaLabel.split(', ')[1], t.getBoundingClientRect().top])[0] ?? [null, null]"""
        )

    def expect_viewer_on(self, filename):
        self.until(lambda: self.browser.title, f"{filename} – Photos")

    def view(self, filename):
        self.open(f"/?photo={self.id_of(filename)}")
        self.expect_viewer_on(filename)
