"""Row 10, the gallery's thumbnails beside nginx, and its first screen and scrolling at a million assets."""

import contextlib
import json
import os
import re
import socket
import statistics
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from bench.browser import DIRECT, Browser, chromium
from bench.measure import BenchmarkError, Timing, require, run
from bench.photos import repeat
from bench.rows import model
from bench.setting import BUILD, CORES, Setting, built

THUMBNAILS = 200
SECONDS = 3
CONNECTIONS = 6
SMALL, LARGE = 1_000, 1_000_000
MOST_ELEMENTS = 2_500

NGINX = """
daemon off; user root; worker_processes {cores}; pid nginx.pid; error_log stderr error;
events {{}}
http {{
    access_log off; sendfile on; tcp_nopush on; keepalive_requests 100000000; open_file_cache max=1000;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    server {{ listen 127.0.0.1:{port}; root files; default_type image/jpeg; }}
}}
"""

FIRST_SCREEN = """
const pause = () => new Promise((resolve) => setTimeout(resolve, 100));
while (!performance.getEntriesByName("first-screen")[0]) await pause();
const { startTime } = performance.getEntriesByName("first-screen")[0];
const pictures = performance.getEntriesByType("resource").filter(({ name }) => name.includes("/thumbnail"));
while (!document.querySelector(".sidebar .count")) await pause();
return [startTime, pictures.filter((one) => one.responseStatus === 200 && one.responseEnd <= startTime).length];
"""

# Goes through the timeline by its scrubber, and at each stop scrolls for 60 frames.
SCROLLING = """
const frame = () => new Promise(requestAnimationFrame);
const [scroller, scrubber] = [".scroller", ".scrubber"].map((name) => document.querySelector(name));
const [times, counts] = [[], []];
for (let stop = 0; stop < 9; stop++) {
    scrubber.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown" }));
    do await frame(); while (document.querySelector("div.tile"));
    for (let step = 0, last = await frame(); step < 60; step++) {
        scroller.scrollTop += step < 30 ? 60 : -60;
        const now = await frame();
        times.push(now - last);
        last = now;
        counts.push(document.querySelectorAll("*").length);
    }
}
return [times, Math.max(...counts)];
"""


class Server(NamedTuple):
    url: str
    process: int
    token: str


@contextlib.contextmanager
def running(command: Sequence[str | Path]) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def gallery(setting: Setting, library: Path) -> Iterator[Server]:
    with running([setting.photokit, "serve", "--port", "0", "--library", library]) as process:
        link = process.stdout.readline().strip() if process.stdout else ""
        require(bool(link), "the gallery did not start")
        url, token = link.split("/?token=")
        yield Server(url, process.pid, token)


def unpacked_nginx() -> Path:
    """Debian's, unpacked and not installed, since installing it starts a server that anyone can reach."""
    folder = BUILD / "peers" / "nginx"
    program = folder / "usr" / "sbin" / "nginx"
    if not program.exists():
        print(f"Unpacking nginx in {folder}", file=sys.stderr)
        folder.mkdir(parents=True, exist_ok=True)
        run(["env", "-C", folder, "apt-get", "download", "nginx"])
        run(["dpkg-deb", "--extract", max(folder.glob("nginx_*.deb")), folder])
    return program


