"""Accounts, their sign-ins, and the albums that they share."""

import json
from pathlib import Path

import movies
import samples
from family import PASSWORD, FamilyTest, bearer, picture, tags_of, trip_files, unzipped


class Accounts(FamilyTest):
    def guess(self, name, password, **headers):
        return self.send({}, "POST", "sign-in", {"name": name, "password": password}, **headers)

    def test_an_account_has_a_library_of_its_own(self):
        account = json.loads(self.with_password("user", "add", " Änna", "--json").stdout)
        anna = self.sign_in_as("A\u0308NNA")
        self.ask(anna, "POST", "uploads?name=hers.png", picture(1))
        phone = bearer(self.records("device", "add", "Phone", "--user", "änna")[0]["token"])
        self.assertEqual(self.send(phone, "PUT", "/dav/phone.png", picture(2)).status, 201)
        self.assertEqual(self.names(anna), ["hers.png", "phone.png"])
        self.assertEqual(len(self.records("list", "--all")), 6)
        self.assertIn(b"only the person who runs this gallery", self.send(anna, "POST", "users", {}).body)
        self.assertIn("Phone", samples.run(samples.PHOTOKIT, "device", "list", "--library", account["library"]))
        self.photokit("verify")

        self.photokit("user", "remove", "änna")
        self.assertEqual([self.send(who, "OPTIONS", "tus").status for who in [anna, phone]], [401, 401])
        self.assertEqual(self.names(self.add_user("änna")), [])
        self.assertIn("hers.png", samples.run(samples.PHOTOKIT, "list", "--library", account["library"]))

    def test_only_hashes_are_stored_and_only_for_the_owner_to_read(self):
        secrets = [
            PASSWORD,
            self.add_user("anna")["Authorization"][7:],
            self.api("POST", "devices", {"name": "A"})["token"],
        ]
        file = self.library / "household.json"
        self.assertEqual([secret for secret in secrets if secret in file.read_text()], [])
        self.assertIn("$argon2id$v=19$m=65536,t=2", file.read_text())
        self.assertEqual(file.stat().st_mode & 0o777, 0o600)

    def test_bad_names_and_passwords_are_refused(self):
        self.add_user("anna")
        for name, password, status in [
            ("ANNA", PASSWORD, 409),
            ("owner", PASSWORD, 409),
            ("../x", PASSWORD, 400),
            ("", PASSWORD, 400),
            ("a" * 33, PASSWORD, 400),
            ("ben", "short", 400),
        ]:
            self.assertEqual(self.request("POST", "/api/users", {"name": name, "password": password}).status, status)
        self.assertEqual(len(list((self.library / "accounts").iterdir())), 1)

    def test_guesses_are_limited_and_tell_nothing(self):
        self.add_user("anna")
        answers = [self.guess(name, "") for name in ["anna", "nobody", "owner"]]
        self.assertEqual({(answer.status, answer.body) for answer in answers}, {(401, answers[0].body)})
        self.assertEqual([self.guess("Anna", f"guess {n}").status for n in range(5)], [401] * 4 + [429])
        self.assertEqual(self.guess("anna", PASSWORD).status, 429)
        self.assertEqual(self.guess("anna", PASSWORD, X_Forwarded_For="192.0.2.7").status, 200)

    def test_sign_ins_are_listed_and_can_be_ended(self):
        first, second, third = self.add_user("anna"), self.sign_in_as("anna"), self.sign_in_as("anna")
        listed = self.ask(first, "GET", "account")["signIns"]
        self.assertEqual(
            [(one["current"], one["address"]) for one in listed][:2], [(True, "127.0.0.1"), (False, "127.0.0.1")]
        )
        self.ask(first, "DELETE", f"sign-ins/{listed[1]['id']}")

        def statuses():
            return [self.send(who, "GET", "assets").status for who in [first, second, third]]

        self.assertEqual(statuses(), [200, 401, 200])
        self.assertEqual(
            self.send(first, "POST", "account/password", {"current": "no", "password": "x" * 9}).status, 403
        )
        self.ask(first, "POST", "account/password", {"current": PASSWORD, "password": "x" * 9})
        self.assertEqual(statuses(), [200, 401, 401])
        self.with_password("user", "password", "anna")
        self.assertEqual(statuses(), [401, 401, 401])


