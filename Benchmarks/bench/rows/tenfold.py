"""Whether the work of rows 1 to 3 grows in step with its files, in memory that stays level."""

from collections.abc import Iterator

from bench.growth import GROWTH, Cost, cost_of, growth
from bench.measure import require, run
from bench.photos import check_pictures, repeat
from bench.setting import CORES, Setting

SIDE = 480


def tenfold(setting: Setting) -> Iterator[str]:
    """Each size runs once."""
    originals = setting.photos("HEIC") + setting.photos("JPEG")
    usual = len(repeat(originals, 36 * CORES, setting.empty_folder("sources")))
    imports: dict[int, Cost] = {}
    pictures: dict[int, Cost] = {}
    for count in (usual, GROWTH * usual):
        sources, library, output = map(setting.empty_folder, ("sources", "library", "output"))
        photos = repeat(originals, count, sources)
        imports[count] = cost_of([setting.photokit, "import", "--library", library, sources])
        listed = run([setting.photokit, "list", "--library", library, "--all", "--count"])
        require(int(listed) == count, "photos are missing")
        pictures[count] = cost_of(
            [setting.photokit, "image", "--library", library, "--all", "--size", f"{SIDE}x{SIDE}", "--output", output]
        )
        check_pictures(output, photos, SIDE)
    yield growth("Importing HEICs and JPEGs", imports)
    yield growth(f"Shrinking them to {SIDE} px", pictures)


ROWS = {"tenfold": tenfold}
