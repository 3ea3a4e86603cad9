"""Whether the work on real photos grows in step with its files, in memory that stays level."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from bench.growth import GROWTH, Cost, cost_of, growth
from bench.measure import require, run
from bench.photos import Photo, check_pictures, repeat
from bench.setting import CORES, Setting

SIDE = 480


def cost_of_each_job(setting: Setting, originals: Sequence[Photo], count: int) -> dict[str, Cost]:
    """Takes a new library of so many photos through each job in turn, and checks what each has done."""
    sources, library, output, remote = map(setting.empty_folder, ("sources", "library", "output", "remote"))
    photos = repeat(originals, count, sources)
    costs: dict[str, Cost] = {}

    def photokit(*words: str | Path) -> list[str | Path]:
        return [setting.photokit, *words, "--library", library]

    def counted(*selection: str) -> int:
        return int(run(photokit("list", "--count", *selection)))

    costs["Importing HEICs and JPEGs"] = cost_of(photokit("import", sources))
    require(counted("--all") == count, "photos are missing")

    shrink = photokit("image", "--all", "--size", f"{SIDE}x{SIDE}", "--output", output)
    costs[f"Shrinking them to {SIDE} px"] = cost_of(shrink)
    check_pictures(output, photos, SIDE)

    passphrase = {"PHOTOKIT_PASSPHRASE": "six words for one benchmark alone"}
    run(photokit("remote", "set", remote, "--encrypt"), passphrase)
    costs["Syncing them to an encrypted folder"] = cost_of(photokit("sync"))
    sent = sum(path.stat().st_size for path in remote.rglob("*") if path.is_file())
    require(sent >= sum(photo.path.stat().st_size for photo in photos), "originals were not sent")

    edited = count // GROWTH
    listed = run(photokit("list", "--all", "--json", "--sort", "filename")).splitlines()
    ids = [json.loads(line)["id"] for line in listed[: edited * GROWTH : GROWTH]]
    costs["Editing a tenth of them"] = cost_of(photokit("edit", *ids, "--look", "vivid", "--yes"))
    require(counted("--all", "--where", "hasAdjustments == YES") == edited, "edits are missing")

    # Each photo is there several times, with distinct bytes.
    costs["Finding and merging their copies"] = cost_of(photokit("duplicates", "merge", "--same", "--yes"))
    require(counted() < count / 2, "copies were not merged")
    return costs


def tenfold(setting: Setting) -> Iterator[str]:
    """Each size runs once."""
    originals = setting.photos("HEIC") + setting.photos("JPEG")
    usual = len(repeat(originals, 36 * CORES, setting.empty_folder("sources")))
    costs = {count: cost_of_each_job(setting, originals, count) for count in (usual, GROWTH * usual)}
    for job in costs[usual]:
        yield growth(job, {count: jobs[job] for count, jobs in costs.items()})


ROWS = {"tenfold": tenfold}
