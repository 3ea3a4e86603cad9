"""Row 11: the export-video example, passthrough and at 720p, beside ffmpeg with the same settings."""

from collections.abc import Iterator
from pathlib import Path

from bench.measure import Contender, race, require, run
from bench.rows.model import within
from bench.setting import Setting, built

SECONDS = 20
# The encoder settings of each preset, and the size that it gives.
PRESETS = {
    "Passthrough": ("-c copy", "1920,1080"),
    "1280x720": ("-vf scale=1280:720 -c:v libx264 -preset veryfast -crf 21 -c:a aac", "1280,720"),
}


def make_video(path: Path) -> None:
    """Full HD at the bit rate of a phone. The noise keeps the codecs as busy as a real scene does."""
    inputs = "-f lavfi -i testsrc2=s=1920x1080:r=30,noise=alls=6:allf=t -f lavfi -i sine"
    encoder = f"-t {SECONDS} -pix_fmt yuv420p -c:v libx264 -preset superfast -b:v 15M -c:a aac"
    run(["ffmpeg", "-v", "error", *inputs.split(), *encoder.split(), path])


def check(path: Path, size: str) -> None:
    entries = ["-select_streams", "v", "-show_entries", "stream=width,height:format=duration", "-of", "csv=p=0"]
    found, duration = run(["ffprobe", "-v", "error", *entries, path]).split()
    require(found == size and abs(float(duration) - SECONDS) < 0.1, f"{path} is {found} and lasts {duration} s")


def contenders(program: Path, source: Path, library: Path, preset: str) -> list[Contender]:
    output, (settings, size) = source.with_name("out.mp4"), PRESETS[preset]

    def ours() -> None:
        run([program, output, preset], {"PHOTOKIT_LIBRARY": str(library)})

    def theirs() -> None:
        run(["ffmpeg", "-nostdin", "-v", "error", "-i", source, *settings.split(), "-movflags", "faststart", output])
        # An export is on disk when it completes.
        run(["sync", output])

    return [
        Contender(name, lambda: output.unlink(missing_ok=True), work, lambda: check(output, size))
        for name, work in (("export-video", ours), ("ffmpeg", theirs))
    ]


def export(setting: Setting) -> Iterator[str]:
    source, library = setting.empty_folder("export") / "source.mov", setting.empty_folder("export-library")
    make_video(source)
    run([setting.photokit, "import", source, "--library", library])
    program = built("export-video")
    for preset in PRESETS:
        timings = race(contenders(program, source, library, preset), setting.repeats)
        yield within(f"{SECONDS} s of Full HD, {preset}", timings, reach=1.1, aim=1)


ROWS = {"11": export}
