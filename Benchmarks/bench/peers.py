"""Commands that make the peers do our work as fast as they can: in batches, with one process for each core."""

from collections.abc import Sequence
from pathlib import Path

from bench.measure import Command
from bench.photos import Photo
from bench.setting import CORES, Setting

# One file for each core keeps the cores busier than libvips's own threads do.
VIPS_ENVIRONMENT = {"VIPS_CONCURRENCY": "1"}


def shares(photos: Sequence[Photo]) -> list[list[Photo]]:
    """A batch for each core. Copies of one photo are dealt out in turn, so the batches are about equal work."""
    ordered = sorted(photos, key=lambda photo: photo.path.stat().st_size)
    return [ordered[core::CORES] for core in range(min(CORES, len(ordered)))]


def vips_thumbnails(setting: Setting, photos: Sequence[Photo], side: int, output: Path) -> list[Command]:
    """Only photos that are not sRGB already pay for a colour conversion."""
    commands: list[Command] = []
    for is_srgb, options in ((True, []), (False, ["--export-profile", "srgb"])):
        if paths := [photo.path for photo in photos if photo.is_srgb == is_srgb]:
            target = f"{output}/%s.jpg[Q=80,strip]"
            commands.append(
                [setting.vips / "vipsthumbnail", "--size", f"{side}x{side}", *options, "-o", target, *paths]
            )
    return commands
