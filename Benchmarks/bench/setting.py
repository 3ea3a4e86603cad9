"""What the rows share: the programs, the photos and a scratch folder. Each is made ready on first use."""

import os
import shutil
import sys
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from bench.measure import BenchmarkError, require, run
from bench.photos import Photo, find_photos

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / ".build"
CORES = len(os.sched_getaffinity(0))


@cache
def built(product: str) -> Path:
    """A program as `scripts/run` and the package build it."""
    print(f"Building {product} for release", file=sys.stderr)
    return Path(run([ROOT / "scripts" / "release", product], {"PHOTOKIT_BENCHMARKS": "1"}).strip()).resolve() / product


def from_conda(package: str, program: str) -> Path:
    """conda-forge's build is newer than Debian's, and so the harder to beat."""
    path = BUILD / "peers" / package / "bin" / program
    if not path.exists():
        require(bool(shutil.which("micromamba")), f"installing {package} needs micromamba on the PATH")
        print(f"Installing {package} in {path.parents[1]}", file=sys.stderr)
        run(["micromamba", "create", "-y", "-p", path.parents[1], "-c", "conda-forge", package])
    return path


@dataclass
class Setting:
    scratch: Path
    corpus: Path | None
    repeats: int
    chosen_photokit: Path | None
    chosen_vips: Path | None

    @cached_property
    def photokit(self) -> Path:
        return self.chosen_photokit.resolve() if self.chosen_photokit else built("photokit")

    @cached_property
    def vips(self) -> Path:
        """The folder of the newest libvips programs to be had."""
        return self.chosen_vips or from_conda("libvips", "vipsthumbnail").parent

    @cached_property
    def vips_name(self) -> str:
        return run([self.vips / "vips", "--version"]).split()[0].replace("vips-", "libvips ")

    @cached_property
    def all_photos(self) -> list[Photo]:
        if self.corpus is None or not self.corpus.is_dir():
            raise BenchmarkError("this row needs --corpus DIR, a folder of photos")
        return find_photos(self.corpus, self.vips)

    def photos(self, kind: str) -> list[Photo]:
        found = [photo for photo in self.all_photos if photo.kind == kind]
        require(bool(found), f"{self.corpus} has no {kind} of 8 MP or more")
        return found

    def empty_folder(self, name: str) -> Path:
        folder = self.scratch / name
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        return folder