@contextlib.contextmanager
def nginx(folder: Path, token: str) -> Iterator[Server]:
    """It ignores the token, which is sent so that both servers read the same requests."""
    program = unpacked_nginx()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (folder / "nginx.conf").write_text(NGINX.format(cores=CORES, port=port))
    with running([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        while not (folder / "nginx.pid").exists():
            require(process.poll() is None, "nginx did not start")
            time.sleep(0.05)
        yield Server(f"http://127.0.0.1:{port}", process.pid, token)


def fetch(server: Server, path: str) -> bytes:
    request = urllib.request.Request(server.url + path, headers={"Authorization": f"Bearer {server.token}"})
    with DIRECT.open(request, timeout=60) as answer:
        return bytes(answer.read())


def cpu_seconds(server: int) -> float:
    """Of a process and the children of its main thread."""
    children = Path(f"/proc/{server}/task/{server}/children").read_text().split()
    fields = [Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split() for pid in [server, *children]]
    return sum(int(field[11]) + int(field[12]) for field in fields) / os.sysconf("SC_CLK_TCK")


def load(server: Server, paths: Sequence[str], script: Path) -> Timing:
    """For one request."""
    script.write_text(
        f"local paths, n = {{{json.dumps(paths)[1:-1]}}}, 0\n"
        f"wrk.headers.Authorization = 'Bearer {server.token}'\n"
        "init = function() for i, path in ipairs(paths) do paths[i] = wrk.format('GET', path) end end\n"
        "request = function() n = n % #paths + 1; return paths[n] end\n"
    )
    cpu = cpu_seconds(server.process)
    report = run(["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{SECONDS}s", "-s", script, server.url])
    count = re.search(r"(\d+) requests in", report)
    if not count or "Non-2xx" in report or "Socket errors" in report:
        raise BenchmarkError(f"some requests failed:\n{report}")
    return Timing(SECONDS / int(count[1]), (cpu_seconds(server.process) - cpu) / int(count[1]))


def thumbnails(setting: Setting) -> Iterator[str]:
    source, library, site = (setting.empty_folder(f"gallery-{name}") for name in ("photos", "library", "site"))
    repeat(setting.photos("JPEG"), THUMBNAILS, source)
    run([setting.photokit, "import", source, "--library", library])
    with gallery(setting, library) as ours, nginx(site, ours.token) as peer:
        assets = json.loads(fetch(ours, f"/api/assets?limit={THUMBNAILS}"))["assets"]
        bare = [f"/api/assets/{asset['id']}/thumbnail" for asset in assets]
        paths = [f"{path}?v={asset['version']}" for path, asset in zip(bare, assets, strict=True)]
        for name, path in zip(bare, paths, strict=True):
            file = site / "files" / name[1:]
            file.parent.mkdir(parents=True)
            file.write_bytes(fetch(ours, path))
            require(min(Image.open(file).size) == 240, f"{path} is not a grid thumbnail")
            require(fetch(peer, path) == fetch(ours, path), "the servers send different bytes")
        # A URL with no version is never answered from the gallery's memory, and so costs what a first request does.
        sides = [(ours, paths), (ours, bare), (peer, paths)]
        rounds = [[load(side, urls, site / "wrk.lua") for side, urls in sides] for _ in range(setting.repeats)]
    warm, first, theirs = (
        Timing(statistics.median(t.wall for t in times), statistics.median(t.cpu for t in times))
        for times in zip(*rounds, strict=True)
    )
    rates = {f"{name}, {1 / t.wall:,.0f} a second": t for name, t in [("ours", warm), ("nginx", theirs)]}
    yield model.within("Warm thumbnails under wrk", rates, reach=1.2, aim=1)
    yield f"A thumbnail's first request: {first.wall / theirs.wall:.2f}x as long, {1 / first.wall:,.0f} a second"


def library_with_pictures(setting: Setting, count: int) -> Path:
    """Generated metadata, with one year's share moved to a single day, under 100 real pictures."""
    library, pictures = setting.empty_folder(f"screen-{count}"), setting.empty_folder("screen-pictures")
    print(f"Generating a library of {count:,} assets", file=sys.stderr)
    run([built(model.DRIVER), "generate", library, str(count)])
    for number in range(100):
        Image.effect_noise((640, 480), 10 + number).convert("RGB").save(pictures / f"{number}.jpg")
    year, future = date.today().year - 10, date.today() + timedelta(days=3)
    crowd = f"creationDate >= '{year - 1}-07-01' AND creationDate < '{year}-08-01'"
    commands: list[list[str | Path]] = [
        ["import", pictures, "--album", "Newest"],
        ["set", "--album", "Newest", "--date", f"{future}T12:00"],
        ["set", "--where", crowd, "--date", f"{year}-01-01T12:00"],
    ]
    for command in commands:
        run([setting.photokit, *command, "--library", library])
    return library


def visit(setting: Setting, browser: Browser, library: Path) -> tuple[float, float, int]:
    """The first screen and the slowest frames in milliseconds, and the most elements. No cache is warm."""
    with gallery(setting, library) as server:
        browser.open(f"{server.url}/?token={server.token}")
        first_screen, pictures = browser.run(FIRST_SCREEN)
        require(pictures >= 35, f"the first screen had only {pictures} pictures")
        frames, elements = browser.run(SCROLLING)
        browser.open("about:blank")
    return first_screen, statistics.quantiles(frames, n=20)[-1], elements


def timeline(setting: Setting) -> Iterator[str]:
    libraries = [library_with_pictures(setting, count) for count in (LARGE, SMALL)]
    with chromium() as browser:
        # The first round starts Chromium's processes.
        rounds = [[visit(setting, browser, library) for library in libraries] for _ in range(setting.repeats + 1)][1:]
    large, small = (
        [statistics.median(values) for values in zip(*visits, strict=True)] for visits in zip(*rounds, strict=True)
    )
    ratio, sizes = large[0] / small[0], f"at {LARGE:,} and {SMALL:,}"
    standing = "meets" if ratio <= 1.5 else "SHORT of"
    yield f"The first screen {sizes}: {large[0]:.0f} and {small[0]:.0f} ms, {ratio:.2f}x; {standing} the 1.5x limit"
    yield f"The 95th percentile of frames while scrolling, {sizes}: {large[1]:.1f} and {small[1]:.1f} ms"
    standing = "meets" if large[2] <= MOST_ELEMENTS else "SHORT of"
    yield f"The most elements {sizes}: {large[2]:.0f} and {small[2]:.0f}; {standing} the limit of {MOST_ELEMENTS:,}"


ROWS = {"10": thumbnails, "timeline": timeline}
