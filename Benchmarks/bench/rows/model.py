"""Rows 6, 7, 8 and 13, and the other costs that must not grow with the library, on generated libraries."""

import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from bench.measure import Contender, Timing, race, require, run, verdict
from bench.setting import Setting, built

DRIVER = "model-benchmark"
SMALL, LARGE = 10_000, 1_000_000
# These operations take about a millisecond or less, so each repeat is many rounds.
ROUNDS = 20
MEMORY_LIMIT = 150e6


def library(setting: Setting, count: int) -> Path:
    folder = setting.scratch / f"model-{count}"
    if not folder.exists():
        print(f"Generating a library of {count:,} assets", file=sys.stderr)
        run([built(DRIVER), "generate", folder, str(count)])
    return folder


def time_trials(setting: Setting, trials: Mapping[str, tuple[str, int]], rounds: int = ROUNDS) -> dict[str, Timing]:
    words = [word for name, count in trials.values() for word in (name, str(library(setting, count)))]
    lines = run([built(DRIVER), "race", str(rounds * setting.repeats), *words]).splitlines()
    return {title: Timing(*map(float, line.split())) for title, line in zip(trials, lines, strict=True)}


def within(title: str, timings: Mapping[str, Timing], reach: float, aim: float) -> str:
    """How many times as long the first contender takes as the second."""
    ours, other = timings.values()
    ratio = ours.wall / other.wall
    standing = "meets the aim" if ratio <= aim else "meets the reach" if ratio <= reach else "SHORT"
    head = f"{title}: {ratio:.2f}x as long, {ours.cpu / other.cpu:.2f}x by CPU time; {standing}"
    rows = [f"    {name:<24}{1000 * t.wall:7.2f} ms wall{1000 * t.cpu:8.2f} ms CPU" for name, t in timings.items()]
    return "\n".join([f"{head} (reach {reach}x, aim {aim}x)", *rows])


def growth(setting: Setting, title: str, trial: str, reach: float = 2) -> str:
    timings = time_trials(setting, {f"at {count:,}": (trial, count) for count in (LARGE, SMALL)})
    return within(title, timings, reach, aim=1.2)


def first_screen(setting: Setting) -> Iterator[str]:
    yield growth(setting, "A newest-first fetch, its count and 200 assets", "fetch", reach=1.2)


def first_screen_beside_sqlite(setting: Setting) -> Iterator[str]:
    timings = time_trials(setting, {"the fetch": ("fetch", LARGE), "SQLite, all ids": ("ids", LARGE)}, rounds=4)
    yield verdict(f"The same at {LARGE:,}, beside reading a covering index", timings, 1, reach=90, aim=200)


def change_details(setting: Setting) -> Iterator[str]:
    yield growth(setting, "Change details for one moved asset", "details", reach=1.7)


def albums(setting: Setting) -> Iterator[str]:
    yield growth(setting, "All smart albums with their counts", "smart-albums")
    yield growth(setting, "Adding one asset to an album of a fifth of the library", "album-add")


def memory(setting: Setting) -> Iterator[str]:
    count, peak = map(int, run([built(DRIVER), "walk", library(setting, LARGE)]).split())
    standing = "meets" if peak < MEMORY_LIMIT else "SHORT of"
    yield f"Holding and reading a result of {count:,} assets: {peak / 1e6:.0f} MB at most; {standing} the 150 MB limit"


def empty_program(setting: Setting, name: str, *flags: str) -> Contender:
    source, program = setting.scratch / "empty.swift", setting.scratch / f"empty{len(flags)}"
    source.write_text("import Foundation\nprint(NSNumber(value: 0).intValue)\n")
    run(["swiftc", "-O", *flags, source, "-o", program])
    return Contender(name, tuple, lambda: run([program]), tuple)


def start_up(setting: Setting) -> Iterator[str]:
    """The command has Swift's runtime linked in, which alone saves time. The second peer has that advantage too."""
    count: list[str | Path] = [setting.photokit, "list", "--count", "--library", library(setting, LARGE)]
    contenders = [
        Contender("list --count", tuple, lambda: require(int(run(count)) > 0.99 * LARGE, "the count is wrong"), tuple),
        empty_program(setting, "an empty program"),
        empty_program(setting, "an empty static program", "-static-stdlib"),
    ]
    ours, *peers = race(contenders, ROUNDS * setting.repeats).items()
    for peer in peers:
        yield within(f"The whole process at {LARGE:,}, beside {peer[0]}", dict([ours, peer]), reach=2, aim=1.2)


ROWS = {
    "6": first_screen,
    "7": first_screen_beside_sqlite,
    "8": change_details,
    "13": start_up,
    "albums": albums,
    "fetch-memory": memory,
}
