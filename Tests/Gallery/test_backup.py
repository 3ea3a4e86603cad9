"""Phones that back up over WebDAV, and uploads that resume, with real clients."""

import base64
import concurrent.futures
import contextlib
import hashlib
import http.client
import io
import os
import re
import socket
import subprocess
from urllib.parse import quote, unquote
from xml.etree import ElementTree

import samples
from family import FamilyTest, bearer, picture, trip_files
from harness import PATIENCE
from tusclient.client import TusClient


class DeviceTest(FamilyTest):
    files = None

    def setUp(self):
        super().setUp()
        (self.device,) = self.records("device", "add", "Phone")
        self.phone = {"Authorization": "Basic " + base64.b64encode(f"me:{self.device['token']}".encode()).decode()}

    def dav(self, method, path, body=None, **headers):
        return self.send(self.phone, method, "/dav/" + quote(path), body, **headers).status

    def filenames(self):
        return sorted(asset["filename"] for asset in self.records("list"))

    def hashes(self):
        return {file["sha256"] for asset in self.records("list", "--all") for file in asset["resources"]}

    def kill_and_restart(self):
        self.kill_server()
        self.serve(port=self.port)


class WebDAV(DeviceTest):
    def listed(self, folder=""):
        answer = self.send(self.phone, "PROPFIND", f"/dav/{quote(folder)}", Depth="1")
        self.assertEqual(answer.status, 207)
        return [unquote(href.text) for href in ElementTree.fromstring(answer.body).iter("{DAV:}href")][1:]

    def rclone(self, verb, folder, vendor):
        """Returns how many files it sent."""
        password = samples.run("rclone", "obscure", self.device["token"], "--config", os.devnull).strip()
        remote = [f"--webdav-url=http://127.0.0.1:{self.port}/dav/", "--webdav-user=me", f"--webdav-pass={password}"]
        command = ["rclone", "--config", os.devnull, "-v", verb, folder, f":webdav:{vendor}/DCIM", *remote]
        done = subprocess.run([*command, f"--webdav-vendor={vendor}"], capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stderr.count(": Copied")

    def test_rclone_sends_nothing_twice_and_removes_no_photo(self):
        folder = samples.new_folder()
        (folder / "Sub é & <b>").mkdir()
        for number in range(4):
            samples.png(folder / "Sub é & <b>" / f"{number} #%+.png", number)
        for name in ["live.jpg", "live.mov"]:
            (folder / name).write_bytes((trip_files() / name).read_bytes())
        (folder / ".nomedia").touch()
        (folder / "notes.txt").write_text("no photo")
        for vendor in ["other", "owncloud"]:
            self.assertEqual([self.rclone(verb, folder, vendor) for verb in ["copy", "copy", "sync"]], [8, 0, 0])
        self.assertEqual(self.filenames(), [*(f"{number} #%+.png" for number in range(4)), "live.jpg"])
        self.assertEqual([file["type"] for file in self.stored("live.jpg")["resources"]], ["photo", "pairedVideo"])

        purged = self.id_of("0 #%+.png")
        self.photokit("delete", purged)
        self.photokit("purge", purged)
        (folder / "live.mov").unlink()
        (folder / "Sub é & <b>/1 #%+.png").write_bytes(picture(9) + b"longer")
        before = self.hashes()
        self.assertEqual([self.rclone("sync", folder, "other") for _ in range(2)], [1, 0])
        self.assertEqual(self.hashes(), before | {hashlib.sha256(picture(9) + b"longer").hexdigest()})
        self.assertEqual(self.filenames(), ["1 #%+.png", "1 #%+.png", "2 #%+.png", "3 #%+.png", "live.jpg"])
        self.assertIsNotNone(self.records("device", "list")[0]["lastBackup"])

    def test_the_basic_suite_of_litmus_passes(self):
        command = ["litmus", f"http://127.0.0.1:{self.port}/dav/", "me", self.device["token"]]
        environment = {**os.environ, "TESTS": "basic"}
        done = subprocess.run(command, capture_output=True, cwd=samples.new_folder(), env=environment, check=False)
        report = done.stdout.decode(errors="replace")
        self.assertRegex(report, r"of (\d+) tests run: \1 passed")
        self.assertEqual(re.findall("WARNING: (.*)", report), ["server does not claim Class 2 compliance"])

    def test_a_temporary_name_gives_way_to_the_real_one(self):
        for number, temporary in enumerate(
            ["0.png.8f3a.partial", ".1.png.tmp", "2.png.tacitpart", "upload-77", "x.png"]
        ):
            self.assertEqual(self.dav("PUT", temporary, picture(number)), 201)
            self.assertEqual(len(self.filenames()), number + 1)
            self.assertEqual(self.dav("MOVE", temporary, Destination=f"https://elsewhere/dav/{number}.png"), 201)
        self.assertEqual(self.filenames(), [f"{number}.png" for number in range(5)])
        self.assertEqual(self.listed(), [f"/dav/{number}.png" for number in range(5)])
        self.assertEqual(self.dav("MOVE", "0.png", Destination="/dav/1.png", Overwrite="F"), 412)
        self.assertEqual(self.dav("MOVE", "0.png", Destination="/dav/1.png"), 204)
        self.assertEqual(len(self.records("list")), 5)

    def test_halves_and_sidecars_join_in_any_order(self):
        self.assertEqual(self.dav("PUT", "a/live.xmp", samples.XMP), 201)
        for name in ["live.mov", "live.jpg"]:
            self.assertEqual(self.dav("PUT", "a/part.tmp", (trip_files() / name).read_bytes()), 201)
            self.assertEqual(self.dav("MOVE", "a/part.tmp", Destination=f"/dav/a/{name}"), 201)
        (asset,) = self.records("list", "--all")
        self.assertEqual([file["filename"] for file in asset["resources"]], ["live.jpg", "live.mov"])
        self.assertEqual(asset["title"], "Harbour")

    def test_a_file_that_is_no_photo_outlasts_its_deletion_and_overwriting(self):
        for content in [b"first", b"second"]:
            self.assertLess(self.dav("PUT", "a/scan.xyz", content), 300)
        self.assertEqual(self.send(self.phone, "GET", "/dav/a/scan.xyz").body, b"second")
        self.assertEqual(self.dav("DELETE", "a"), 204)
        kept = (self.library / "devices" / self.device["id"] / "removed").glob("*/scan.xyz")
        self.assertEqual((self.listed(), sorted(file.read_bytes() for file in kept)), ([], [b"first", b"second"]))

    def test_a_device_reads_no_photo_and_sees_no_other_device(self):
        self.dav("PUT", "a.png", picture(1))
        self.assertEqual(self.dav("GET", "a.png"), 403)
        head = self.send(self.phone, "HEAD", "/dav/a.png")
        self.assertEqual((head.status, int(head.headers["Content-Length"])), (200, len(picture(1))))
        other = bearer(self.records("device", "add", "Other")[0]["token"])
        self.assertEqual(self.send(other, "PROPFIND", "/dav/a.png").status, 404)
        self.assertEqual(self.ask(other, "POST", "uploads?name=a.png", picture(1)), {"outcome": "imported"})
        self.photokit("device", "revoke", self.device["id"])
        self.assertEqual(self.dav("PROPFIND", ""), 401)

    def test_bad_requests_are_refused_and_leave_nothing(self):
        self.dav("PUT", "file.txt", b"text")
        self.dav("MKCOL", "folder")
        for status, method, path, headers in [
            (422, "PUT", "broken.jpg", {}),
            (400, "PUT", "../a.png", {}),
            (400, "PUT", "a\n.png", {}),
            (400, "PUT", "a" * 256, {}),
            (414, "PUT", "a/" * 40, {}),
            (409, "PUT", "file.txt/a.png", {}),
            (405, "PUT", "folder", {}),
            (400, "PUT", "a.png", {"Content_Range": "bytes 0-3/9"}),
            (403, "MOVE", "folder", {"Destination": "/dav/folder/inner"}),
            (403, "MOVE", "file.txt", {"Destination": "/api/assets"}),
            (400, "MOVE", "file.txt", {"Destination": "/dav/%2e%2e/x"}),
            (403, "PROPFIND", "", {"Depth": "infinity"}),
            (403, "DELETE", "", {}),
            (405, "COPY", "file.txt", {}),
        ]:
            self.assertEqual(self.dav(method, path, b"junk" if method == "PUT" else None, **headers), status, path)
        with socket.create_connection(("127.0.0.1", self.port), PATIENCE) as connection:
            head = f"PUT /dav/cut.png HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(picture(1)) + 1}\r\n"
            connection.sendall(f"{head}Authorization: {self.phone['Authorization']}\r\n\r\n".encode() + picture(1))
            self.until(lambda: list((self.library / "cache/uploads").glob("*/bytes")))
        self.until(lambda: list((self.library / "cache/uploads").iterdir()), [])
        self.assertEqual((self.listed(), self.filenames()), (["/dav/file.txt", "/dav/folder/"], []))

    def test_a_chunked_body_and_a_long_listing_work(self):
        self.assertEqual(self.dav("PUT", "<\u0338a>.png", iter([picture(1)[:50], picture(1)[50:]])), 201)
        for number in range(600):
            self.dav("MKCOL", f"{number}")
        self.assertEqual(len(self.listed()), 601)
        self.assertEqual(self.hashes(), {hashlib.sha256(picture(1)).hexdigest()})

    def test_a_killed_server_has_lost_nothing_that_it_acknowledged(self):
        pictures = {f"{number}.png{'.part' * (number % 2)}": picture(number) for number in range(90)}
        acknowledged = set()

        def put(name):
            with contextlib.suppress(OSError, http.client.HTTPException):
                self.assertIn(self.dav("PUT", name, pictures[name]), [201, 204])
                acknowledged.add(name)

        for goal in [10, 30, 50]:
            with concurrent.futures.ThreadPoolExecutor(4) as senders:
                sent = [senders.submit(put, name) for name in pictures.keys() - acknowledged]
                self.until(lambda goal=goal: len(acknowledged) >= goal)
                self.server.kill()
            for future in sent:
                future.result()
            self.assertLessEqual({hashlib.sha256(pictures[name]).hexdigest() for name in acknowledged}, self.hashes())
            self.kill_and_restart()
        for name in pictures.keys() - acknowledged:
            put(name)
        self.assertEqual((len(self.filenames()), len(self.listed())), (90, 90))
        self.photokit("verify")


class Resuming(DeviceTest):
    def tus(self, method, url, body=None, who=None, **headers):
        kind = "application/offset+octet-stream"
        return self.send(
            who or self.authorization, method, url, body, Tus_Resumable="1.0.0", Content_Type=kind, **headers
        )

    def test_a_tus_client_goes_on_after_a_restart(self):
        source = trip_files() / "clip.mp4"
        stream = io.BytesIO(source.read_bytes())
        client = TusClient(f"http://127.0.0.1:{self.port}/api/tus", headers=bearer(self.device["token"]))
        first = client.uploader(file_stream=stream, chunk_size=1000, metadata={"filename": "klipp é.mp4"})
        first.upload(stop_at=2000)
        self.assertEqual(self.filenames(), [])
        self.kill_and_restart()
        second = client.uploader(file_stream=stream, url=first.url, chunk_size=3000)
        self.assertEqual(second.offset, 2000)
        second.upload()
        self.assertEqual(self.filenames(), ["klipp é.mp4"])
        self.assertEqual(self.hashes(), {hashlib.sha256(source.read_bytes()).hexdigest()})

    def test_a_cut_request_keeps_its_bytes_and_cannot_write_after_its_successor(self):
        content = picture(1)
        url = self.tus("POST", "tus", Upload_Length=str(len(content))).headers["Location"]
        with socket.create_connection(("127.0.0.1", self.port), PATIENCE) as stale:
            head = f"PATCH {url} HTTP/1.1\r\nHost: localhost\r\nTus-Resumable: 1.0.0\r\nUpload-Offset: 0\r\n"
            head += "Content-Type: application/offset+octet-stream\r\nContent-Length: 60\r\n"
            stale.sendall(f"{head}Authorization: Bearer {self.token}\r\n\r\n".encode() + content[:40])
            self.until(lambda: self.tus("HEAD", url).headers["Upload-Offset"], "40")
            self.assertEqual(self.tus("PATCH", url, content[:10], Upload_Offset="0").status, 409)
            self.assertEqual(self.tus("PATCH", url, content, Upload_Offset="40").status, 413)
            self.assertEqual(self.tus("PATCH", url, content[40:50], Upload_Offset="40").status, 204)
            stale.sendall(bytes(20))
            self.assertIn(b" 409 ", stale.recv(100))
        self.assertEqual(self.tus("PATCH", url, content[50:], Upload_Offset="50").status, 204)
        self.assertEqual(self.hashes(), {hashlib.sha256(content).hexdigest()})

    def test_an_upload_that_was_whole_at_a_crash_is_imported_before_it_is_called_done(self):
        url = self.tus("POST", "tus", Upload_Length=str(len(picture(1)))).headers["Location"]
        next((self.library / "cache/uploads").glob("*/bytes")).write_bytes(picture(1))
        self.assertEqual(self.tus("HEAD", url).headers["Upload-Offset"], str(len(picture(1))))
        self.assertEqual(len(self.filenames()), 1)

    def test_an_unfinished_upload_holds_its_quota_until_it_is_cancelled_or_old(self):
        album = self.api("POST", "albums", {"title": "Party"})["id"]
        guest = bearer(self.api("POST", "links", {"album": album, "quota": 100_000})["token"])
        url = self.tus("POST", "tus", who=guest, Upload_Length="60000").headers["Location"]
        self.assertEqual(self.tus("POST", "tus", who=guest, Upload_Length="60000").status, 413)
        self.assertEqual(self.tus("DELETE", url, who=guest).status, 204)
        self.assertEqual(self.tus("POST", "tus", who=guest, Upload_Length="60000").status, 201)
        for path in (self.library / "cache/uploads").rglob("*"):
            os.utime(path, (0, 0))
        self.assertEqual(self.tus("POST", "tus", who=guest, Upload_Length="60000").status, 201)

    def test_only_files_that_are_safe_in_the_library_are_known(self):
        assets = [self.api("POST", f"uploads?name={number}.png", picture(number))["asset"] for number in range(2)]
        self.photokit("delete", assets[1])
        hashes = [hashlib.sha256(picture(number)).hexdigest() for number in range(3)]
        self.assertEqual(self.api("POST", "uploads/known", {"sha256": [*hashes, "x"]})["known"], {hashes[0]: assets[0]})
