"""Videos that are converted as they play, or played as they download."""

import fcntl
import functools
import math
import os
import random
import subprocess
from pathlib import Path
from typing import Any
from unittest import mock

import movies
import samples
from family import FamilyTest, bearer, tags_of
from harness import BrowserTest, ServerTest

TONE_LEVEL = 0.125 / math.sqrt(2)


@functools.cache
def video_files() -> Path:
    folder = samples.new_folder()
    movies.numbered(folder / "hevc.mov", 6.4, *movies.HEVC, *movies.PLACE)
    movies.numbered(folder / "long.avi", 120, "-c:v", "mpeg4", "-q:v", "2", "-c:a", "pcm_s16le")
    movies.numbered(folder / "camcorder.mts", 4, *movies.H264, "-c:a", "ac3", "-f", "mpegts")
    movies.numbered(folder / "short-sound.mov", 5, *movies.HEVC, sound_seconds=1)
    movies.numbered(folder / "surround.mp4", 20, *movies.H264, "-c:a", "ac3")
    still = "select='lt(n,10)+gte(n,100)'"
    movies.numbered(folder / "screen.mov", 4, *movies.HEVC, movies.FPS_MODE, "vfr", filters=still)
    halves = "color=red:s=128x96:d=1,drawbox=x=64:w=64:color=blue:t=fill"
    flat = samples.new_folder() / "flat.mov"
    samples.ffmpeg(halves, flat, *movies.HEVC)
    turning = [["-display_rotation", "90", "-i", flat], ["-i", flat, "-metadata:s:v", "rotate=90"]]
    # The first is the spelling since FFmpeg 6.
    commands = [["ffmpeg", "-v", "quiet", *words, "-c", "copy", folder / "turned.mov"] for words in turning]
    assert any(subprocess.run(command, check=False).returncode == 0 for command in commands)
    tags = ["-color_primaries", "bt2020", "-color_trc", "arib-std-b67", "-colorspace", "bt2020nc"]
    # sRGB's (200, 80, 40) in BT.2020 and HLG, with white at 203 nits.
    orange = "color=0x9D5831:s=128x96:d=1,format=rgb24,scale=out_color_matrix=bt2020,format=yuv420p10le"
    marking = "setparams=color_primaries=bt2020:color_trc=arib-std-b67:colorspace=bt2020nc"
    samples.ffmpeg(f"{orange},{marking}", folder / "hdr.mov", *movies.HEVC, *tags)
    samples.ffmpeg("sine=d=3", folder / "sound.aiff")
    return folder


@functools.cache
def cloud_files() -> Path:
    """Each has its index at its end, as a phone writes it, and is padded with sound to many megabytes."""
    folder = samples.new_folder()
    bulky = ["-c:a", "pcm_s16le", "-ar", "96000", "-ac", "2"]
    movies.numbered(folder / "hevc.mov", 30, *movies.HEVC, *bulky, *movies.PLACE)
    movies.numbered(folder / "h264.mov", 30, *movies.H264, *bulky)
    movies.numbered(folder / "old.avi", 2, "-c:v", "mpeg4")
    return folder


class StreamTest(ServerTest):
    files = staticmethod(video_files)

    def part(self, asset: str, name: str) -> bytes:
        response = self.request("GET", f"/api/assets/{asset}/stream/{name}")
        self.assertEqual(response.status, 200, response.body)
        return response.body

    def stream(self, filename: str, order: Any = sorted) -> Path:
        """All the segments in a row. They are asked for in an order of the caller's."""
        asset = self.id_of(filename)
        indexes = range(self.api("GET", f"assets/{asset}/stream")["segmentCount"])
        segments = {index: self.part(asset, f"segment.m4s?index={index}") for index in order(indexes)}
        return movies.saved(self.part(asset, "header.mp4") + b"".join(segments[index] for index in indexes))

    def conversions(self) -> list[str]:
        tasks = Path(f"/proc/{self.server.pid}/task")
        children = [child for task in tasks.iterdir() for child in read_if_present(task / "children").split()]
        return [child for child in children if read_if_present(Path(f"/proc/{child}/comm")) == "ffmpeg\n"]

    def caches(self) -> list[Path]:
        """The files without names that hold segments."""
        links = Path(f"/proc/{self.server.pid}/fd").iterdir()
        return [link for link in links if "/cache/videos/" in str(link.resolve())]

    def evict(self, *remote_options: str) -> Path:
        remote = samples.new_folder()
        for words in [["remote", "set", remote, *remote_options], ["sync"], ["optimize", "--keep", "0"]]:
            self.photokit(*words)
        self.photokit("optimize", "--off")
        return remote

    def stall_download(self, filename: str) -> Any:
        """Takes the lock that a download in another process holds. Closing the file lets this one's go on."""
        partial = self.library / "cache/downloads" / self.stored(filename)["resources"][0]["sha256"]
        partial.parent.mkdir(exist_ok=True)
        file = self.enterContext(partial.open("ab"))
        fcntl.flock(file, fcntl.LOCK_EX)
        return file

    def is_in_cloud(self, filename: str) -> bool:
        return "cloud" in self.api("GET", f"assets/{self.id_of(filename)}")["flags"]

    def expect_tone(self, sound: Any, start: float, end: float) -> None:
        """Every sample is the tone's at that time, so a gap, a click or a shift of a tenth of a millisecond fails."""
        places = range(round(start * 48000), round(end * 48000))
        errors = (abs(sound[n] - TONE_LEVEL * math.sin(2 * math.pi * movies.PITCH * n / 48000)) for n in places)
        self.assertLess(max(errors), TONE_LEVEL / 5)


