"""What the rows share: the programs, the photos and a scratch folder. Each is made ready on first use."""

import os
import shutil
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bench.measure import BenchmarkError, require, run
from bench.photos import Photo, find_photos

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / ".build"
CORES = len(os.sched_getaffinity(0))


@dataclass
class Setting:
    scratch: Path
    corpus: Path | None
    repeats: int
    chosen_photokit: Path | None
    chosen_vips: Path | None

    @cached_property
    def photokit(self) -> Path:
        if self.chosen_photokit:
            return self.chosen_photokit.resolve()
        print("Building for release", file=sys.stderr)
        run(["swift", "build", "--package-path", ROOT, "-c", "release", "--product", "photokit"])
        return (BUILD / "release" / "photokit").resolve()

    @cached_property
    def vips(self) -> Path:
        """The folder of the newest libvips programs to be had."""
        if self.chosen_vips:
            return self.chosen_vips
        prefix = BUILD / "peers" / "vips"
        if not (prefix / "bin" / "vips").exists() and shutil.which("micromamba"):
            print(f"Installing libvips in {prefix}", file=sys.stderr)
            run(["micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", "libvips"])
        if (prefix / "bin" / "vips").exists():
            return prefix / "bin"
        if system := shutil.which("vipsthumbnail"):
            print("Without micromamba, the peer is the system's libvips, which may be slower", file=sys.stderr)
            return Path(system).parent
        raise BenchmarkError("libvips is missing: install micromamba or libvips-tools")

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
