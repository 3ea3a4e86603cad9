"""Row 5: warm grid thumbnails through PHImageManager, beside libjpeg-turbo decoding the same bytes."""

from collections.abc import Iterator

from bench.measure import Timing, run
from bench.photos import repeat
from bench.rows.model import within
from bench.setting import Setting, built

PHOTOS = 100
ROUNDS = 5


def thumbnails(setting: Setting) -> Iterator[str]:
    source, library = setting.empty_folder("thumbnail-photos"), setting.empty_folder("thumbnail-library")
    count = len(repeat(setting.photos("JPEG"), PHOTOS, source))
    run([setting.photokit, "import", source, "--library", library])
    lines = run([built("thumbnail-benchmark"), str(ROUNDS * setting.repeats), library]).splitlines()
    names = ("PHImageManager", "libjpeg-turbo")
    timings = {name: Timing(*map(float, line.split())) for name, line in zip(names, lines, strict=True)}
    yield within(f"{count} warm grid thumbnails", timings, reach=1.3, aim=1.1)


ROWS = {"5": thumbnails}
