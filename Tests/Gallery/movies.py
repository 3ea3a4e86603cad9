"""Movies whose every frame shows its own number, and the means to read frames and sound back."""

import array
import subprocess
from pathlib import Path

import samples

RATE = 30
PITCH = 440
PLACE = ["-metadata", "location=+48.8566+002.3522/"]
HEVC = ["-c:v", "libx265", "-preset", "ultrafast", "-x265-params", "log-level=error:keyint=45", "-tag:v", "hvc1"]
# The option's name since FFmpeg 5.1, and before.
FPS_MODE = "-fps_mode" if "-fps_mode" in samples.run("ffmpeg", "-hide_banner", "-h", "long") else "-vsync"
H264 = ["-c:v", "libx264", "-bf", "3", "-g", "45"]
# The same reading of a frame as `numbers`, for a video or an image in the browser.
NUMBER_SHOWN = """((picture, canvas) => {
    canvas.drawImage(picture, 0, 0, 8, 8);
    const digit = x => Math.round(canvas.getImageData(x, 4, 1, 1).data[1] * 219 / 255 / 12);
    return digit(1) + 16 * digit(6);
})($(arguments[0]), new OffscreenCanvas(8, 8).getContext('2d'))"""


def numbered(path: Path, seconds: float, *options: str, sound_seconds: float = 0, filters: str = "null") -> Path:
    """The two halves of a frame are as bright as the two hexadecimal digits of its number. The sound is one tone."""
    digits = "geq=lum='16+12*if(lt(X,W/2),mod(N,16),mod(floor(N/16),16))':cb=128:cr=128"
    picture = f"color=s=16x12:r={RATE}:d={seconds},{digits},scale=128:96:flags=neighbor,{filters}"
    sound = ["-f", "lavfi", "-i", f"sine={PITCH}:r=44100:d={sound_seconds or seconds}"]
    samples.ffmpeg(picture, path, *sound, "-pix_fmt", "yuv420p", *options)
    return path


def saved(data: bytes) -> Path:
    path = samples.new_folder() / "movie.mp4"
    path.write_bytes(data)
    return path


def decoded(path: Path, *options: str) -> bytes:
    command = ["ffmpeg", "-v", "error", "-xerror", "-i", str(path), *options, "-"]
    done = subprocess.run(command, capture_output=True, timeout=300, check=False)
    assert done.returncode == 0 and not done.stderr, done.stderr
    return done.stdout


def numbers(path: Path) -> list[int]:
    """The number of each frame that a player shows."""
    row = "scale=8:2:flags=area,format=yuv420p,extractplanes=y"
    lumas = decoded(path, "-vf", row, FPS_MODE, "passthrough", "-enc_time_base", "1:90000", "-f", "rawvideo")
    digits = [round((luma - 16) / 12) for luma in lumas]
    return [digits[start + 1] + 16 * digits[start + 6] for start in range(0, len(digits), 16)]


def sound(path: Path) -> "array.array[float]":
    """The left channel, at 48 kHz."""
    return array.array("f", decoded(path, "-af", "pan=mono|c0=c0", "-ar", "48000", "-f", "f32le"))


def entries(path: Path, names: str) -> list[str]:
    return samples.run("ffprobe", "-v", "error", "-show_entries", names, "-of", "default=nw=1:nk=1", path).split()
