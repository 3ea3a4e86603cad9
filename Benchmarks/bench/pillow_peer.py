"""Pillow's side: python -m bench.pillow_peer SIDE OUTPUT FILE..."""

import io
import sys
from functools import cache
from pathlib import Path

from PIL import Image, ImageCms, ImageOps  # type: ignore[import-not-found,unused-ignore]

from bench.photos import is_srgb


@cache
def transform(profile: bytes) -> ImageCms.ImageCmsTransform | None:
    if is_srgb(profile):
        return None
    return ImageCms.buildTransform(io.BytesIO(profile), ImageCms.createProfile("sRGB"), "RGB", "RGB")


def shrink(path: Path, side: int, output: Path) -> None:
    with Image.open(path) as image:
        conversion = transform(image.info.get("icc_profile") or b"")
        image.thumbnail((side, side), Image.Resampling.LANCZOS)
        ImageOps.exif_transpose(image, in_place=True)
        small = image if image.mode == "RGB" else image.convert("RGB")
        if conversion:
            ImageCms.applyTransform(small, conversion, inPlace=True)
        small.save(output / f"{path.stem}.jpg", quality=80)


if __name__ == "__main__":
    for name in sys.argv[3:]:
        shrink(Path(name), int(sys.argv[1]), Path(sys.argv[2]))
