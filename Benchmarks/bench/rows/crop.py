"""Row 9: a 512 px crop of a 12 MP HEIC at full resolution, beside decoding all of it."""

import random
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageChops, ImageStat  # type: ignore[import-not-found,unused-ignore]

from bench.measure import Timing, require, verdict
from bench.setting import Setting
from bench.worker import Worker

SIDE = 512


def timed(worker: Worker, path: Path, crop: tuple[int, int, int, int] | None) -> tuple[Image.Image, Timing]:
    cpu, start = worker.cpu(), time.perf_counter()
    picture = worker.render(path, crop=crop)
    return picture, Timing(time.perf_counter() - start, worker.cpu() - cpu)


def both(worker: Worker, path: Path, places: random.Random) -> tuple[Timing, Timing]:
    """The crop lies anywhere, so it nearly always straddles tiles."""
    whole, whole_timing = timed(worker, path, None)
    x, y = places.randrange(whole.width - SIDE), places.randrange(whole.height - SIDE)
    part, part_timing = timed(worker, path, (x, y, SIDE, SIDE))
    difference = ImageStat.Stat(ImageChops.difference(part, whole.crop((x, y, x + SIDE, y + SIDE))))
    require(part.size == (SIDE, SIDE) and max(difference.mean) < 0.1, f"the crop of {path} is wrong")
    return part_timing, whole_timing


def crop(setting: Setting) -> Iterator[str]:
    photos = [photo for photo in setting.photos("HEIC") if 11.5e6 < photo.size[0] * photo.size[1] < 13e6]
    require(bool(photos), f"{setting.corpus} has no HEIC of 12 MP")
    places = random.Random(1)
    with Worker(setting.photokit) as worker:
        rounds = [[both(worker, photo.path, places) for photo in photos] for _ in range(setting.repeats)]
    timings = {
        name: Timing(
            statistics.median(sum(pair[side].wall for pair in pairs) for pairs in rounds),
            statistics.median(sum(pair[side].cpu for pair in pairs) for pairs in rounds),
        )
        for side, name in enumerate(("the crop", "the whole picture"))
    }
    yield verdict(f"A {SIDE} px crop of {len(photos)} HEICs", timings, len(photos), reach=15, aim=25)


ROWS = {"9": crop}
