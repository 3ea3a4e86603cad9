"""Whether a Takeout's time and memory grow in step with its files."""

import json
import os
import zipfile
from collections.abc import Iterator
from pathlib import Path

from bench.growth import GROWTH, Cost, cost_of, growth
from bench.measure import require, run
from bench.setting import Setting

SMALL = int(os.environ.get("PHOTOKIT_TAKEOUT_FILES", "10000"))
PICTURES_IN_A_FOLDER = 250
FILES_IN_A_PART = 20_000
FIRST_INSTANT = 1_000_000_000
SECONDS_APART = 3600
SHAPES = ("folders", "one folder", "zip parts")


def contents(jpeg: bytes, files: int, shape: str) -> Iterator[tuple[str, bytes]]:
    """Half are tiny JPEGs and half their JSON, under the plain, numbered and cut names that Takeout gives."""
    for number in range(files // 2):
        album = 0 if shape == "one folder" else number // PICTURES_IN_A_FOLDER
        folder = f"Takeout/Google Photos/Album {album}"
        stem, counter = [
            (f"IMG_{number:06}", ""),
            ("image", f"({number})"),
            (f"{number:06} has a name so long that Takeout cuts it", ""),
        ][number % 3]
        sidecar = {"title": f"{stem}.jpg", "photoTakenTime": {"timestamp": str(FIRST_INSTANT + SECONDS_APART * number)}}
        yield f"{folder}/{stem}{counter}.jpg", jpeg[:2] + b"\xff\xfe\x00\x0a" + b"%08d" % number + jpeg[2:]
        yield f"{folder}/{(stem + '.jpg.supplemental-metadata')[:46]}{counter}.json", json.dumps(sidecar).encode()


def make_takeout(setting: Setting, files: int, shape: str) -> Path:
    root, seed = setting.empty_folder("takeout-sources"), setting.scratch / "takeout-seed.jpg"
    run(["ffmpeg", "-v", "error", "-y", "-f", "lavfi", "-i", "color=s=16x16", "-frames:v", "1", seed])
    entries = list(contents(seed.read_bytes(), files, shape))
    if shape != "zip parts":
        for name, data in entries:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(data)
        return root
    # An even number of parts, dealt in turn, puts each picture in another part than its JSON.
    parts = 2 * max(1, files // FILES_IN_A_PART // 2)
    for part in range(parts):
        path = root / f"takeout-20240101T000000Z-{part + 1:03}.zip"
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in entries[part::parts]:
                archive.writestr(name, data)
    return root


def measure(setting: Setting, files: int, shape: str) -> Cost:
    sources, library = make_takeout(setting, files, shape), setting.empty_folder("takeout-library")
    cost = cost_of([setting.photokit, "import", "--library", library, sources])
    assets = [json.loads(line) for line in run([setting.photokit, "list", "--library", library, "--json"]).splitlines()]
    dates = {asset["creationDate"] for asset in assets if asset["dateSource"] == "sidecar" and asset["albums"]}
    require(len(assets) == len(dates) == files // 2, f"{len(dates)} of {files // 2} pictures have their date and album")
    return cost


def takeout(setting: Setting) -> Iterator[str]:
    """Each size runs once, since the large one takes minutes."""
    for shape in SHAPES:
        costs = {files: measure(setting, files, shape) for files in (SMALL, GROWTH * SMALL)}
        yield growth(f"A Takeout in {shape}", costs)


ROWS = {"takeout": takeout}
