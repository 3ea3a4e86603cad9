"""Row 17: how soon an HEVC clip plays in Chromium, and after a seek, beside ffmpeg converting two seconds of it."""

import contextlib
import json
import os
import statistics
from collections.abc import Iterator
from pathlib import Path

from bench.browser import Browser, chromium
from bench.measure import Contender, Timing, require, run, time_once
from bench.rows.gallery import FIRST_SCREEN, gallery
from bench.rows.model import within
from bench.setting import Setting

SECONDS = 60
# Neither a key frame of the clip nor the start of a segment.
SEEK_TIME = 47.4
# The encoder settings of a stream.
SETTINGS = "-c:v libx264 -preset veryfast -tune zerolatency -crf 22 -maxrate 12M -bufsize 12M -c:a aac -b:a 160k"

# `movesOn` gives the moment at which a frame after some time is on the screen, which a first still frame is not.
HELPERS = """
const frame = () => new Promise(requestAnimationFrame);
const movesOn = async (time) => {
    while (!document.querySelector("video.ready")) await frame();
    const video = document.querySelector("video.ready");
    for (;;) {
        const { mediaTime } = await new Promise((resolve) => video.requestVideoFrameCallback((_, at) => resolve(at)));
        if (mediaTime > time && mediaTime < time + 2) return [performance.now(), video];
    }
};
const report = (start, [end, video]) => [(end - start) / 1000, video.src, video.videoWidth, video.duration];
"""
START = """
const start = performance.now();
document.querySelector("a.tile").click();
return report(start, await movesOn(0));
"""
SEEK = f"""
const start = performance.now();
document.querySelector("video").currentTime = {SEEK_TIME};
return report(start, await movesOn({SEEK_TIME} + 0.01));
"""


def make_clip(path: Path) -> None:
    """Full HD with a phone's bit rate and key frames. Three seconds are repeated, since HEVC is slow to encode."""
    part = path.with_name("part.mov")
    picture = "-f lavfi -i testsrc2=s=1920x1080:r=30:d=3,noise=alls=6:allf=t -pix_fmt yuv420p"
    encoder = "-c:v libx265 -preset ultrafast -b:v 8M -x265-params log-level=error:keyint=30 -tag:v hvc1"
    run(["ffmpeg", "-v", "error", *picture.split(), *encoder.split(), part])
    sound = f"-f lavfi -i sine -c:v copy -c:a aac -t {SECONDS}"
    run(["ffmpeg", "-v", "error", "-stream_loop", "-1", "-i", part, *sound.split(), path])


def ffmpeg(source: Path) -> Contender:
    output = source.with_name("out.mp4")

    def check() -> None:
        probe = json.loads(run(["ffprobe", "-v", "error", "-show_streams", "-of", "json", output]))
        require(probe["streams"][0]["nb_frames"] == "60", "ffmpeg did not convert two seconds")

    command: list[str | Path] = ["ffmpeg", "-nostdin", "-v", "error", "-i", source, "-t", "2", *SETTINGS.split()]
    return Contender("ffmpeg", lambda: output.unlink(missing_ok=True), lambda: run([*command, output]), check)


def cpu_of_family(process: int) -> float:
    """Of a process, and of the programs that any of its threads has started, whether or not they still run."""
    try:
        fields = Path(f"/proc/{process}/stat").read_text().rsplit(")", 1)[1].split()
        tasks = list(Path(f"/proc/{process}/task").iterdir())
    except OSError:
        return 0
    total = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
    for task in tasks:
        with contextlib.suppress(OSError):
            total += sum(cpu_of_family(int(child)) for child in (task / "children").read_text().split())
    return total


def watch(setting: Setting, browser: Browser, library: Path) -> list[Timing]:
    """The start and the seek, on a new gallery that has converted nothing. The CPU time leaves out the browser's."""
    timings = []
    with gallery(setting, library) as server:
        browser.open(f"{server.url}/?token={server.token}")
        browser.run(FIRST_SCREEN)
        for script in (START, SEEK):
            cpu = cpu_of_family(server.process)
            seconds, source, width, duration = browser.run(HELPERS + script)
            timings.append(Timing(seconds, max(0, cpu_of_family(server.process) - cpu)))
            require(source.startswith("blob:"), "this Chromium plays HEVC itself, so nothing was converted")
            require(width == 1920 and abs(duration - SECONDS) < 0.2, f"it is {width} px wide and lasts {duration} s")
        browser.open("about:blank")
    return timings


def playback(setting: Setting) -> Iterator[str]:
    source, library = setting.empty_folder("playback") / "clip.mov", setting.empty_folder("playback-library")
    make_clip(source)
    run([setting.photokit, "import", source, "--library", library])
    rounds = []
    for _ in range(setting.repeats):
        # Timing the peer waits for every child process, so the browser must have ended.
        with chromium(["--autoplay-policy=no-user-gesture-required", "--window-size=1920,1080"]) as browser:
            ours = watch(setting, browser, library)
        rounds.append([*ours, time_once(ffmpeg(source))])
    start, seek, peer = (
        Timing(statistics.median(t.wall for t in times), statistics.median(t.cpu for t in times))
        for times in zip(*rounds, strict=True)
    )
    for title, timing in [(f"Until {SECONDS} s of HEVC play", start), ("Until it plays after a seek", seek)]:
        yield within(title, {"the gallery": timing, "ffmpeg, two seconds": peer}, reach=2, aim=1.2)


ROWS = {"17": playback}
