"""What a command costs in time and memory, and how that grows with its input."""

import contextlib
import re
import subprocess
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from bench.measure import Command, children_cpu, require

GROWTH = 10


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float


def family_peaks(process: int, measure: str = "VmHWM") -> dict[int, float]:
    """The most megabytes that a process and each of its children has held so far."""
    peaks = {}
    # Any of them may end while it is being read.
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        if mark := re.search(rf"{measure}:\s*(\d+)", Path(f"/proc/{process}/status").read_text(encoding="utf-8")):
            peaks[process] = int(mark[1]) / 1000
        for children in Path(f"/proc/{process}/task").glob("*/children"):
            for child in children.read_text(encoding="utf-8").split():
                peaks |= family_peaks(int(child), measure)
    return peaks


def family_memory(process: int) -> float:
    """The megabytes that a process and its children hold now."""
    return sum(family_peaks(process, "VmRSS").values())


def cost_of(command: Command) -> Cost:
    """Memory is the sum of the peaks of the command and its workers. Resource usage would start from our own size."""
    cpu, start, peaks = children_cpu(), time.perf_counter(), dict[int, float]()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peaks |= family_peaks(process.pid)
            time.sleep(0.05)
    require(process.returncode == 0, f"{command[1]} ended with status {process.returncode}")
    return Cost(time.perf_counter() - start, children_cpu() - cpu, sum(peaks.values()))


def growth(title: str, costs: Mapping[int, Cost]) -> str:
    """`costs` has the small number of files first."""
    small, large = costs.values()
    return "\n".join(
        [
            f"{title}, with {GROWTH}x the files: {large.wall / small.wall:.1f}x as long, "
            f"{large.cpu / small.cpu:.1f}x by CPU time, {large.megabytes / small.megabytes:.1f}x the memory",
            *(
                f"    {files:>9,} files{cost.wall:9.1f} s wall{cost.cpu:9.1f} s CPU{cost.megabytes:7.0f} MB"
                for files, cost in costs.items()
            ),
        ]
    )
