"""Saving an edit of light, colour and angle, beside libvips."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageChops, ImageStat  # type: ignore[import-not-found,unused-ignore]

from bench.measure import Contender, race, require, run, verdict
from bench.photos import repeat
from bench.setting import Setting

# The peer's script has the same numbers.
SETTINGS = ["--exposure", "0.3", "--saturation", "0.2", "--contrast", "0.3", "--straighten", "2.5"]


def small(path: Path) -> Image.Image:
    with Image.open(path) as image:
        return image.convert("RGB").resize((200, 200), Image.Resampling.BOX)


def editing(setting: Setting) -> Iterator[str]:
    twelve = [photo for photo in setting.photos("HEIC") if sorted(photo.size) == [3024, 4032] and not photo.is_srgb]
    require(bool(twelve), f"{setting.corpus} has no HEIC of 12 MP in Display P3")
    photos = repeat(twelve[:6], 6, setting.empty_folder("photos"))
    imported, library = setting.empty_folder("imported"), setting.scratch / "library"
    run([setting.photokit, "import", "--library", imported, *(photo.path for photo in photos)])

    def copy_library() -> None:
        shutil.rmtree(library, ignore_errors=True)
        shutil.copytree(imported, library)
        run(["sync"])

    def renders() -> list[Path]:
        return list((library / "originals").rglob("FullSizeRender*"))

    def check_peer() -> None:
        ours = [small(path) for path in renders()]
        theirs = [small(path) for path in (setting.scratch / "edited").glob("*.jpg")]
        require(len(theirs) == len(photos), "libvips did not edit every photo")
        for picture in theirs:
            nearest = min(max(ImageStat.Stat(ImageChops.difference(picture, our)).mean) for our in ours)
            require(nearest < 3, f"the two results differ by {nearest:.1f} levels")

    ours = Contender(
        "photokit edit",
        copy_library,
        lambda: run([setting.photokit, "edit", "--library", library, "--all", *SETTINGS]),
        lambda: require(len(renders()) == len(photos), "photokit did not edit every photo"),
    )
    script = Path(__file__).parents[1] / "vips_edit_peer.py"
    peer = Contender(
        setting.vips_name,
        lambda: setting.empty_folder("edited"),
        lambda: run(
            [sys.executable, "-P", script, setting.scratch / "edited", *(photo.path for photo in photos)],
            {"LD_LIBRARY_PATH": str(setting.vips.parent / "lib")},
        ),
        check_peer,
    )
    timings = race([ours, peer], setting.repeats)
    yield verdict("Save an edit of a 12 MP HEIC", timings, len(photos), reach=1.3, aim=2)


ROWS = {"21": editing}
