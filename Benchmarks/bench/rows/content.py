"""Row 14: content vectors for full-size photos. And what analysis costs a gallery, in memory and in waiting."""

import json
import os
import shutil
import sqlite3
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy  # type: ignore[import-not-found,unused-ignore]
import onnx  # type: ignore[import-not-found,unused-ignore]

from bench.growth import family_memory
from bench.measure import Contender, race, require, run, verdict
from bench.photos import repeat
from bench.rows.gallery import Server, fetch, gallery
from bench.setting import BUILD, CORES, ROOT, Setting

MODELS = BUILD / "models"


def install_content_model(setting: Setting) -> Path:
    run([ROOT / "scripts" / "runtime"])
    run([setting.photokit, "models", "install", "--only", "content"], {"PHOTOKIT_MODELS": str(MODELS)})
    return next(MODELS.glob("*/pictures.onnx"))


def write_float_network(network: Path, target: Path) -> None:
    """Turns each 8-bit layer back into the plain product that it stands for, without the scaling around it."""
    model = onnx.load(network)
    constants = {tensor.name: tensor for tensor in model.graph.initializer}
    makers = {node.output[0]: node for node in model.graph.node}
    for node in model.graph.node:
        product = makers.get(node.input[0])
        if node.op_type == "Mul" and product and product.op_type == "DynamicQuantizeMatMul":
            whole, scales = (onnx.numpy_helper.to_array(constants[name]) for name in product.input[1:])
            constants[product.input[1]].CopyFrom(onnx.numpy_helper.from_array(whole * scales, product.input[1]))
            unscaled = makers[product.input[0]].input[0]
            node.CopyFrom(onnx.helper.make_node("MatMul", [unscaled, product.input[1]], list(node.output)))
    onnx.save(onnx.utils.Extractor(model).extract_model(["input"], [model.graph.output[0].name]), target)


def vectors(setting: Setting) -> Iterator[str]:
    network, theirs = setting.scratch / "float.onnx", setting.scratch / "vectors.npy"
    write_float_network(install_content_model(setting), network)
    sources, library = setting.empty_folder("sources"), setting.empty_folder("library")
    photos = repeat(setting.photos("HEIC") + setting.photos("JPEG"), 36 * CORES, sources)
    run([setting.photokit, "import", sources, "--library", library])
    # The copies of a burst's shot form one burst, of which only one is shown and analysed.
    shown = run([setting.photokit, "list", "--json", "--library", library]).splitlines()
    names = {json.loads(line)["filename"] for line in shown}
    photos = [photo for photo in photos if photo.path.name in names]

    def check_both() -> None:
        with closing(sqlite3.connect(library / "analysis/content.sqlite")) as database:
            rows = database.execute("SELECT vectors FROM finding").fetchall()
        ours = numpy.array([numpy.frombuffer(row[0], "i1") for row in rows], "f4")
        require(len(ours) == len(photos), f"there are {len(ours)} vectors, not {len(photos)}")
        likeness = numpy.load(theirs) @ (ours / numpy.linalg.norm(ours, axis=1, keepdims=True)).T
        require(numpy.median(likeness.max(axis=1)) > 0.95, "the two sides' vectors differ")

    analyze: list[str | Path] = [setting.photokit, "analyze", "--only", "content", "--library", library]
    peer: list[str | Path] = [sys.executable, Path(__file__).parents[1] / "float_peer.py", network, theirs]
    contenders = [
        Contender(
            "photokit",
            partial(shutil.rmtree, library / "analysis", ignore_errors=True),
            partial(run, analyze, {"PHOTOKIT_MODELS": str(MODELS)}),
            lambda: None,
        ),
        Contender("Pillow and float", lambda: None, partial(run, [*peer, *(p.path for p in photos)]), check_both),
    ]
    title = f"Content vectors of {len(photos)} HEICs and JPEGs"
    yield verdict(title, race(contenders, setting.repeats), len(photos), reach=2, aim=4)


def browse(server: Server) -> float:
    """The median seconds until a picture of a new size has come, as someone flicks through the photos."""
    waits = []
    for asset in json.loads(fetch(server, "/api/assets?limit=30"))["assets"]:
        start = time.perf_counter()
        fetch(server, f"/api/assets/{asset['id']}/image?size=2048")
        waits.append(time.perf_counter() - start)
        time.sleep(0.1)
    return statistics.median(waits)


def analysing_gallery(setting: Setting) -> Iterator[str]:
    """It uses the models that are in .build/models, where scripts/check-models puts all three."""
    install_content_model(setting)
    sources = setting.empty_folder("sources")
    repeat(setting.photos("HEIC") + setting.photos("JPEG"), 90, sources)
    waits, peak = [], 0.0
    for models in (setting.empty_folder("no-models"), MODELS):
        library = setting.empty_folder("library")
        run([setting.photokit, "import", sources, "--library", library])
        os.environ["PHOTOKIT_MODELS"] = str(models)
        with gallery(setting, library) as server:
            time.sleep(2)
            waits.append(browse(server))
            fetch(server, "/api/assets?search=dog")
            while any(model.get("pending") for model in json.loads(fetch(server, "/api/analysis"))["models"]):
                peak = max(peak, family_memory(server.process))
                time.sleep(0.05)
    require(peak > 0, "the analysis had ended before the browsing did")
    yield f"Browsing while the gallery analyses: {waits[1] / waits[0]:.2f}x as long, at {peak:.0f} MB (limit 1,000)"


ROWS = {"14": vectors, "analysing": analysing_gallery}
