"""Times contenders in turn, with the CPU time of every process that they start."""

import contextlib
import ctypes
import os
import resource
import statistics
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]
PR_SET_CHILD_SUBREAPER = 36


class BenchmarkError(Exception):
    """A contender failed or gave a wrong result, so its time means nothing."""


@dataclass(frozen=True)
class Timing:
    """Seconds."""

    wall: float
    cpu: float


@dataclass(frozen=True)
class Contender:
    """Only `work` is timed."""

    name: str
    prepare: Callable[[], object]
    work: Callable[[], object]
    check: Callable[[], object]


def require(condition: bool, fault: str) -> None:
    if not condition:
        raise BenchmarkError(fault)


def run(command: Command, environment: Mapping[str, str] | None = None) -> str:
    try:
        done = subprocess.run(
            command, check=False, capture_output=True, text=True, env={**os.environ, **(environment or {})}
        )
    except OSError as error:
        raise BenchmarkError(f"cannot run {command[0]}: {error.strerror}") from error
    require(done.returncode == 0, f"{command[0]} ended with status {done.returncode}: {done.stderr[-1000:]}")
    return done.stdout


def run_lanes(lanes: Sequence[Sequence[Command]], environment: Mapping[str, str] | None = None) -> None:
    """Runs the lanes at once, and the commands of each in order."""
    with ThreadPoolExecutor(len(lanes)) as pool:
        list(pool.map(lambda lane: [run(command, environment) for command in lane], lanes))


def adopt_orphans() -> None:
    """Workers outlive their host by a moment. Unless they become our children, their CPU time goes uncounted."""
    require(ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == 0, "cannot adopt orphaned processes")


def children_cpu() -> float:
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_once(contender: Contender) -> Timing:
    contender.prepare()
    cpu, start = children_cpu(), time.perf_counter()
    contender.work()
    timing = Timing(time.perf_counter() - start, children_cpu() - cpu)
    contender.check()
    return timing


def race(contenders: Sequence[Contender], repeats: int) -> dict[str, Timing]:
    """The median of each contender. They take turns, so that a slow spell of the machine hits all alike."""
    rounds = [[time_once(contender) for contender in contenders] for _ in range(repeats)]
    return {
        contender.name: Timing(statistics.median(t.wall for t in times), statistics.median(t.cpu for t in times))
        for contender, times in zip(contenders, zip(*rounds, strict=True), strict=True)
    }


def verdict(title: str, timings: Mapping[str, Timing], files: int, reach: float, aim: float) -> str:
    """Compares the first contender with the best of the others, in wall time and in CPU time."""
    ours, *peers = timings.values()
    wall, cpu = min(p.wall for p in peers) / ours.wall, min(p.cpu for p in peers) / ours.cpu
    standing = "meets the aim" if wall >= aim else "meets the reach" if wall >= reach else "SHORT"
    lines = [f"{title}: {wall:.2f}x as fast, {cpu:.2f}x by CPU time; {standing} (reach {reach}x, aim {aim}x)"]
    for name, timing in timings.items():
        lines.append(f"    {name:<24}{1000 * timing.wall / files:7.1f} ms wall{1000 * timing.cpu / files:8.1f} ms CPU")
    return "\n".join(lines)
