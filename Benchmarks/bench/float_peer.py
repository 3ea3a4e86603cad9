"""Makes content vectors as Immich does, with Pillow and ONNX Runtime in float: float_peer.py NETWORK OUTPUT PHOTO..."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy  # type: ignore[import-not-found,unused-ignore]
import onnxruntime  # type: ignore[import-not-found,import-untyped,unused-ignore]
import pillow_heif  # type: ignore[import-not-found,import-untyped,unused-ignore]
from PIL import Image, ImageOps  # type: ignore[import-not-found,unused-ignore]

SIDE = 224


def main(network: str, output: str, *paths: str) -> None:
    pillow_heif.register_heif_opener()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(network, options)

    def vector(path: str) -> Any:
        with Image.open(path) as image:
            image.draft("RGB", (SIDE, SIDE))
            square = ImageOps.exif_transpose(image).convert("RGB").resize((SIDE, SIDE), Image.Resampling.BICUBIC)
        planes = numpy.asarray(square, "f4").transpose(2, 0, 1)[None] / 127.5 - 1
        return session.run(None, {"input": planes})[0][0]

    # One photo for each core keeps the cores busier than the runtime's own threads do.
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        numpy.save(output, list(pool.map(vector, paths)))


if __name__ == "__main__":
    main(*sys.argv[1:])