def read_if_present(path: Path) -> str:
    try:
        return path.read_text()
    except OSError:
        return ""


def backwards(indexes: range) -> list[int]:
    """No segment then follows the one before, so each comes from a conversion of its own."""
    return sorted(indexes, reverse=True)


class Streams(StreamTest):
    def test_segments_of_separate_conversions_join_without_a_seam(self):
        stream = self.stream("hevc.mov", backwards)
        self.assertEqual(movies.numbers(stream), list(range(192)))
        self.expect_tone(movies.sound(stream), 0.05, 6.35)
        self.assertEqual(movies.entries(stream, "stream=codec_name"), ["h264", "aac"])
        for duration in movies.entries(stream, "stream=duration"):
            self.assertAlmostEqual(float(duration), 6.4, delta=0.002)

    def test_a_stream_without_an_index_seeks_to_the_frame(self):
        numbers = movies.numbers(self.stream("camcorder.mts", backwards))
        self.assertEqual(sorted(set(numbers)), list(range(120)))
        self.assertEqual(numbers, sorted(numbers))
        self.assertLessEqual(len(numbers), 122)

    def test_a_still_stretch_and_a_short_sound_are_filled(self):
        numbers = movies.numbers(self.stream("screen.mov", backwards))
        self.assertEqual(numbers, [*range(10), *[9] * 90, *range(100, 120)])
        sound = movies.sound(self.stream("short-sound.mov", backwards))
        self.expect_tone(sound, 0.05, 0.95)
        self.assertLess(max(map(abs, sound[53000:])), 0.001)
        self.assertGreaterEqual(len(sound), 5 * 48000)

    def test_sound_alone_streams(self):
        self.expect_tone(movies.sound(self.stream("sound.aiff", backwards)), 0.05, 2.95)

    def test_frames_are_upright_and_hdr_keeps_its_hue(self):
        def pixels(stream: Path) -> bytes:
            return movies.decoded(stream, "-frames:v", "1", "-s", "2x8", "-pix_fmt", "rgb24", "-f", "rawvideo")

        turned = self.stream("turned.mov")
        self.assertEqual(movies.entries(turned, "stream=width,height"), ["96", "128"])
        self.assertNotIn("rotation=", samples.run("ffprobe", "-v", "error", "-show_streams", turned))
        expected = pixels(video_files() / "turned.mov")
        self.assertLess(max(abs(ours - theirs) for ours, theirs in zip(pixels(turned), expected, strict=True)), 16)
        hdr = self.stream("hdr.mov")
        self.assertEqual(movies.entries(hdr, "stream=pix_fmt,color_transfer"), ["yuv420p", "bt709"])
        for ours, theirs in zip(pixels(hdr), [200, 80, 40], strict=False):
            self.assertAlmostEqual(ours, theirs, delta=12)

    def test_a_player_of_hls_follows_the_playlist(self):
        playlist = f"http://127.0.0.1:{self.port}/api/assets/{self.id_of('hevc.mov')}/stream/playlist.m3u8"
        copy = samples.new_folder() / "copy.mp4"
        header = f"Authorization: Bearer {self.token}\r\n"
        samples.run("ffmpeg", "-v", "error", "-http_proxy", "", "-headers", header, "-i", playlist, "-c", "copy", copy)
        self.assertEqual(movies.numbers(copy), list(range(192)))

    def test_conversions_are_few_and_stop_and_a_purge_takes_their_cache(self):
        asset = self.id_of("long.avi")
        segments = {index: self.part(asset, f"segment.m4s?index={index}") for index in range(0, 70, 10)}
        self.assertLessEqual(len(self.conversions()), 4)
        self.until(self.conversions, [])
        self.assertEqual(self.part(asset, "segment.m4s?index=20"), segments[20])
        self.assertEqual((self.conversions(), len(self.caches())), ([], 1))
        self.assertEqual(list((self.library / "cache/videos").iterdir()), [])

        self.photokit("delete", asset)
        self.api("POST", "purge", {"ids": [asset]})
        self.until(self.caches, [])
        self.assertEqual(self.request("GET", f"/api/assets/{asset}/stream/segment.m4s?index=20").status, 404)

    def test_bad_requests_and_a_damaged_file_are_explained(self):
        asset = self.id_of("hevc.mov")
        for query in ["", "index=6", "index=-1", "index=0&size=99"]:
            self.assertEqual(self.request("GET", f"/api/assets/{asset}/stream/segment.m4s?{query}").status, 400, query)
        for query in ["", "time=nan", "time=7"]:
            self.assertEqual(self.request("GET", f"/api/assets/{asset}/frame?{query}").status, 400, query)
        data = (video_files() / "turned.mov").read_bytes()
        start, end = data.index(b"mdat") + 4, data.index(b"moov") - 4
        (original,) = (path for path in (self.library / "originals").rglob("*.*") if path.read_bytes() == data)
        original.chmod(0o600)
        original.write_bytes(data[:start] + random.Random(1).randbytes(end - start) + data[end:])
        answer = self.request("GET", f"/api/assets/{self.id_of('turned.mov')}/stream/segment.m4s?index=0")
        self.assertEqual(answer.status, 422)
        self.assertIn(b"cannot stream turned.mov", answer.body)