class SharedAlbums(FamilyTest):
    def setUp(self):
        super().setUp()
        self.assets = self.ids()
        self.anna, self.ben = self.add_user("anna"), self.add_user("ben")

    def share(self, *names, members=("anna",)):
        fields = {"title": "Summer", "members": list(members), "add": [self.assets[name] for name in names]}
        return "shared-albums/" + self.api("POST", "shared-albums", fields)["id"]

    def seen(self, who):
        """The assets of a person's only shared album, by name."""
        (shared,) = self.ask(who, "GET", "shared-albums")["albums"]
        return {asset["filename"]: asset for asset in self.ask(who, "GET", f"assets?album={shared['album']}")["assets"]}

    def annas(self, *words):
        library = self.records("user", "list")[0]["library"]
        return samples.run(samples.PHOTOKIT, *words, "--library", library)

    def test_members_add_their_own_photos_and_cannot_change_the_others(self):
        album = self.share("shown.jpg", "live.jpg", members=["anna", "ben"])
        hers = self.ask(self.anna, "POST", "uploads?name=hers.png", picture(1))["asset"]
        self.ask(self.anna, "PATCH", album, {"add": [hers]})
        for who in [self.authorization, self.anna, self.ben]:
            self.assertEqual(sorted(self.seen(who)), ["hers.png", "live.jpg", "shown.jpg"])
        self.assertEqual((self.names(self.anna), self.names(self.ben)), (["hers.png"], []))
        copy = self.seen(self.anna)["live.jpg"]
        self.assertEqual(copy["flags"], ["live", "readOnly"])
        movie = self.send(self.anna, "GET", f"assets/{copy['id']}/video").body
        self.assertEqual(movie, (trip_files() / "live.mov").read_bytes())
        self.assertIn('"sharedAlbum"', self.annas("albums", "--others", "--json"))
        for path, fields, status in [
            ("assets", {"ids": [copy["id"]], "deleted": True}, 409),
            (album, {"remove": [copy["id"]]}, 403),
            (album, {"members": []}, 403),
        ]:
            self.assertEqual(self.send(self.anna, "PATCH", path, fields).status, status)

        self.api("PATCH", album, {"remove": [self.seen(self.authorization)["hers.png"]["id"]]})
        self.assertEqual(
            (sorted(self.seen(self.ben)), self.names(self.anna)), (["live.jpg", "shown.jpg"], ["hers.png"])
        )
        self.annas("verify")
        self.photokit("verify")

    def test_a_link_shows_only_what_its_maker_contributed(self):
        album = self.share("shown.jpg")
        side = self.api("GET", "shared-albums")["albums"][0]["album"]
        guest = bearer(self.api("POST", "links", {"album": side, "originals": True})["token"])
        hers = self.ask(self.anna, "POST", "uploads?name=hers.png", picture(1))["asset"]
        self.ask(self.anna, "PATCH", album, {"add": [hers]})
        copy = self.until(lambda: self.seen(self.authorization).get("hers.png"))["id"]

        self.assertEqual(self.names(guest), ["shown.jpg"])
        (summary,) = self.ask(guest, "GET", "albums")["albums"]
        self.assertEqual((summary["count"], summary["cover"]["id"]), (1, self.assets["shown.jpg"]))
        self.assertEqual(list(unzipped(self.send(guest, "GET", "archive").body)), ["shown.jpg"])
        parts = ["", "/thumbnail", "/image", "/file"]
        for path in [f"archive?ids={copy}", *(f"assets/{copy}{part}" for part in parts)]:
            self.assertEqual(self.send(guest, "GET", path).status, 404, path)

    def test_what_is_no_longer_shared_is_gone_at_once(self):
        album, shown = self.share("shown.jpg"), self.assets["shown.jpg"]
        for away, back in [
            (lambda: self.photokit("set", shown, "--hidden", "true"), lambda: self.photokit("undo")),
            (lambda: self.photokit("delete", shown), lambda: self.photokit("restore", shown)),
            (lambda: self.api("PATCH", album, {"remove": [shown]}), lambda: self.api("PATCH", album, {"add": [shown]})),
            (
                lambda: self.api("PATCH", album, {"members": []}),
                lambda: self.api("PATCH", album, {"members": ["anna"]}),
            ),
            (lambda: self.api("DELETE", album), lambda: None),
        ]:
            copy = self.until(lambda: self.seen(self.anna).get("shown.jpg"))
            thumbnail = f"assets/{copy['id']}/thumbnail?v={copy['version']}"
            self.assertEqual(self.send(self.anna, "GET", thumbnail).status, 200)
            away()
            self.assertEqual(self.send(self.anna, "GET", thumbnail).status, 404)
            back()
        self.assertEqual(self.annas("list", "--all"), "")
        self.assertEqual([file for file in (self.library / "accounts").rglob("*.jpg") if "originals" in file.parts], [])
        self.assertEqual(
            self.request("GET", f"/api/assets/{shown}/file").body, (trip_files() / "shown.jpg").read_bytes()
        )

    def test_a_members_own_copy_of_a_shared_photo_outlasts_the_album(self):
        album = self.share("shown.jpg")
        report = self.ask(self.anna, "POST", "uploads?name=sent.jpg", (trip_files() / "shown.jpg").read_bytes())
        self.assertEqual(report["outcome"], "imported")
        self.api("DELETE", album)
        file = self.send(self.anna, "GET", f"assets/{report['asset']}/file").body
        self.assertEqual(file, (trip_files() / "shown.jpg").read_bytes())

    def test_a_copy_has_neither_what_was_cropped_away_nor_a_place_that_was_removed(self):
        self.share("shown.jpg", "private.jpg")
        self.api("POST", f"assets/{self.assets['shown.jpg']}/edit", {"crop": [0, 0, 100, 100]})
        self.photokit("set", self.assets["private.jpg"], "--location", "none", "--caption", "Later")
        self.until(lambda: len(self.seen(self.anna)), 2)
        seen = self.seen(self.anna)
        files = [
            self.send(self.anna, "GET", f"assets/{seen[name]['id']}/file?of=original").body for name in sorted(seen)
        ]
        private, shown = tags_of(*files)
        self.assertEqual((shown["ImageWidth"], seen["private.jpg"]["caption"]), (100, "Later"))
        self.assertNotIn("GPSLatitude", private)
        self.assertIn(
            "GPSLatitude", tags_of(self.request("GET", f"/api/assets/{self.assets['private.jpg']}/file").body)[0]
        )

    def test_what_a_trim_cut_reaches_neither_a_member_nor_a_guest(self):
        self.photokit("import", movies.numbered(samples.new_folder() / "long.mov", 3, *movies.H264))
        self.assets["long.mov"] = asset = self.id_of("long.mov")
        self.api("POST", f"assets/{asset}/edit", {"trim": [1, 2]})
        self.share("long.mov")
        self.until(lambda: len(self.seen(self.anna)), 1)
        copy = self.seen(self.anna)["long.mov"]["id"]
        guest = bearer(self.api("POST", "links", {"album": self.make_album("Link", [asset])})["token"])

        def stored_frames(body):
            return int(movies.entries(movies.saved(body), "stream=nb_frames")[0])

        self.assertGreater(stored_frames(self.request("GET", f"/api/assets/{asset}/video").body), 30)
        for caller, given in [(self.anna, copy), (guest, asset)]:
            body = self.send(caller, "GET", f"assets/{given}/video").body
            self.assertEqual((stored_frames(body), movies.numbers(movies.saved(body))), (30, list(range(30, 60))))

    def test_an_edit_that_hides_no_frames_is_passed_on_as_it_is(self):
        asset = self.assets["clip.mp4"]
        self.api("POST", f"assets/{asset}/edit", {"rotate": 90})
        self.share("clip.mp4")
        copy = self.until(lambda: self.seen(self.anna).get("clip.mp4"))["id"]
        render = self.request("GET", f"/api/assets/{asset}/video").body
        self.assertEqual(self.send(self.anna, "GET", f"assets/{copy}/video").body, render)

    def test_a_partner_follows_the_whole_timeline_without_a_second_copy_on_disk(self):
        self.photokit("set", self.assets["hidden.jpg"], "--hidden", "true")
        self.api("POST", "shared-albums", {"timeline": True, "members": ["anna"]})
        self.photokit("import", samples.png(samples.new_folder() / "new.png", 1))
        expected = ["clip.mp4", "live.jpg", "new.png", "old.mkv", "private.jpg", "shown.jpg"]
        self.until(lambda: sorted(self.seen(self.anna)), expected)
        self.assertEqual(self.ask(self.ben, "GET", "shared-albums")["albums"], [])
        timeline = self.ask(self.anna, "GET", "shared-albums")["albums"][0]["album"]
        self.assertEqual(self.send(self.anna, "POST", "links", {"album": timeline}).status, 403)
        copies = Path(self.records("user", "list")[0]["library"], "originals").rglob("*.*")
        self.assertEqual({file.stat().st_nlink > 1 for file in copies}, {True})

        self.stop(self.server)
        self.photokit("delete", self.assets["private.jpg"])
        self.serve()
        self.assertNotIn("private.jpg", self.seen(self.anna))

    def test_a_removed_accounts_photos_leave_the_album(self):
        album = self.share("shown.jpg", members=["anna", "ben"])
        self.ask(
            self.ben, "PATCH", album, {"add": [self.ask(self.ben, "POST", "uploads?name=his.png", picture(1))["asset"]]}
        )
        self.assertIn("his.png", self.seen(self.anna))
        self.photokit("user", "remove", "ben")
        self.assertEqual(list(self.seen(self.anna)), ["shown.jpg"])
