"""The files that the tests import. They are made once, and each test gets its own copy of a library of them."""

import atexit
import calendar
import functools
import os
import shutil
import struct
import subprocess
import tempfile
import zlib
from pathlib import Path

PHOTOKIT = Path(os.environ.get("PHOTOKIT", Path(__file__).resolve().parents[2] / ".build/debug/photokit"))
SCRATCH = Path(tempfile.mkdtemp(prefix="gallery-tests-"))
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)

MARKUP = "<img src=x onerror=\"document.title='ran'\"><script>document.title='ran'</script> &amp; é"
MARKUP_NAME = '<b onclick="x()">"é\';.jpg'
# Newest first, as the timeline shows them.
VARIETY = ["halves.jpg", MARKUP_NAME, "h264.mp4", "mpeg4.avi", "live.jpg", "burst-1.jpg", "old.jpg"]
MANY = 240
XMP = b"""<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" dc:title="Harbour"/></rdf:RDF></x:xmpmeta>"""


def run(*command):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, timeout=300, check=False)
    assert done.returncode == 0, f"{command}: {done.stderr}"
    return done.stdout


def new_folder():
    return Path(tempfile.mkdtemp(dir=SCRATCH))


def ffmpeg(source, path, *options):
    run("ffmpeg", "-v", "error", "-f", "lavfi", "-i", source, *options, path)


def png(path, number, date=(2026, 1, 1), size=(32, 24)):
    """A small picture of its own colour, dated by its file."""

    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    rows = (b"\0" + bytes([number % 256, number * 37 % 256, 90 + number // 256]) * size[0]) * size[1]
    header = struct.pack(">IIBBBBB", *size, 8, 2, 0, 0, 0)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)
    os.utime(path, (calendar.timegm((*date, 12, 0, 0)) - number,) * 2)
    return path


def jpeg(path, source, date, *tags):
    ffmpeg(source, path, "-frames:v", "1")
    run("exiftool", "-q", "-overwrite_original", f"-DateTimeOriginal={date}", *tags, path)


def movie(path, seconds, date, *options):
    ffmpeg(f"testsrc=s=160x120:r=10:d={seconds}", path, "-pix_fmt", "yuv420p", *options)
    os.utime(path, (calendar.timegm(date),) * 2)


@functools.cache
def variety_files():
    folder = new_folder()
    paris = ["-GPSLatitude=48.8566", "-GPSLatitudeRef=N", "-GPSLongitude=2.3522", "-GPSLongitudeRef=E"]
    halves = "color=red:s=3000x2000,drawbox=x=1500:w=1500:color=blue:t=fill"
    jpeg(folder / "halves.jpg", halves, "2024:08:17 19:30:00", "-Make=Acme", "-Model=Snap 2", *paris)
    jpeg(folder / MARKUP_NAME, "color=green:s=320x240", "2024:08:17 18:00:00", *paris)
    movie(folder / "h264.mp4", 65, (2024, 7, 2, 12, 0, 0), "-c:v", "libx264", "-preset", "ultrafast", "-g", "10")
    movie(folder / "mpeg4.avi", 4, (2024, 7, 1, 12, 0, 0), "-c:v", "mpeg4")
    jpeg(folder / "live.jpg", "testsrc=s=160x120", "2023:05:05 12:00:00")
    movie(folder / "live.mov", 3, (2023, 5, 5, 12, 0, 0), "-metadata", "creation_time=2023-05-05T12:00:00Z")
    for shot in (1, 2, 3):
        jpeg(folder / f"burst-{shot}.jpg", "color=teal:s=160x120", f"2022:03:03 12:00:0{shot}", "-XMP:BurstID=b1")
    jpeg(folder / "old.jpg", "color=orange:s=240x320", "2019:01:01 12:00:00")
    return folder


@functools.cache
def many_files():
    """Ten on each first of a month, from December 2021 back to January 2020. 000.png is the newest."""
    folder = new_folder()
    for number in range(MANY):
        png(folder / f"{number:03}.png", number, (2021 - number // 120, 12 - number // 10 % 12, 1))
    return folder


@functools.cache
def template(files):
    library = new_folder()
    run(PHOTOKIT, "config", "timezone", "UTC", "--library", library)
    if files:
        run(PHOTOKIT, "import", files(), "--library", library)
    return library


def new_library(files):
    return Path(shutil.copytree(template(files), new_folder() / "library"))
