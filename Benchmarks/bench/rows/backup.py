"""Row 19: a phone's photos by rclone over WebDAV, until the grid is ready, beside an import of the same."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from bench.measure import Contender, race, run, verdict
from bench.photos import repeat
from bench.rows import intake
from bench.rows.gallery import gallery
from bench.setting import Setting, from_conda

FILES = int(os.environ.get("BACKUP_FILES", "1000"))


def backup_by_rclone(setting: Setting, sources: Path, imported: Contender, options: Sequence[str]) -> Contender:
    """It fills the same library as the import, and has the same check."""
    library = setting.scratch / "library"
    rclone: list[str | Path] = [from_conda("rclone", "rclone"), "--config", os.devnull]
    remote: dict[str, str] = {}

    def prepare() -> None:
        imported.prepare()
        token = json.loads(run([setting.photokit, "device", "add", "Phone", "--json", "--library", library]))["token"]
        remote.update(RCLONE_WEBDAV_USER="phone", RCLONE_WEBDAV_PASS=run([*rclone, "obscure", token]).strip())

    def work() -> None:
        # The server starts and ends within the timing, so that its CPU time is counted.
        with gallery(setting, library) as server:
            run([*rclone, "copy", sources, ":webdav:DCIM", f"--webdav-url={server.url}/dav/", *options], remote)

    return Contender("rclone, " + ("unpaced" if options else "as it comes"), prepare, work, imported.check)


def backup(setting: Setting) -> Iterator[str]:
    sources = setting.empty_folder("sources")
    photos = repeat(setting.photos("HEIC") + setting.photos("JPEG"), FILES, sources)
    imported = intake.ours(setting, sources, len(photos))
    # By default rclone waits 10 ms between its requests, and makes three for each file.
    backups = [backup_by_rclone(setting, sources, imported, one) for one in [[], ["--webdav-pacer-min-sleep=0"]]]
    timings = race([*backups, imported], setting.repeats)
    for contender in backups:
        pair = {name: timings[name] for name in [contender.name, imported.name]}
        yield verdict(f"Back up {len(photos)} photos over WebDAV", pair, len(photos), reach=0.67, aim=0.91)


ROWS = {"19": backup}
