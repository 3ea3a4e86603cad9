"""Row 3: import full-size photos until they are durable and the grid is ready."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from bench.measure import Command, Contender, race, require, run, run_lanes, verdict
from bench.peers import VIPS_ENVIRONMENT, shares, vips_thumbnails
from bench.photos import Photo, check_pictures, repeat
from bench.setting import CORES, Setting

# Our grid thumbnail is 320 by 240. One pixel less makes sure that libvips may use an embedded thumbnail too.
PEER_SIDE = 319


def ours(setting: Setting, sources: Path, count: int) -> Contender:
    library = setting.scratch / "library"

    def check() -> None:
        listed = run([setting.photokit, "list", "--library", library, "--all", "--json"]).splitlines()
        hashes = {resource["sha256"] for line in listed for resource in json.loads(line)["resources"]}
        require(len(hashes) >= count, f"the library has {len(hashes)} files, not {count}")
        with closing(sqlite3.connect(next(library.rglob("thumbnails.sqlite")))) as cache:
            (thumbnails,) = cache.execute("SELECT count(*) FROM thumbnail").fetchone()
        require(thumbnails == count, f"the library has {thumbnails} thumbnails, not {count}")

    work = partial(run, [setting.photokit, "import", "--library", library, sources])
    return Contender("photokit", partial(setting.empty_folder, library.name), work, check)


def tools(setting: Setting, photos: Sequence[Photo]) -> Contender:
    output = setting.scratch / "output"
    lanes: list[list[Command]] = [[["exiftool", "-fast", "-json", *(photo.path for photo in photos)]]]
    for share in shares(photos):
        paths = [photo.path for photo in share]
        lanes.append(
            [
                ["cp", *paths, output],
                ["sha256sum", *paths],
                *vips_thumbnails(setting, share, PEER_SIDE, output),
                ["sync", *(output / path.name for path in paths), output],
            ]
        )
    return Contender(
        "cp, exiftool, libvips…",
        partial(setting.empty_folder, output.name),
        partial(run_lanes, lanes, VIPS_ENVIRONMENT),
        partial(check_pictures, output, photos, PEER_SIDE),
    )


def intake(setting: Setting) -> Iterator[str]:
    sources = setting.empty_folder("sources")
    photos = repeat(setting.photos("HEIC") + setting.photos("JPEG"), 36 * CORES, sources)
    timings = race([ours(setting, sources, len(photos)), tools(setting, photos)], setting.repeats)
    yield verdict(f"Import {len(photos)} HEICs and JPEGs", timings, len(photos), reach=6, aim=10)


ROWS = {"3": intake}
