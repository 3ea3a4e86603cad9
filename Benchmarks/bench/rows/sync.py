"""Row 18: a new device joining a large library. The generated assets have no files, so this times metadata alone."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from bench.measure import Contender, race, require, run
from bench.rows.model import DRIVER
from bench.setting import Setting, built

COUNT = 100_000


def join(setting: Setting) -> Iterator[str]:
    source, remote, fresh = (setting.scratch / f"sync-{name}" for name in ("source", "remote", "fresh"))

    def photokit(library: Path, *words: str | Path) -> str:
        return run([setting.photokit, *words, "--library", library])

    def connect(library: Path) -> None:
        photokit(library, "remote", "set", remote)
        photokit(library, "sync")

    def generate(library: Path) -> None:
        run([built(DRIVER), "generate", library, str(COUNT)])

    def clear() -> None:
        shutil.rmtree(fresh, ignore_errors=True)

    def check() -> None:
        require(int(photokit(fresh, "list", "--all", "--count")) == COUNT, "assets are missing")

    generate(source)
    connect(source)
    contenders = [
        Contender("joining", clear, lambda: connect(fresh), check),
        Contender("writing the same rows", clear, lambda: generate(fresh), check),
    ]
    timings = race(contenders, setting.repeats)
    ours, floor = timings.values()
    sizes = [path.stat().st_size for path in remote.rglob("*") if path.is_file()]
    yield "\n".join(
        [
            f"A new device joins {COUNT:,} assets: {ours.wall / floor.wall:.2f}x as long as writing them locally",
            *(f"    {name:<24}{t.wall:7.1f} s wall{t.cpu:8.1f} s CPU" for name, t in timings.items()),
            f"    the remote has {len(sizes)} objects and {sum(sizes) / 1e6:.0f} MB",
        ]
    )


ROWS = {"18": join}
