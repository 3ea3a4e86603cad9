"""Rows 15 and 16: ranking, grouping faces and finding copies in large libraries, whose pictures are made up."""

import json
import shutil
import sqlite3
import statistics
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import numpy  # type: ignore[import-not-found,unused-ignore]

from bench.measure import Contender, Timing, race, require, run, verdict
from bench.rows import model
from bench.setting import Setting, built

SMALL, LARGE = 20_000, 200_000
FIVE_YEARS = 5 * 365 * 86_400
START_OF_2001 = 978_307_200
HIDDEN = 1 << 6


def library_with_files(setting: Setting, count: int) -> Path:
    """Each asset's file has the asset's row number, in the catalog and in the databases of the analysis."""
    library = model.library(setting, count)
    if (library / "analysis").exists():
        return library
    run([built(model.DRIVER), "prepare", library])
    with closing(sqlite3.connect(library / "catalog.sqlite")) as catalog, catalog:
        catalog.execute("INSERT INTO blob(id, sha256, size) SELECT id, randomblob(32), 1 FROM asset")
        catalog.execute("INSERT INTO resource SELECT id, id, 1, id, filename, content_type, 40, 30, 1, 0 FROM asset")
    return library


def store(setting: Setting, library: Path, subject: str, places: int, findings: Iterator[tuple[Any, ...]]) -> None:
    models = map(json.loads, run([setting.photokit, "models", "list", "--json"]).splitlines())
    version = next(each["version"] for each in models if each["name"] == subject)
    with closing(sqlite3.connect(library / f"analysis/{subject}.sqlite")) as database, database:
        database.execute("ATTACH ? AS catalog", [str(library / "catalog.sqlite")])
        database.execute("INSERT INTO file SELECT id, sha256, ?, 0 FROM catalog.blob", [version])
        database.executemany(f"INSERT INTO finding VALUES ({','.join('?' * places)})", findings)


def ranking(setting: Setting) -> Iterator[str]:
    library = library_with_files(setting, model.LARGE)
    whole = numpy.random.default_rng(1).integers(-127, 128, (model.LARGE, 768), "i1")
    store(setting, library, "content", 2, ((row + 1, vector.tobytes()) for row, vector in enumerate(whole)))
    floats = whole.astype("f4")
    floats /= numpy.sqrt(numpy.einsum("ij,ij->i", floats, floats))[:, None]
    with closing(sqlite3.connect(library / "catalog.sqlite")) as catalog:
        dates, kinds = numpy.array(catalog.execute("SELECT created_at, kind FROM asset ORDER BY id").fetchall()).T
    dates[(kinds.astype(int) & HIDDEN != 0)] = 0
    example = int(numpy.argmax(dates > 0))
    dates[example] = 0

    def numpy_best() -> tuple[Timing, list[int]]:
        start, cpu = time.perf_counter(), time.process_time()
        scores = numpy.where(dates > time.time() - START_OF_2001 - FIVE_YEARS, floats @ floats[example], -1)
        best = numpy.argpartition(-scores, 200)[:200]
        rows = (best[numpy.argsort(-scores[best])] + 1).tolist()
        return Timing(time.perf_counter() - start, time.process_time() - cpu), rows

    peak, *found = map(int, run([built(model.DRIVER), "best", library]).split())
    require(len(set(found) & set(numpy_best()[1])) >= 198, "the two sides find different assets")
    timings = model.time_trials(setting, {"photokit": ("rank", model.LARGE)}, rounds=2)
    theirs = [numpy_best()[0] for _ in range(2 * setting.repeats)]
    timings["NumPy"] = Timing(statistics.median(t.wall for t in theirs), statistics.median(t.cpu for t in theirs))
    yield verdict("The best 200 of a million vectors, among five years", timings, 1, reach=3, aim=10)
    yield f"A program that searches a million vectors: {peak / 1e6:.0f} MB"


