"""Measures OpenPhotoKit beside its peers, and prints each ratio with its target."""

import argparse
import sys
import tempfile
from pathlib import Path

from bench import rows
from bench.measure import BenchmarkError, adopt_orphans
from bench.setting import BUILD, CORES, Setting


def run_rows(chosen: dict[str, rows.Row], setting: Setting) -> int:
    """A row that fails does not stop the others."""
    headlines, status = [], 0
    for name, row in chosen.items():
        try:
            for result in row(setting):
                print(f"[{name}] {result}", flush=True)
                headlines.append(f"{name:>2}  {result.splitlines()[0]}")
        except BenchmarkError as error:
            print(f"benchmark: row {name}: {error}", file=sys.stderr)
            headlines.append(f"{name:>2}  FAILED")
            status = 1
    if len(chosen) > 1:
        print("", *headlines, sep="\n")
    return status


def main() -> int:
    known = rows.discover()
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(known)}; the default is all")
    parser.add_argument("--corpus", type=Path, help="a folder with HEICs and JPEGs of 8 MP and more")
    parser.add_argument("--repeats", type=int, default=5, help="runs of each side, of which the median counts")
    parser.add_argument("--photokit", type=Path, help="the program to measure; the default is a release build")
    parser.add_argument("--vips", type=Path, help="the folder of vipsthumbnail; the default is conda-forge's")
    options = parser.parse_args()
    if unknown := [name for name in options.rows if name not in known]:
        parser.error(f"there is no row {unknown[0]}; choose from {', '.join(known)}")
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")

    adopt_orphans()
    BUILD.mkdir(exist_ok=True)
    # Beside the build, since /tmp may be in memory, where syncing is free.
    with tempfile.TemporaryDirectory(dir=BUILD, prefix="benchmark-") as scratch:
        setting = Setting(Path(scratch), options.corpus, options.repeats, options.photokit, options.vips)
        print(f"{CORES} cores, median of {options.repeats}")
        return run_rows({name: known[name] for name in options.rows or known}, setting)


if __name__ == "__main__":
    sys.exit(main())
