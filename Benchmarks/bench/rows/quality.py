"""What speed may not cost: each size beside Pillow's Lanczos reduction of the full decode, before encoding."""

import math
import statistics
from collections.abc import Iterator

from PIL import Image, ImageChops, ImageStat  # type: ignore[import-not-found,unused-ignore]

from bench.measure import require
from bench.setting import Setting
from bench.worker import Worker

SIDES = (360, 480, 700, 1000, 1400, 2048)
LEAST_DECIBELS = 35


def psnr(picture: Image.Image, whole: Image.Image) -> float:
    reference = whole.resize(picture.size, Image.Resampling.LANCZOS)
    errors = ImageStat.Stat(ImageChops.difference(picture.convert("RGB"), reference)).rms
    return 10 * math.log10(255**2 / max(statistics.fmean(error**2 for error in errors), 1e-9))


def quality(setting: Setting) -> Iterator[str]:
    with Worker(setting.photokit) as worker:
        for kind in ("HEIC", "JPEG"):
            scores = []
            for photo in setting.photos(kind):
                whole = worker.render(photo.path).convert("RGB")
                scores += [(psnr(worker.render(photo.path, side), whole), photo.path.name, side) for side in SIDES]
            worst, name, side = min(scores)
            median = statistics.median(score for score, _, _ in scores)
            yield f"{kind}: median {median:.1f} dB PSNR, worst {worst:.1f} dB ({name} at {side} px)"
            require(worst >= LEAST_DECIBELS, f"that is below {LEAST_DECIBELS} dB")


ROWS = {"quality": quality}
