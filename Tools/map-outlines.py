"""Writes the gallery's offline map from Natural Earth's shapefiles at 1:50m, which are in the public domain.

    python3 Tools/map-outlines.py FOLDER >Sources/Programs/PhotosGallery/Web/map/outlines.json

FOLDER has the three shapefiles that are named below, at any depth. They are at https://www.naturalearthdata.com.
"""

import json
import struct
import sys
from collections.abc import Iterator
from pathlib import Path

LAYERS = {"land": "ne_50m_land.shp", "lakes": "ne_50m_lakes.shp", "borders": "ne_50m_admin_0_boundary_lines_land.shp"}
# A hundredth of a degree is about a kilometre, which is finer than the data.
STEPS = 100
FILE_HEADER = 100
RECORD_HEADER = 8


def lines(shapefile: bytes) -> Iterator[list[tuple[float, float]]]:
    """Gives the longitudes and latitudes of each ring of a polygon, and of each part of a line."""
    start = FILE_HEADER
    while start < len(shapefile):
        (words,) = struct.unpack_from(">i", shapefile, start + 4)
        record = shapefile[start + RECORD_HEADER : start + RECORD_HEADER + 2 * words]
        start += RECORD_HEADER + len(record)
        # A null shape has only its type. The others go on with their bounds, their counts and where each part starts.
        if len(record) == 4:
            continue
        part_count, point_count = struct.unpack_from("<2i", record, 36)
        firsts = struct.unpack_from(f"<{part_count}i", record, 44)
        points = list(struct.iter_unpack("<2d", record[44 + 4 * part_count :][: 16 * point_count]))
        for first, end in zip(firsts, [*firsts[1:], point_count], strict=True):
            yield points[first:end]


def moves(line: list[tuple[float, float]]) -> list[int]:
    """Returns the steps from each point to the next, to the north and then to the east."""
    steps: list[int] = []
    last = (0, 0)
    for longitude, latitude in line:
        point = (round(latitude * STEPS), round(longitude * STEPS))
        if point != last or not steps:
            steps += [point[0] - last[0], point[1] - last[1]]
        last = point
    return steps


def main(folder: Path) -> None:
    outlines: dict[str, object] = {"source": "Natural Earth, 1:50m, public domain", "steps": STEPS}
    for layer, name in LAYERS.items():
        outlines[layer] = [moves(line) for line in lines(next(folder.rglob(name)).read_bytes())]
    print(json.dumps(outlines, separators=(",", ":")).replace("],", "],\n"))


main(Path(sys.argv[1]))
