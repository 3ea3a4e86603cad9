"""Just enough WebDriver to load a page in Chromium and run a script in it."""

import contextlib
import json
import re
import shutil
import subprocess
import urllib.request
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from bench.measure import BenchmarkError, require

FLAGS = [
    "--headless=new",
    "--no-sandbox",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--window-size=1440,1000",
]
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def call(url: str, body: object, method: str = "POST") -> Any:
    try:
        with DIRECT.open(urllib.request.Request(url, json.dumps(body).encode(), method=method), timeout=300) as answer:
            return json.load(answer)["value"]
    except OSError as error:
        raise BenchmarkError(f"Chromium failed at {url}: {error}") from error


@dataclass(frozen=True)
class Browser:
    session: str

    def open(self, url: str) -> None:
        call(f"{self.session}/url", {"url": url})

    def run(self, script: str) -> Any:
        """The script is the body of an async function."""
        return call(f"{self.session}/execute/sync", {"script": f"return (async () => {{ {script} }})()", "args": []})


@contextlib.contextmanager
def chromium(more_flags: Sequence[str] = ()) -> Iterator[Browser]:
    require(shutil.which("chromedriver") is not None, "this row needs Chromium: apt install chromium-driver")
    with subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True) as driver:
        try:
            ports = (re.search(r"successfully on port (\d+)", line) for line in driver.stdout or [])
            port = next((found[1] for found in ports if found), None)
            require(port is not None, "chromedriver did not start")
            wishes = {"goog:chromeOptions": {"args": [*FLAGS, *more_flags]}, "timeouts": {"script": 240_000}}
            sessions = f"http://127.0.0.1:{port}/session"
            session = f"{sessions}/{call(sessions, {'capabilities': {'alwaysMatch': wishes}})['sessionId']}"
            try:
                yield Browser(session)
            finally:
                call(session, {}, "DELETE")
        finally:
            driver.terminate()
