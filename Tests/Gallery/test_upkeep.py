"""Every account's library is backed up and synced, and the accounts come back after a lost disk."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from unittest import mock

import samples
from family import FamilyTest, bearer, picture


class Upkeep(FamilyTest):
    def setUp(self):
        self.enterContext(mock.patch.dict(os.environ, PHOTOKIT_PASSPHRASE="a long enough passphrase"))
        super().setUp()
        self.anna = self.add_user("anna")
        self.hers = self.ask(self.anna, "POST", "uploads?name=hers.png", picture(1))["asset"]
        self.album = self.make_album("Trip", [self.id_of("shown.jpg")])
        self.share = self.api("POST", "links", {"album": self.album})

    def attempt(self, *words: str | Path) -> subprocess.CompletedProcess[str]:
        return self.with_password(*map(str, words))

    def lose_the_disk(self) -> None:
        self.stop(self.server)
        shutil.rmtree(self.library)

    def test_a_family_comes_back_from_its_remotes(self):
        phone = bearer(self.ask(self.anna, "POST", "devices", {"name": "Phone"})["token"])
        shared = self.api("POST", "shared-albums", {"album": self.album, "members": ["anna"]})["id"]
        self.ask(self.anna, "PATCH", f"shared-albums/{shared}", {"add": [self.hers]})
        owners, annas = samples.new_folder(), samples.new_folder()
        self.photokit("remote", "set", owners, "--encrypt")
        self.photokit("remote", "set", annas, "--user", "anna")
        # The gallery does all this by itself.
        for who in [self.authorization, self.anna]:
            self.until(lambda who=who: self.ask(who, "GET", "remote").get("count"), 0)
        self.until(lambda: str(annas) in (self.library / "household.json").read_text())
        self.stop(self.server)
        revoked = self.records("share", "create", "Trip")[0]
        self.photokit("sync")
        self.photokit("share", "revoke", revoked["id"])
        self.photokit("sync", "--repair")
        self.photokit("sync", "--user", "anna")
        stored = b"".join(file.read_bytes() for file in owners.rglob("*") if file.is_file())
        self.assertEqual([text for text in [self.share["token"], "argon2id"] if text.encode() in stored], [])

        self.lose_the_disk()
        self.photokit("remote", "set", owners)
        self.photokit("sync")
        self.assertIn(f"photokit remote set {annas} --user anna", self.attempt("user", "restore").stderr)
        self.photokit("remote", "set", annas, "--user", "anna")
        self.photokit("sync", "--user", "anna")
        self.serve()
        self.assertEqual(self.names(bearer(self.share["token"])), ["shown.jpg"])
        self.assertEqual(
            [self.send(who, "GET", "assets").status for who in [bearer(revoked["token"]), self.anna]], [401] * 2
        )
        anna = self.sign_in_as("anna")
        self.assertEqual(self.send(anna, "GET", f"assets/{self.hers}/file").body, picture(1))
        self.assertEqual(self.send(phone, "PUT", "/dav/new.png", picture(2)).status, 201)
        for who in [self.authorization, anna]:
            side = self.ask(who, "GET", "shared-albums")["albums"][0]["album"]
            self.assertEqual(self.names(who, f"album={side}"), ["hers.png", "shown.jpg"])
        self.api("DELETE", f"shared-albums/{shared}")
        self.assertEqual(self.names(anna), ["hers.png", "new.png"])
        self.assertEqual(len(self.records("list", "--all", "--user", "anna")), 2)

    def test_a_members_remote_is_noted_without_a_gallery_and_stays_theirs(self):
        self.stop(self.server)
        owners, annas = samples.new_folder(), samples.new_folder()
        self.photokit("remote", "set", owners, "--encrypt")
        self.photokit("remote", "set", annas, "--user", "anna")
        self.assertIn("that is the remote of anna", self.attempt("remote", "move", annas).stderr)
        self.photokit("sync")
        shutil.rmtree(self.library)
        self.photokit("remote", "set", owners)
        self.assertIn(f"photokit remote set {annas} --user anna", self.attempt("user", "restore").stderr)

    def test_a_family_comes_back_from_a_copy_of_its_backups(self):
        folders = [Path(line).parents[1] for line in self.photokit("backup").splitlines()]
        self.assertEqual(len(folders), 2)
        copy = samples.new_folder()
        for folder in folders:
            place = copy / folder.relative_to(self.library)
            for name in ["backups", "originals"]:
                shutil.copytree(folder / name, place / name)
            shutil.copy(folder / "photokit-library", place)
        self.lose_the_disk()
        copy.rename(self.library)
        self.assertIn("run `photokit user restore`", self.attempt("verify", "--repair").stderr)
        self.assertIn("household.json is missing", self.attempt("serve", "--port", "0").stderr)
        self.photokit("user", "restore")
        self.photokit("verify", "--repair", "--user", "anna")
        self.serve()
        self.assertEqual(self.names(bearer(self.share["token"])), ["shown.jpg"])
        self.assertEqual(self.names(self.sign_in_as("anna")), ["hers.png"])

    def test_a_restore_keeps_the_damaged_records_and_replaces_no_sound_ones(self):
        self.assertIn("are sound", self.attempt("user", "restore").stderr)
        (self.library / "household.json").write_text("{")
        self.photokit("user", "restore")
        self.assertEqual(self.names(bearer(self.share["token"])), ["shown.jpg"])
        self.assertEqual([file.read_text() for file in (self.library / "lost+found").iterdir()], ["{"])

    def test_an_old_backup_does_not_revive_a_link_that_the_remote_knows_as_revoked(self):
        self.stop(self.server)
        self.photokit("remote", "set", samples.new_folder(), "--encrypt")
        backup = self.library / "backups/household.json"
        old = backup.read_bytes()
        self.photokit("share", "revoke", self.share["id"])
        self.photokit("sync")
        (self.library / "household.json").unlink()
        backup.write_bytes(old)
        self.photokit("user", "restore")
        self.assertEqual((len(json.loads(old)["links"]), self.records("share", "list")), (1, []))

    def test_a_plain_remote_gets_no_secret_and_the_owner_is_told(self):
        self.stop(self.server)
        self.photokit("remote", "set", samples.new_folder(), "--encrypt")
        self.assertNotIn("not encrypted", self.attempt("sync").stderr)
        plain = samples.new_folder()
        self.photokit("remote", "move", plain, "--plain")
        done = self.attempt("sync")
        self.assertEqual(done.returncode, 0)
        self.assertIn("does not get the accounts", done.stderr)
        self.assertEqual([file for file in plain.rglob("*") if file.is_file() and b"argon2id" in file.read_bytes()], [])
        self.assertIn("The photos of ben are only on this disk", self.attempt("user", "add", "ben").stderr)

    def test_two_accounts_cannot_share_a_remote(self):
        remote, other_name = samples.new_folder(), samples.new_folder() / "link"
        other_name.symlink_to(remote)
        self.photokit("remote", "set", remote)
        self.add_user("ben")
        for address in [remote, f"file://{remote}/", other_name]:
            self.assertIn("that is the remote of owner", self.attempt("remote", "set", address, "--user", "ben").stderr)
        self.assertEqual([account["remote"] for account in self.records("user", "list")], [None, None])
