"""Finds full-size camera files, repeats them, and checks pictures that were made from them."""

import hashlib
import io
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pillow_heif  # type: ignore[import-not-found,import-untyped,unused-ignore]
from PIL import Image, ImageCms, ImageStat  # type: ignore[import-not-found,unused-ignore]

from bench.measure import require

KINDS = {".heic": "HEIC", ".heif": "HEIC", ".jpg": "JPEG", ".jpeg": "JPEG"}
# Cameras that are sold as 8 MP have 3264 by 2448 pixels.
LEAST_PIXELS = 3264 * 2448

pillow_heif.register_heif_opener()


@dataclass(frozen=True)
class Photo:
    path: Path
    kind: str
    size: tuple[int, int]
    is_srgb: bool


def is_srgb(profile: bytes | None) -> bool:
    return not profile or "sRGB" in ImageCms.getProfileDescription(io.BytesIO(profile))


def describe(path: Path, vips: Path) -> Photo | None:
    """None unless the file is large, sound and of the kind that its name says. The peers decide that."""
    try:
        with Image.open(path) as image:
            kind = {"HEIF": "HEIC", "JPEG": "JPEG", "MPO": "JPEG"}.get(image.format or "")
            if kind is None or kind != KINDS[path.suffix.lower()] or image.width * image.height < LEAST_PIXELS:
                return None
            photo = Photo(path, kind, image.size, is_srgb(image.info.get("icc_profile")))
    except (OSError, ValueError, ImageCms.PyCMSError):
        return None
    strictly = f"{path}[fail_on=warning,shrink=8]" if kind == "JPEG" else str(path)
    sound = subprocess.run([vips / "vips", "avg", strictly], check=False, capture_output=True).returncode == 0
    return photo if sound else None


def find_photos(corpus: Path, vips: Path) -> list[Photo]:
    paths = sorted(path for path in corpus.rglob("*") if path.suffix.lower() in KINDS and path.is_file())
    distinct = {hashlib.sha256(path.read_bytes()).digest(): path for path in paths}
    return [photo for path in distinct.values() if (photo := describe(path, vips))]


def repeat(photos: Sequence[Photo], at_least: int, folder: Path) -> list[Photo]:
    """Copies every photo equally often. A trailing `free` box, which readers pass over, makes each copy distinct."""
    copies = []
    for number, photo in enumerate(list(photos) * -(-at_least // len(photos))):
        path = folder / f"{photo.kind}{number:04}.{photo.kind.lower()}"
        path.write_bytes(photo.path.read_bytes() + b"\0\0\0\x10free" + number.to_bytes(8, "big"))
        copies.append(replace(photo, path=path))
    return copies


def check_pictures(folder: Path, photos: Sequence[Photo], side: int) -> None:
    """Requires one whole JPEG for each photo, of its shape, with `side` pixels on the long side and not blank."""
    expected = sorted(side * min(photo.size) / max(photo.size) for photo in photos)
    found = []
    for path in folder.glob("*.jpg"):
        with Image.open(path) as image:
            require(max(image.size) == side, f"{path} is {image.size}, not {side} on its long side")
            found.append(min(image.size))
            image.draft("L", (64, 64))
            require(ImageStat.Stat(image).stddev[0] > 0.5, f"{path} is blank")
    require(len(found) == len(expected), f"{folder} has {len(found)} pictures, not {len(expected)}")
    require(all(abs(a - b) <= 1 for a, b in zip(sorted(found), expected, strict=True)), f"{folder} has wrong shapes")
