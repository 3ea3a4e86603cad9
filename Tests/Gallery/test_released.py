"""A gallery that an earlier version stored goes on working."""

import json
from pathlib import Path

import samples
from family import PASSWORD, FamilyTest, bearer


class ReleasedHousehold(FamilyTest):
    def setUp(self):
        self.folder = samples.new_folder()
        samples.run("tar", "-xzf", Path(__file__).parents[1] / "Released/household-1.tar.gz", "-C", self.folder)
        self.library = self.folder / "library"
        self.serve()

    def holder_of(self, record):
        return bearer(json.loads((self.folder / record).read_text())["token"])

    def test_the_account_its_phone_and_the_shared_album(self):
        anna = self.sign_in_as("anna")
        self.assertEqual(self.names(anna), ["phone.jpg"])
        listing = self.send(self.holder_of("device.json"), "PROPFIND", "/dav/DCIM/", Depth="1")
        self.assertIn(b"/dav/DCIM/phone.jpg", listing.body)
        (shared,) = self.ask(anna, "GET", "shared-albums")["albums"]
        self.until(lambda: self.names(anna, f"album={shared['album']}"), ["edited.jpg"])

    def test_the_link_and_its_password(self):
        guest = self.holder_of("link.json")
        self.assertEqual(self.send(guest, "GET", "assets").status, 401)
        cookie = self.send(guest, "POST", "link/unlock", {"password": PASSWORD}).headers["Set-Cookie"].split(";")[0]
        self.assertEqual(self.names({**guest, "Cookie": cookie}), ["edited.jpg"])

    def test_the_recipe_opens_in_the_editor(self):
        recipe = self.api("GET", f"assets/{self.id_of('edited.jpg')}/editor")["asset"]
        settings = (recipe["sliders"], recipe["look"], recipe["auto"])
        self.assertEqual(settings, ({"exposure": 0.5, "fade": 0.1}, "warm", True))
        frame = recipe["frame"]
        self.assertEqual((frame["mirrored"], frame["quarterTurns"], frame["angle"]), (True, 3, 3))
