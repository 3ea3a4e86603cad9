"""Row 4: import an unchanged folder again."""

import json
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.measure import Contender, race, require, run
from bench.setting import Setting

COUNT = int(os.environ.get("PHOTOKIT_RESCAN_FILES", "100000"))
FILES_IN_A_FOLDER = 500
REACH, AIM = 2, 1.2


def make_files(setting: Setting) -> Path:
    """Tiny JPEGs with distinct bytes. A rescan opens none, so their size plays no part."""
    sources, seed = setting.empty_folder("rescan-sources"), setting.scratch / "rescan-seed.jpg"
    run(["ffmpeg", "-v", "error", "-y", "-f", "lavfi", "-i", "color=s=16x16", "-frames:v", "1", seed])
    jpeg = seed.read_bytes()
    for number in range(COUNT):
        event = number // FILES_IN_A_FOLDER
        folder = sources / str(2000 + event // 10) / f"Event {event}"
        if number % FILES_IN_A_FOLDER == 0:
            folder.mkdir(parents=True)
        path = folder / f"IMG_{number:06}.JPG"
        path.write_bytes(jpeg[:2] + b"\xff\xfe\x00\x0a" + b"%08d" % number + jpeg[2:])
        os.utime(path, (1e9 + 600 * number,) * 2)
    return sources


def compare(setting: Setting, sources: Path, title: str, flags: list[str]) -> str:
    library = setting.empty_folder("rescan-library")
    command: list[str | Path] = [setting.photokit, "import", "--library", library, sources, *flags]
    run(command)
    outcomes = [json.loads(line)["outcome"] for line in run([*command, "--json"]).splitlines()]
    require(outcomes == ["duplicate"] * COUNT, "a rescan did not report every file as a duplicate")
    listings: list[str] = []

    def check_library() -> None:
        require(int(run([setting.photokit, "list", "--library", library, "--count"])) == COUNT, "the assets changed")

    def find() -> None:
        listings.append(run(["find", sources, "-type", "f", "-printf", r"%s %T@\n"]))

    def check_listing() -> None:
        require(listings.pop().count("\n") == COUNT, "find missed files")

    contenders = [
        Contender("photokit", lambda: None, partial(run, command), check_library),
        Contender("find", lambda: None, find, check_listing),
    ]
    timings = race(contenders, setting.repeats)
    ours, peer = timings.values()
    ratio = ours.wall / peer.wall
    standing = "meets the aim" if ratio <= AIM else "meets the reach" if ratio <= REACH else "SHORT"
    return "\n".join(
        [
            f"Rescan {COUNT:,} {title}: {ratio:.2f}x as long as find, {ours.cpu / peer.cpu:.2f}x by CPU time; "
            f"{standing} (reach {REACH}x, aim {AIM}x)",
            *(f"    {name:<24}{t.wall:7.2f} s wall{t.cpu:8.2f} s CPU" for name, t in timings.items()),
        ]
    )


def rescan(setting: Setting) -> Iterator[str]:
    sources = make_files(setting)
    yield compare(setting, sources, "files in place", ["--in-place"])
    yield compare(setting, sources, "copied files", [])


ROWS = {"4": rescan}