class GuestStreams(StreamTest, FamilyTest):
    def test_a_guest_gets_no_place_and_nothing_once_the_link_is_gone(self):
        asset = self.id_of("hevc.mov")
        link = self.api("POST", "links", {"album": self.make_album("Trip", [asset])})
        guest = bearer(link["token"])
        paths = [f"assets/{asset}/stream/{part}" for part in ["header.mp4", "segment.m4s?index=0", "playlist.m3u8"]]
        header, segment, playlist = (self.send(guest, "GET", path).body for path in paths)
        self.assertEqual(movies.numbers(movies.saved(header + segment)), list(range(30)))
        original, streamed = tags_of((video_files() / "hevc.mov").read_bytes(), header + segment)
        self.assertIn("GPSLatitude", original)
        self.assertEqual([tag for tag in streamed if "GPS" in tag or "ocation" in tag], [])
        self.assertNotIn(b"48.8566", header + segment + playlist)
        self.api("DELETE", f"links/{link['id']}")
        self.assertEqual([self.send(guest, "GET", path).status for path in paths], [401] * 3)


class CloudVideos(StreamTest):
    files = staticmethod(cloud_files)

    def test_any_part_comes_before_the_download_and_the_file_is_kept_after_it(self):
        self.enterContext(mock.patch.dict(os.environ, PHOTOKIT_PASSPHRASE="six or more words picked at random"))
        self.evict("--encrypt")
        lock = self.stall_download("hevc.mov")
        asset, whole = self.id_of("hevc.mov"), (cloud_files() / "hevc.mov").read_bytes()
        path = f"/api/assets/{asset}/video?progressive=true&v={self.api('GET', f'assets/{asset}')['version']}"
        answer = self.request("GET", path, headers={"Range": "bytes=9000000-"})
        self.assertEqual((answer.status, answer.headers["Cache-Control"]), (206, "no-store"))
        self.assertTrue(answer.body == whole[9_000_000:])
        segments = [self.part(asset, f"segment.m4s?index={index}") for index in range(20, 25)]
        stream = movies.saved(self.part(asset, "header.mp4") + b"".join(segments))
        self.assertEqual(movies.numbers(stream), [number % 256 for number in range(600, 750)])
        self.assertGreater(min(max(movies.sound(stream)[n : n + 200]) for n in range(2000, 230000, 20000)), 0.05)
        self.assertTrue(self.is_in_cloud("hevc.mov"))

        lock.close()
        self.assertTrue(self.request("GET", path).body == whole)
        self.until(lambda: self.is_in_cloud("hevc.mov"), False)
        self.photokit("verify")

    def test_a_damaged_copy_is_not_kept(self):
        remote = self.evict()
        whole = (cloud_files() / "hevc.mov").read_bytes()
        (copy,) = (path for path in remote.rglob("*") if path.is_file() and path.stat().st_size == len(whole))
        copy.chmod(0o600)
        copy.write_bytes(whole[:5_000_000] + b"rot" + whole[5_000_003:])
        asset = self.id_of("hevc.mov")
        self.request("GET", f"/api/assets/{asset}/stream/segment.m4s?index=0")
        self.until(lambda: self.request("POST", f"/api/assets/{asset}/download").status >= 400)
        self.assertEqual([path for path in (self.library / "originals").rglob("*") if path.is_file()], [])


