"""Speaks to a worker directly, for what the command line does not offer: crops, and pixels before encoding."""

import ctypes
import json
import mmap
import os
import socket
import struct
import subprocess
import time
from pathlib import Path
from typing import Any, Self

from PIL import Image  # type: ignore[import-not-found,unused-ignore]

from bench.measure import require
from bench.setting import CORES

LENGTHS = struct.Struct("II")
LARGEST_COPY = 32 << 20
# A request must have every field of the worker's `RenderRequest` that is not optional.
STANDARD_RANGE = 0
SLIDERS = ("exposure", "contrast", "highlights", "shadows", "saturation", "warmth", "tint", "fade")


class Worker:
    """The worker that was built with `photokit`, as a context manager."""

    def __init__(self, photokit: Path) -> None:
        found = [path for suffix in ("-tool", "") if (path := photokit.with_name(f"photokit-worker{suffix}")).exists()]
        require(bool(found), f"there is no photokit-worker beside {photokit}")
        self.socket, theirs = socket.socketpair()
        with theirs:
            self.process = subprocess.Popen([found[0], "serve"], stdin=theirs.fileno(), stderr=subprocess.DEVNULL)
        self.files: list[int] = []
        self.receive()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.socket.close()
        self.process.wait()

    def render(self, path: Path, side: int | None = None, crop: tuple[int, int, int, int] | None = None) -> Image.Image:
        """The upright picture, or the crop (x, y, width, height), fitted to `side`."""
        request: dict[str, object] = {
            "target": {"fit": {"_0": [side, side]}} if side else {"full": {}},
            "crop": crop and dict(zip(("x", "y", "width", "height"), crop, strict=True)),
            "upright": True,
            "output": {"pixels": {}},
            "page": 0,
            "range": STANDARD_RANGE,
            "adjustments": dict.fromkeys(SLIDERS, 0),
            "previews": {"any": {}},
        }
        job = json.dumps({"job": {"_0": {"render": {"_0": request}}, "threads": CORES, "seconds": 120}}).encode()
        with path.open("rb") as file:
            socket.send_fds(self.socket, [LENGTHS.pack(len(job), 0) + job], [file.fileno()])
        message, pixels = self.receive()
        require("rendered" in message, f"{path}: {message}")
        width, height = message["rendered"]["_0"]["size"]
        return Image.frombuffer("RGBA", (width, height), pixels, "raw", "RGBA", 0, 1)

    def cpu(self) -> float:
        """The seconds of CPU time that all its threads have used."""
        clock = ctypes.c_int()
        require(ctypes.CDLL(None).clock_getcpuclockid(self.process.pid, ctypes.byref(clock)) == 0, "the worker died")
        return time.clock_gettime(clock.value)

    def receive(self) -> tuple[Any, Any]:
        message_length, payload_length = LENGTHS.unpack(self.read(LENGTHS.size))
        message, payload = json.loads(self.read(message_length)), self.read(payload_length)
        if not self.files:
            return message, payload
        # The real host maps a large file too. It copies a small one, which the worker will use again.
        count = message["rendered"]["byteCount"]
        with os.fdopen(self.files.pop(), "rb") as file:
            if count <= LARGEST_COPY:
                return message, os.pread(file.fileno(), count, 0)
            return message, mmap.mmap(file.fileno(), count, flags=mmap.MAP_PRIVATE, prot=mmap.PROT_READ)

    def read(self, count: int) -> bytes:
        data = bytearray()
        while len(data) < count:
            part, files, _, _ = socket.recv_fds(self.socket, count - len(data), 1)
            require(bool(part), "the worker died")
            data += part
            self.files += files
        return bytes(data)
