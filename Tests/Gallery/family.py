"""Links, devices and accounts for the tests, made as a person makes them."""

import functools
import io
import json
import subprocess
import zipfile
from pathlib import Path
from typing import Any

import samples
from harness import ServerTest

PASSWORD = "correct horse"
PLACE = ["-GPSLatitude=48.8566", "-GPSLatitudeRef=N", "-GPSLongitude=2.3522", "-GPSLongitudeRef=E"]


@functools.cache
def trip_files() -> Path:
    """Each states that it was taken in Paris."""
    folder = samples.new_folder()
    for second, (name, colour) in enumerate([("shown", "red"), ("hidden", "green"), ("private", "blue")]):
        samples.jpeg(folder / f"{name}.jpg", f"color={colour}:s=640x480", f"2024:08:17 19:30:0{second}", *PLACE)
    samples.jpeg(folder / "live.jpg", "testsrc=s=160x120", "2023:05:05 12:00:00", *PLACE)
    place = ["-metadata", "location=+48.8566+002.3522/"]
    taken = ["-metadata", "creation_time=2023-05-05T10:00:00Z"]
    samples.movie(folder / "live.mov", 3, (2023, 5, 5, 10, 0, 0), *taken, *place)
    samples.movie(folder / "clip.mp4", 2, (2024, 7, 2, 12, 0, 0), "-c:v", "libx264", *place)
    samples.movie(folder / "old.mkv", 1, (2024, 7, 1, 12, 0, 0), "-c:v", "mpeg4", *place)
    return folder


def picture(number: int) -> bytes:
    return samples.png(samples.new_folder() / "a.png", number).read_bytes()


def bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


def unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def tags_of(*contents: bytes) -> list[dict[str, Any]]:
    """All that ExifTool finds in some files."""
    folder = samples.new_folder()
    for number, content in enumerate(contents):
        (folder / f"{number:03}").write_bytes(content)
    return json.loads(samples.run("exiftool", "-json", "-n", "-ee", *sorted(folder.iterdir())))


class FamilyTest(ServerTest):
    files = staticmethod(trip_files)

    def ids(self) -> dict[str, str]:
        return {asset["filename"]: asset["id"][:36] for asset in self.records("list", "--all")}

    def kill_server(self) -> None:
        self.server.kill()
        self.server.wait()
        # The harness expects every server to end well.
        self.server.returncode = 0

    def make_album(self, title: str, ids: list[str]) -> str:
        album = self.api("POST", "albums", {"title": title})["id"]
        self.api("PATCH", f"albums/{album}", {"add": ids})
        return album

    def with_password(self, *words: str) -> subprocess.CompletedProcess[str]:
        command = [samples.PHOTOKIT, *words, "--library", self.library]
        return subprocess.run(command, input=PASSWORD + "\n", capture_output=True, text=True, check=False)

    def add_user(self, name: str) -> dict[str, str]:
        """Returns the header of a sign-in."""
        self.api("POST", "users", {"name": name, "password": PASSWORD})
        return self.sign_in_as(name)

    def sign_in_as(self, name: str) -> dict[str, str]:
        return bearer(self.ask({}, "POST", "sign-in", {"name": name, "password": PASSWORD})["token"])

    def send(self, who: dict[str, str], method: str, path: str, body: Any = None, **headers: str) -> Any:
        """A request with only this caller's headers. A path without a leading slash is below /api."""
        whole = path if path.startswith("/") else f"/api/{path}"
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        return self.request(method, whole, body, {**who, **named}, authorized=False)

    def ask(self, who: dict[str, str], method: str, path: str, body: Any = None) -> Any:
        response = self.send(who, method, path, body)
        self.assertLess(response.status, 300, response.body)
        return json.loads(response.body) if response.body else None

    def names(self, who: dict[str, str], query: str = "") -> list[str]:
        return sorted(asset["filename"] for asset in self.ask(who, "GET", f"assets?{query}")["assets"])
