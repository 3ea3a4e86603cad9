"""Rows 1 and 2: full-size photos to smaller JPEGs, with nothing cached."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from functools import partial

from bench.measure import Command, Contender, race, run, run_lanes, verdict
from bench.peers import VIPS_ENVIRONMENT, shares, vips_thumbnails
from bench.photos import Photo, check_pictures, repeat
from bench.setting import CORES, Setting


def contenders(setting: Setting, photos: Sequence[Photo], side: int) -> list[Contender]:
    library, output = setting.scratch / "library", setting.scratch / "output"

    def prepare() -> None:
        setting.empty_folder(output.name)

    def prepare_library() -> None:
        prepare()
        shutil.rmtree(library, ignore_errors=True)
        shutil.copytree(setting.scratch / "imported", library)

    check = partial(check_pictures, output, photos, side)
    size = f"{side}x{side}"
    ours: Command = [setting.photokit, "image", "--library", library, "--all", "--size", size, "--output", output]
    vips = [vips_thumbnails(setting, share, side, output) for share in shares(photos)]
    pillow: list[list[Command]] = [
        [[sys.executable, "-m", "bench.pillow_peer", str(side), output, *(photo.path for photo in share)]]
        for share in shares(photos)
    ]
    return [
        Contender("photokit", prepare_library, partial(run, ours), check),
        Contender(setting.vips_name, prepare, partial(run_lanes, vips, VIPS_ENVIRONMENT), check),
        Contender("Pillow", prepare, partial(run_lanes, pillow), check),
    ]


def resize(setting: Setting, kind: str, files_per_core: int, reaches: tuple[float, float], aim: float) -> Iterator[str]:
    sources = setting.empty_folder("sources")
    photos = repeat(setting.photos(kind), files_per_core * CORES, sources)
    run([setting.photokit, "import", "--library", setting.empty_folder("imported"), sources])
    for side, reach in zip((480, 2048), reaches, strict=True):
        timings = race(contenders(setting, photos, side), setting.repeats)
        yield verdict(f"{len(photos)} {kind}s to {side} px", timings, len(photos), reach, aim)


ROWS = {
    "1": partial(resize, kind="HEIC", files_per_core=12, reaches=(6, 6), aim=8),
    "2": partial(resize, kind="JPEG", files_per_core=48, reaches=(2.8, 2.2), aim=4),
}