def add_faces(setting: Setting, count: int) -> Any:
    """A third are strangers, a third are of ten people, and a third of people who are in about ten photos each."""
    random = numpy.random.default_rng(count)
    choices = [numpy.arange(count) + count, random.integers(0, 10, count), random.integers(10, count // 30, count)]
    people = numpy.choose(numpy.arange(count) % 3, choices)
    centres = random.normal(0, 0.53 / 128**0.5, (2 * count, 128)) + numpy.resize([0.11, -0.11], 128)
    faces = ((centres[people] + random.normal(0, 0.28 / 128**0.5, (count, 128))) * 256).round().astype("i1")
    library = library_with_files(setting, count)
    rows = ((row + 1, 0, 0, 0, 1, 1, 1, face.tobytes(), None) for row, face in enumerate(faces))
    store(setting, library, "faces", 9, rows)
    shutil.copy(library / "analysis/faces.sqlite", library / "analysis/ungrouped")
    return people


def pair_count(*labels: Any) -> int:
    sizes = numpy.unique(numpy.stack(labels), axis=1, return_counts=True)[1]
    return int((sizes * (sizes - 1) // 2).sum())


def grouping(setting: Setting) -> Iterator[str]:
    people = {count: add_faces(setting, count) for count in (LARGE, SMALL)}
    timings = model.time_trials(setting, {f"{count:,} faces": ("group-faces", count) for count in people}, rounds=1)
    with closing(sqlite3.connect(model.library(setting, LARGE) / "analysis/faces.sqlite")) as database:
        groups = numpy.array([row[0] for row in database.execute("SELECT group_id FROM finding ORDER BY id")])
    require(pair_count(groups, people[LARGE]) >= 0.99 * pair_count(groups), "different people were joined")
    # The ten large groups would hide what becomes of the small ones.
    small = people[LARGE] >= 10
    recall = pair_count(groups[small], people[LARGE][small]) / pair_count(people[LARGE][small])
    require(recall >= 0.9, f"only {recall:.2f} of the small groups' pairs were found")
    yield model.within(f"Grouping ten times the faces (recall {recall:.3f})", timings, reach=15, aim=11)
    timings = model.time_trials(setting, {f"{count:,} faces": ("add-face", count) for count in people})
    yield model.within("Grouping one more face among ten times as many", timings, reach=2, aim=1.2)


def copy_finder(setting: Setting, count: int) -> Contender:
    """The hashes are cached, as at every run but the first. One photo in a hundred has a copy."""
    library = library_with_files(setting, count)
    command: list[str | Path] = [setting.photokit, "duplicates", "--json", "--library", library]
    run(command)
    scene = run(["sh", "-c", "convert -seed 1 -size 320x240 plasma: jpg:- | od -An -v -tx1"])
    with closing(sqlite3.connect(library / "catalog.sqlite")) as catalog, catalog:
        catalog.execute("UPDATE asset SET created_at = 0, duration = 0, kind = 5 WHERE id % 100 IN (1, 2)")
        catalog.execute("DELETE FROM tally WHERE scope = 0")
        catalog.execute("INSERT INTO tally SELECT 0, kind, count(*) FROM asset GROUP BY kind")
        files = catalog.execute("SELECT id, sha256 FROM blob").fetchall()
    hashes = numpy.random.default_rng(count).integers(0, 1 << 62, count + 1).tolist()
    with closing(sqlite3.connect(library / "cache/thumbnails.sqlite")) as cache, cache:
        cache.execute("CREATE TABLE perceptual_hash(sha256 BLOB PRIMARY KEY, bits INTEGER NOT NULL) WITHOUT ROWID")
        bits = ((file, hashes[row - (row % 100 == 2)]) for row, file in files)
        cache.executemany("INSERT INTO perceptual_hash VALUES (?, ?)", bits)
        copies = ((file, bytes.fromhex(scene)) for row, file in files if row % 100 in (1, 2))
        cache.executemany("INSERT INTO thumbnail(sha256, renderer, jpeg) VALUES (?, 1, ?)", copies)

    def find() -> None:
        found = sum(json.loads(line)["kind"] == "same" for line in run(command).splitlines())
        require(found == count // 100, f"{found} copies were found, not {count // 100}")

    return Contender(f"{count:,} photos", lambda: None, find, lambda: None)


def growth(setting: Setting) -> Iterator[str]:
    yield from grouping(setting)
    timings = race(list(map(partial(copy_finder, setting), (LARGE, SMALL))), setting.repeats)
    yield model.within("Finding copies among ten times the photos", timings, reach=15, aim=11)
    timings = model.time_trials(setting, {f"{count:,} photos": ("add-copy", count) for count in (LARGE, SMALL)})
    yield model.within("Finding one more copy among ten times as many", timings, reach=2, aim=1.2)


ROWS = {"15": ranking, "16": growth}
