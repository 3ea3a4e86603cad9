"""Edits photos with libvips as the row of editing does with `photokit`: python vips_edit_peer.py OUTPUT PHOTO...

Each photo is one pipeline on all cores. It leaves out the gain map, and does not make its file durable.
"""

import math
import sys
from pathlib import Path

import pyvips  # type: ignore[import-not-found,import-untyped,unused-ignore]

EXPOSURE, SATURATION, CONTRAST, DEGREES = 0.3, 0.2, 0.3, 2.5
LUMINANCE = [0.22897, 0.69174, 0.07929]


def contrast_table() -> pyvips.Image:
    """What the contrast makes of each level of 8 bits."""
    light = pyvips.Image.identity(bands=3).copy(interpretation="srgb").sRGB2scRGB()
    level = light**0.5
    return ((level + 0.9 * CONTRAST * level * (1 - level) * (2 * level - 1)) ** 2).scRGB2sRGB()


def edit(source: str, target: Path, table: pyvips.Image) -> None:
    picture = pyvips.Image.new_from_file(source).autorot()
    radians = math.radians(DEGREES)
    sides = (picture.width, picture.height)
    share = 1 / (math.cos(radians) + math.sin(radians) * max(sides) / min(sides))
    turned = picture.rotate(DEGREES, interpolate=pyvips.Interpolate.new("bicubic"))
    straight = turned.gravity("centre", int(sides[0] * share), int(sides[1] * share))
    matrix = [
        [2**EXPOSURE * ((1 + SATURATION) * (row == column) - SATURATION * LUMINANCE[column]) for column in range(3)]
        for row in range(3)
    ]
    straight.sRGB2scRGB().recomb(matrix).scRGB2sRGB().maplut(table).jpegsave(str(target), Q=95)


if __name__ == "__main__":
    levels = contrast_table()
    for path in sys.argv[2:]:
        edit(path, Path(sys.argv[1]) / f"{Path(path).stem}.jpg", levels)