class Playing(StreamTest, BrowserTest):
    def expect_playing(self, scheme: str, after: float = 0) -> None:
        playing = "(v => v?.videoWidth > 0 && !v.seeking && v.currentTime > arguments[0] && v.src)($('video'))"
        self.assertEqual(self.until(lambda: self.js(playing, after)).split(":")[0], scheme)

    def expect_frame_at(self, frame: int) -> None:
        self.js("($('video').pause(), $('video').currentTime = arguments[0])", (frame + 0.5) / movies.RATE)
        self.until(lambda: self.js(movies.NUMBER_SHOWN, "video"), frame % 256)


class ConvertedPlaying(Playing):
    def test_plays_seeks_to_any_frame_and_ends(self):
        self.view("long.avi")
        self.expect_playing("blob")
        self.assertAlmostEqual(self.js("$('video').duration"), 120, delta=0.01)
        for frame in [3000, 1815, 29, 3590]:
            self.expect_frame_at(frame)
        self.js("void $('video').play()")
        self.until(lambda: self.js("$('video').ended"))
        self.expect_frame_at(2400)

    def test_plays_through_in_one_piece(self):
        self.view("hevc.mov")
        self.expect_playing("blob")
        self.js("$('video').playbackRate = 4")
        self.until(lambda: self.js("$('video').ended"))
        self.assertEqual(self.js("$('video').buffered.length"), 1)
        self.assertAlmostEqual(self.js("$('video').duration"), 6.4, delta=0.002)
        self.assertGreater(self.js("$('video').webkitAudioDecodedByteCount"), 0)

    def test_a_video_whose_sound_the_browser_lacks_is_converted(self):
        if self.js("document.createElement('video').canPlayType('audio/mp4; codecs=ac-3')"):
            self.skipTest("this Chromium plays AC-3")
        self.view("surround.mp4")
        self.until(lambda: self.js("$('video')?.src.startsWith('blob:') && $('video').webkitAudioDecodedByteCount > 0"))

    def test_uses_the_source_that_an_iphone_has(self):
        source = "window.ManagedMediaSource = MediaSource; delete window.MediaSource"
        script = self.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": source})
        self.addCleanup(self.browser.execute_cdp_cmd, "Page.removeScriptToEvaluateOnNewDocument", script)
        self.view("hevc.mov")
        self.expect_playing("blob")
        self.assertTrue(self.js("$('video').disableRemotePlayback"))

    def test_uses_hls_without_any_media_source(self):
        if not self.js("document.createElement('video').canPlayType('application/vnd.apple.mpegurl')"):
            self.skipTest("this Chromium does not play HLS")
        source = "delete window.MediaSource"
        script = self.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": source})
        self.addCleanup(self.browser.execute_cdp_cmd, "Page.removeScriptToEvaluateOnNewDocument", script)
        self.view("long.avi")
        self.expect_playing("http")
        self.assertIn("/playlist.m3u8?", self.js("$('video').src"))
        self.js("$('video').currentTime = 100")
        self.expect_playing("http", after=100.1)

    def test_plays_for_a_guest(self):
        link = self.api("POST", "links", {"ids": [self.id_of("hevc.mov")]})
        self.browser.get(f"http://127.0.0.1:{self.port}/s/{link['token']}")
        self.click(".tile")
        self.expect_playing("blob")


class CloudPlaying(Playing):
    files = staticmethod(cloud_files)

    def test_plays_and_seeks_before_the_download_has_come(self):
        self.evict()
        for filename, scheme in [("h264.mov", "http"), ("hevc.mov", "blob")]:
            with self.subTest(filename):
                lock = self.stall_download(filename)
                self.view(filename)
                self.expect_playing(scheme)
                self.expect_frame_at(700)
                self.assertTrue(self.is_in_cloud(filename))
                self.assertIsNone(self.js("$('[data-place=present] progress')"))
                lock.close()
                self.until(functools.partial(self.is_in_cloud, filename), False)
                self.expect_frame_at(400)

    def test_a_format_without_an_index_waits_for_its_download(self):
        self.expected_errors = ["/stream?"]
        self.evict()
        lock = self.stall_download("old.avi")
        self.view("old.avi")
        self.expect_text("[data-place=present] .notice", "Downloading the original…")
        lock.close()
        self.expect_playing("blob")
