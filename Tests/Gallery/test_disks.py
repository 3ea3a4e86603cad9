"""The gallery on a disk that is damaged, read-only or full."""

import contextlib
import sqlite3
import subprocess
import unittest

import samples
from harness import ServerTest

NAMESPACE = ["unshare", "-rm"]
TRIAL_MOUNT = [*NAMESPACE, "mount", "-t", "tmpfs", "none", "/mnt"]
CAN_MOUNT = subprocess.run(TRIAL_MOUNT, capture_output=True, check=False).returncode == 0


class DamagedCatalog(ServerTest):
    def setUp(self):
        self.library = samples.new_library(self.files)

    def serve_without(self, table):
        """Zeroes the table's first page."""
        catalog = self.library / "catalog.sqlite"
        with contextlib.closing(sqlite3.connect(catalog)) as database:
            [[page]] = database.execute("SELECT rootpage FROM sqlite_schema WHERE name = ?", [table])
        sound = catalog.read_bytes()
        catalog.write_bytes(sound[: (page - 1) * 4096] + bytes(4096) + sound[page * 4096 :])
        self.serve()

    def expect_fault(self, method, path, body=None):
        response = self.request(method, f"/api/{path}", body)
        self.assertEqual(response.status, 500, path)
        self.assertIn(b"catalog.sqlite is damaged", response.body)

    def test_lost_assets_are_a_fault_and_not_an_unknown_id(self):
        asset = self.id_of("old.jpg")
        self.serve_without("asset")
        for path in ["assets", "assets?only=ids", f"assets/{asset}", f"assets/{asset}/thumbnail"]:
            self.expect_fault("GET", path)
        self.expect_fault("PATCH", "assets", {"ids": [asset], "deleted": True})
        self.assertEqual(self.api("GET", "groups"), {"groups": []})

    def test_a_failed_fetch_is_not_remembered_as_an_empty_library(self):
        self.serve_without("tally")
        for path in ["assets", "assets", "days"]:
            self.expect_fault("GET", path)


@unittest.skipUnless(CAN_MOUNT, "this account may not mount a disk")
class MountedDisk(ServerTest):
    def setUp(self):
        self.library = samples.new_library(self.files)

    def serve_after(self, script):
        """The script prepares the library's folder, `$0`, in a namespace that ends with the server."""
        self.serve(wrapper=[*NAMESPACE, "sh", "-ec", f'{script}; exec "$@"', self.library])

    def serve_read_only(self):
        self.serve_after('mount --bind "$0" "$0"; mount -o remount,bind,ro "$0"')

    def test_a_read_only_library_is_shown_under_a_temporary_token(self):
        photo, video = self.id_of("old.jpg"), self.id_of("mpeg4.avi")
        self.serve_read_only()
        self.assertEqual(self.request("GET", "/api/assets", authorized=False).status, 401)
        self.assertEqual([asset["filename"] for asset in self.api("GET", "assets")["assets"]], samples.VARIETY)
        for part in ["thumbnail", "image"]:
            self.assertEqual(self.request("GET", f"/api/assets/{photo}/{part}").body[:2], b"\xff\xd8")
        self.assertEqual(self.request("GET", f"/api/assets/{photo}/file").body, (self.files() / "old.jpg").read_bytes())
        self.until(lambda: self.api("POST", f"assets/{video}/h264")["done"])
        self.assertEqual(self.request("GET", f"/api/assets/{video}/h264").body[4:8], b"ftyp")
        for method, path, body in [
            ("PATCH", "assets", {"ids": [photo], "favorite": True}),
            ("POST", f"assets/{photo}/edit", {"rotate": 90}),
            ("POST", "uploads?name=a.jpg", b""),
        ]:
            response = self.request(method, f"/api/{path}", body)
            self.assertEqual(response.status, 500, path)
            self.assertIn(b"Read-only file system", response.body)

    def test_a_read_only_library_keeps_its_token_and_shows_changes_made_elsewhere(self):
        self.serve()
        self.stop(self.server)
        token = self.token
        self.serve_read_only()
        self.assertEqual(self.token, token)
        self.assertEqual(self.api("GET", "assets")["total"], len(samples.VARIETY))
        self.photokit("delete", self.id_of("old.jpg"))
        self.assertEqual(self.api("GET", "assets")["total"], len(samples.VARIETY) - 1)

    def test_a_full_disk_refuses_uploads_and_lets_photos_be_purged(self):
        photo = {"ids": [self.id_of("old.jpg")]}
        self.serve_after(
            'mv "$0" "$0.before"; mkdir "$0"; mount -t tmpfs -o size=24m none "$0"; '
            'cp -r --sparse=never "$0.before/." "$0"; cat /dev/zero >"$0/filler" 2>/dev/null || true'
        )
        self.assertEqual(self.api("GET", "assets")["total"], len(samples.VARIETY))
        self.assertEqual(self.request("POST", "/api/uploads?name=a.jpg", b"").status, 507)
        self.api("PATCH", "assets", {**photo, "deleted": True})
        self.api("POST", "purge", photo)
        self.assertEqual(self.request("GET", f"/api/assets/{photo['ids'][0]}").status, 404)
