"""Rows 12 and 20: upload originals to an S3 server on loopback, and do so and download them with encryption."""

import ctypes
import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bench.measure import PR_SET_CHILD_SUBREAPER, Contender, adopt_orphans, race, require, run, verdict
from bench.photos import repeat
from bench.setting import ROOT, Setting, from_conda

FILES = int(os.environ.get("UPLOAD_FILES", "1000"))
PLACE = "photos/benchmark"


@dataclass(frozen=True)
class Bucket:
    program: Path
    environment: dict[str, str]

    def rclone(self, *arguments: str | Path) -> str:
        # Every setting is given here, so that none of the person's own applies.
        remote = {
            "TYPE": "s3",
            "PROVIDER": "Minio",
            "ENDPOINT": self.environment["AWS_ENDPOINT_URL"],
            "ACCESS_KEY_ID": self.environment["AWS_ACCESS_KEY_ID"],
            "SECRET_ACCESS_KEY": self.environment["AWS_SECRET_ACCESS_KEY"],
            "NO_CHECK_BUCKET": "true",
        }
        variables = {f"RCLONE_CONFIG_BENCH_{name}": value for name, value in remote.items()}
        return run([self.program, "--config", os.devnull, *arguments], {**variables, "AWS_CA_BUNDLE": ""})

    def empty(self) -> None:
        self.rclone("delete", f"bench:{PLACE}")
        os.sync()

    def check(self, folder: str, sizes: list[int]) -> None:
        listed = json.loads(self.rclone("lsjson", "-R", "--files-only", "--no-modtime", f"bench:{PLACE}/{folder}"))
        require(sorted(item["Size"] for item in listed) == sizes, f"{folder} does not hold the {len(sizes)} files")


@contextmanager
def minio(setting: Setting) -> Iterator[Bucket]:
    program = from_conda("rclone", "rclone")
    # The shell tells the server's variables, and then waits for its input to end.
    script = 'echo "$AWS_ENDPOINT_URL $AWS_REGION $AWS_ACCESS_KEY_ID $AWS_SECRET_ACCESS_KEY"; cat'
    names = ["AWS_ENDPOINT_URL", "AWS_REGION", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"]
    unset = dict.fromkeys(["AWS_ENDPOINT_URL_S3", "AWS_SESSION_TOKEN", "PHOTOKIT_S3_STYLE"], "")
    # A timing waits for all our children and counts their CPU time, so the server must be nobody's child here.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)
    with subprocess.Popen(
        ["setsid", "--fork", ROOT / "scripts" / "with-s3", "sh", "-c", script],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, "TMPDIR": str(setting.scratch)},
    ) as shell:
        shell.wait()
        adopt_orphans()
        values = shell.stdout.readline().split() if shell.stdout else []
        require(len(values) == len(names), "MinIO did not start")
        try:
            yield Bucket(program, unset | dict(zip(names, values, strict=True)) | {"PHOTOKIT_PASSPHRASE": "benchmark"})
        finally:
            shell.communicate()


def ours(setting: Setting, bucket: Bucket, imported: Path, sizes: list[int], *options: str) -> Contender:
    library = setting.scratch / "library"

    def copy(source: str, destination: str) -> None:
        (os.link if "originals" in Path(source).relative_to(imported).parts else shutil.copy2)(source, destination)

    def prepare() -> None:
        shutil.rmtree(library, ignore_errors=True)
        shutil.copytree(imported, library, copy_function=copy)
        bucket.empty()
        run([setting.photokit, "remote", "set", f"s3://{PLACE}", *options, "--library", library], bucket.environment)

    work = partial(run, [setting.photokit, "sync", "--library", library], bucket.environment)
    return Contender("photokit sync", prepare, work, partial(bucket.check, "blobs", sizes))


def imported_library(setting: Setting) -> tuple[Path, list[int]]:
    """Returns a library of real photos, and the sizes of its originals."""
    sources, imported = setting.empty_folder("sources"), setting.empty_folder("imported")
    photos = repeat(setting.photos("HEIC") + setting.photos("JPEG"), FILES, sources)
    run([setting.photokit, "import", "--library", imported, sources])
    # A motion photo's movie is one more.
    sizes = sorted(path.stat().st_size for path in (imported / "originals").rglob("*") if path.is_file())
    require(len(sizes) >= len(photos), "the import left photos out")
    shutil.rmtree(sources)
    return imported, sizes


def upload(setting: Setting) -> Iterator[str]:
    imported, sizes = imported_library(setting)
    with minio(setting) as bucket:
        copy = partial(bucket.rclone, "copy", imported / "originals", f"bench:{PLACE}/copy")
        peer = Contender("rclone copy", bucket.empty, copy, partial(bucket.check, "copy", sizes))
        timings = race([ours(setting, bucket, imported, sizes), peer], setting.repeats)
    title = f"Upload {len(sizes)} originals ({sum(sizes) / 1e9:.1f} GB) to MinIO"
    yield verdict(title, timings, len(sizes), reach=1.1, aim=1.5)


def round_trip(setting: Setting, bucket: Bucket, imported: Path, sizes: list[int], kind: str) -> Contender:
    """One device sends every original, and a second one syncs and downloads them all."""
    sender = ours(setting, bucket, imported, sizes, f"--{kind}")
    receiver = setting.scratch / "receiver"

    def photokit(*words: str) -> None:
        run([setting.photokit, *words, "--library", receiver], bucket.environment)

    def prepare() -> None:
        sender.prepare()
        shutil.rmtree(receiver, ignore_errors=True)
        photokit("remote", "set", f"s3://{PLACE}")

    def work() -> None:
        sender.work()
        photokit("sync")
        photokit("download", "--all")

    def check() -> None:
        arrived = sorted(path.stat().st_size for path in (receiver / "originals").rglob("*") if path.is_file())
        require(arrived == sizes, "not every original has arrived")

    return Contender(f"--{kind}", prepare, work, check)


def encryption(setting: Setting) -> Iterator[str]:
    imported, sizes = imported_library(setting)
    with minio(setting) as bucket:
        contenders = [round_trip(setting, bucket, imported, sizes, kind) for kind in ("encrypt", "plain")]
        timings = race(contenders, setting.repeats)
    title = f"An encrypted sync and download of {len(sizes)} originals ({sum(sizes) / 1e9:.1f} GB) through MinIO"
    yield verdict(title, timings, len(sizes), reach=0.77, aim=0.95)


ROWS = {"12": upload, "20": encryption}
