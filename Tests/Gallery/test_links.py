"""What a link's guests get, and that it ends when it should."""

import concurrent.futures
import json
import socket
import time

import samples
from family import PASSWORD, FamilyTest, bearer, picture, tags_of, trip_files, unzipped
from harness import PATIENCE


class Links(FamilyTest):
    def setUp(self):
        super().setUp()
        self.assets = self.ids()
        self.album = self.make_album("Trip", [id for name, id in self.assets.items() if name != "private.jpg"])
        self.api("PATCH", "assets", {"ids": [self.assets["hidden.jpg"]], "hidden": True})

    def share(self, *options):
        (self.share_record,) = self.records("share", "create", "Trip", *options)
        return bearer(self.share_record["token"])

    def has_place(self, *contents):
        return [any("GPS" in tag or "ocation" in tag for tag in tags) for tags in tags_of(*contents)]

    def test_no_place_is_given_in_json_pictures_videos_or_zips(self):
        guest = self.share()
        self.assertEqual(self.names(guest), ["clip.mp4", "live.jpg", "old.mkv", "shown.jpg"])
        shown, live, clip, old = (self.assets[name] for name in ["shown.jpg", "live.jpg", "clip.mp4", "old.mkv"])
        self.assertIn("Paris", self.api("GET", f"assets/{shown}")["placeName"])
        for path in ["assets", f"assets/{shown}", "days", "albums"]:
            self.assertNotRegex(self.send(guest, "GET", path).body, b"Paris|48\\.85")
        self.until(lambda: self.api("POST", f"assets/{clip}/h264")["done"])
        paths = [f"{shown}/{part}" for part in ["thumbnail", "image", "file"]]
        paths += [f"{live}/video", f"{clip}/video", f"{clip}/file", f"{clip}/h264", f"{old}/file"]
        owners = [self.request("GET", f"/api/assets/{path}").body for path in paths[2:]]
        self.assertEqual(self.has_place(*owners), [True] * len(owners))

        answers = [self.send(guest, "GET", f"assets/{path}") for path in paths]
        self.assertEqual([answer.status for answer in answers], [200] * len(paths))
        archive = unzipped(self.send(guest, "GET", f"archive?album={self.album}").body)
        self.assertEqual(sorted(archive), ["clip.mp4", "live.jpg", "old.mp4", "shown.jpg"])
        contents = [answer.body for answer in answers] + list(archive.values())
        self.assertEqual(self.has_place(*contents), [False] * len(contents))
        self.assertEqual([content for content in contents if b"48.8566" in content], [])
        self.assertEqual(tags_of(archive["clip.mp4"])[0]["Duration"], 2)
        part = self.send(guest, "GET", f"assets/{clip}/video", Range="bytes=4-7")
        self.assertEqual((part.status, part.body), (206, b"ftyp"))
        for path in [f"assets/{shown}/file?of=original", f"assets/{clip}/video?of=raw", "archive?format=originals"]:
            self.assertEqual(self.send(guest, "GET", path).status, 403)

    def test_a_crop_is_not_undone_by_any_file(self):
        guest, live = self.share(), self.assets["live.jpg"]
        self.api("POST", f"assets/{live}/edit", {"crop": [0, 0, 40, 40]})
        answers = [self.send(guest, "GET", f"assets/{live}/{part}") for part in ["file", "video"]]
        sizes = {tags["ImageWidth"] for tags in tags_of(*(answer.body for answer in answers if answer.status == 200))}
        self.assertEqual(sizes, {40})

    def test_originals_can_be_allowed(self):
        guest, original = self.share("--originals"), (trip_files() / "shown.jpg").read_bytes()
        self.assertEqual(self.send(guest, "GET", f"assets/{self.assets['shown.jpg']}/file").body, original)
        archive = unzipped(self.send(guest, "GET", "archive").body)
        self.assertEqual(sorted(archive), ["clip.mp4", "live.jpg", "live.mov", "old.mkv", "shown.jpg"])
        self.assertEqual(archive["shown.jpg"], original)

    def test_removing_hiding_deleting_and_revoking_take_effect_at_once(self):
        guest, shown = self.share(), self.assets["shown.jpg"]
        thumbnail = f"assets/{shown}/thumbnail?v={self.api('GET', f'assets/{shown}')['version']}"
        for away, back in [
            (["album", "remove", "Trip", shown], ["album", "add", "Trip", shown]),
            (["set", shown, "--hidden", "true"], ["set", shown, "--hidden", "false"]),
            (["delete", shown], ["restore", shown]),
        ]:
            self.assertEqual(self.send(guest, "GET", thumbnail).status, 200)
            self.photokit(*away)
            self.assertEqual(self.send(guest, "GET", thumbnail).status, 404)
            self.assertNotIn("shown.jpg", self.names(guest))
            self.photokit(*back)
        self.assertEqual(self.send({}, "GET", self.share_record["path"]).status, 200)
        self.photokit("share", "revoke", self.share_record["id"][:5])
        self.assertEqual(self.send(guest, "GET", thumbnail).status, 401)
        ended, unknown = (self.send({}, "GET", path) for path in [self.share_record["path"], "/s/" + "0" * 48])
        self.assertEqual((ended.status, ended.body), (404, unknown.body))
        self.assertEqual(self.records("share", "list"), [])

    def test_a_link_ends_at_its_time(self):
        guest = self.share("--expires", "30d")
        self.assertEqual(self.send(guest, "GET", "assets").status, 200)
        file = self.library / "household.json"
        records = json.loads(file.read_text())
        self.assertAlmostEqual(records["links"][0]["expiresAt"], time.time() + 30 * 86400, delta=3600)
        records["links"][0]["expiresAt"] -= 31 * 86400
        file.write_text(json.dumps(records))
        self.assertEqual(self.send(guest, "GET", "assets").status, 401)
        self.assertTrue(self.records("share", "list")[0]["expired"])

    def test_a_password_is_needed_beside_the_token_and_cannot_be_guessed_quickly(self):
        guest = bearer(
            json.loads(self.with_password("share", "create", "Trip", "--password", "--json").stdout)["token"]
        )
        self.assertEqual(self.ask(guest, "GET", "link"), {"locked": True})
        self.assertEqual(self.send(guest, "GET", "albums").status, 401)
        cookie = self.send(guest, "POST", "link/unlock", {"password": PASSWORD}).headers["Set-Cookie"].split(";")[0]
        self.assertEqual(self.send(guest, "GET", "albums", Cookie=cookie).status, 200)
        self.assertEqual(self.send({}, "GET", "albums", Cookie=cookie).status, 401)
        guesses = [self.send(guest, "POST", "link/unlock", {"password": f"guess {n}"}).status for n in range(6)]
        self.assertEqual(guesses, [403] * 5 + [429])

    def test_a_selection_shows_only_its_visible_assets(self):
        chosen = [self.assets[name] for name in ["private.jpg", "hidden.jpg"]]
        guest = bearer(self.records("share", "create", "--assets", *chosen, "--title", "Two")[0]["token"])
        self.assertEqual(self.names(guest), ["private.jpg"])
        self.assertEqual(self.ask(guest, "GET", "albums")["albums"][0]["title"], "Two")
        for name, status in [("private.jpg", 200), ("hidden.jpg", 404), ("shown.jpg", 404)]:
            self.assertEqual(self.send(guest, "GET", f"assets/{self.assets[name]}/image").status, status)

    def test_uploads_join_the_album_up_to_the_quota(self):
        guest = self.share("--allow-upload", "--quota", "25kB")
        self.assertEqual(self.send(guest, "POST", "uploads?name=text.jpg", b"no picture").status, 422)
        self.until(lambda: self.ask(guest, "GET", "link")["uploadRoom"], 25_000)
        statuses = [self.send(guest, "POST", f"uploads?name=g{n}.png", picture(n)).status for n in range(3)]
        self.assertEqual(statuses, [201, 201, 413])
        self.assertEqual(self.names(guest)[1:3], ["g0.png", "g1.png"])

    def test_an_upload_neither_reveals_nor_changes_a_private_asset(self):
        guest, private = self.share("--allow-upload"), self.assets["private.jpg"]
        self.api("PATCH", "assets", {"ids": [private], "deleted": True})
        before = self.stored("private.jpg")
        report = self.ask(guest, "POST", "uploads?name=mine.jpg", (trip_files() / "private.jpg").read_bytes())
        self.assertEqual(report["outcome"], "imported")
        self.assertNotEqual(report["asset"], private)
        self.assertEqual(self.send(guest, "POST", "uploads?name=private.xmp", samples.XMP).status, 422)
        self.assertEqual(self.stored("private.jpg"), before)

    def test_bad_requests_for_a_link_name_their_cause(self):
        for words, cause in [
            (["Trip", "--expires", "soon"], "--expires needs"),
            (["Trip", "--expires", "2001-01-01"], "--expires needs"),
            (["Trip", "--quota", "1GB"], "--quota needs --allow-upload"),
            (["Trp"], "Did you mean"),
            (["Hidden"], "fills itself"),
        ]:
            self.assertIn(cause, self.with_password("share", "create", *words).stderr)
        self.assertEqual(self.records("share", "list"), [])

    def test_a_crowd_of_guests_does_not_lock_the_owner_out(self):
        guest = self.share("--allow-upload")
        head = f"POST /api/link/unlock HTTP/1.1\r\nHost: localhost\r\nAuthorization: {guest['Authorization']}\r\n"
        head += "Content-Type: application/json\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n"
        # A hundred browsers with six connections each, all in the middle of a request.
        for _ in range(600):
            connection = socket.create_connection(("127.0.0.1", self.port), PATIENCE)
            self.addCleanup(connection.close)
            connection.sendall(head.encode())
            self.assertIn(b"100 Continue", connection.recv(100))
        path = f"assets/{self.assets['shown.jpg']}/thumbnail"
        with concurrent.futures.ThreadPoolExecutor(100) as crowd:
            answers = [crowd.submit(self.send, guest, "GET", path) for _ in range(300)]
            self.assertEqual(self.api("GET", "assets")["total"], 5)
            self.assertEqual({answer.result().status for answer in answers}, {200})

    def test_a_damaged_household_file_lets_only_the_owner_in(self):
        guest = self.share()
        (self.library / "household.json").write_text("{")
        self.assertEqual([self.send(who, "GET", "assets").status for who in [guest, self.authorization]], [401, 200])
        self.assertIn("household.json is damaged", self.with_password("share", "create", "Trip").stderr)
        self.assertEqual((self.library / "household.json").read_text(), "{")
