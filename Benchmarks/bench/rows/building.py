"""Row 22: the first debug build of a two-line client, beside the same against the first release."""

import shutil
from collections.abc import Iterator
from functools import partial

from bench.measure import Contender, race, require, run
from bench.setting import ROOT, Setting

FIRST_RELEASE = "8e31e01"
MANIFEST = """// swift-tools-version: 6.2
import PackageDescription

let photos = Target.Dependency.product(name: "Photos", package: "OpenPhotoKit")
let package = Package(
    name: "client", dependencies: [.package(path: "../OpenPhotoKit")],
    targets: [.executableTarget(name: "client", dependencies: [photos])])
"""
PROGRAM = "import Photos\nprint(PHAsset.fetchAssets(with: nil).count)\n"


def client(setting: Setting, commit: str) -> Contender:
    folder = setting.empty_folder(f"building-{commit}")
    checkout, package = folder / "OpenPhotoKit", folder / "client"
    run(["git", "clone", "--quiet", "--no-checkout", ROOT, checkout])
    run(["git", "-C", checkout, "checkout", "--quiet", commit])
    (package / "Sources" / "client").mkdir(parents=True)
    (package / "Package.swift").write_text(MANIFEST)
    (package / "Sources" / "client" / "main.swift").write_text(PROGRAM)

    def check() -> None:
        command = ["swift", "run", "--skip-build", "--package-path", str(package)]
        require(run(command, {"PHOTOKIT_LIBRARY": str(folder / "library")}) == "0\n", "the client does not work")

    clear = partial(shutil.rmtree, package / ".build", ignore_errors=True)
    return Contender(commit, clear, partial(run, ["swift", "build", "--package-path", str(package)]), check)


def building(setting: Setting) -> Iterator[str]:
    # A build takes minutes, and its CPU time varies little, so each is run once.
    timings = race([client(setting, "HEAD"), client(setting, FIRST_RELEASE)], repeats=1)
    ours, first = timings.values()
    ratio = ours.cpu / first.cpu
    standing = "meets the aim" if ratio <= 0.5 else "meets the reach" if ratio <= 1 else "SHORT"
    head = f"A client's first build: {ratio:.2f}x as long by CPU time; {standing} (reach 1x, aim 0.5x)"
    yield "\n".join([head, *(f"    {name:<24}{t.wall:7.1f} s wall{t.cpu:8.1f} s CPU" for name, t in timings.items())])


ROWS = {"22": building}
