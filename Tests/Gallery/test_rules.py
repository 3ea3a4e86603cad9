"""Tries every route of the program's own table as every kind of caller, on things in and out of their reach."""

import base64
import http.client
import json
import uuid

import samples
from family import PASSWORD, FamilyTest, bearer, picture
from harness import PATIENCE

ACCOUNTS = {"member", "owner"}
ANYONE = {"nobody", "browser", "lockedGuest", "guest", "device", *ACCOUNTS}
VIEWING = ["assets", "assets/:id", "days", "albums", "albums/:id", "archive"]
VIEWING += [f"assets/:id/{part}" for part in ["thumbnail", "image", "file", "video", "h264"]]
VIEWING += [f"assets/:id/stream{part}" for part in ["", "/playlist.m3u8", "/header.mp4", "/segment.m4s"]]
UPLOADING = ["POST /api/uploads", "OPTIONS /api/tus", "POST /api/tus"]
UPLOADING += [f"{method} /api/tus/:id" for method in ["GET", "PATCH", "DELETE"]]
# A second statement of the rules. Any other route must be for accounts alone.
EXPECTED = {
    **dict.fromkeys(["GET /static/*", "GET /sign-in", "POST /api/sign-in", "GET /s/:id"], ANYONE),
    "GET /*": {"browser", *ACCOUNTS},
    **{route: {"guest", "lockedGuest"} for route in ["GET /api/link", "POST /api/link/unlock"]},
    **{f"GET /api/{path}": {"guest", *ACCOUNTS} for path in VIEWING},
    **{f"POST /api/assets/:id/{job}": {"guest", *ACCOUNTS} for job in ["h264", "download"]},
    **{route: {"guest", "device", *ACCOUNTS} for route in UPLOADING},
    **{f"{m} /dav/*": {"device"} for m in ["OPTIONS", "PROPFIND", "GET", "PUT", "MKCOL", "MOVE", "DELETE"]},
    **{route: {"owner"} for route in ["POST /api/users", "PATCH /api/users/:id", "DELETE /api/users/:id"]},
    "POST /api/analysis/models": {"owner"},
}
# As the owner, these would change the scene or start a download.
NOT_AS_OWNER = ["POST /api/undo", "POST /api/sign-out", "POST /api/analysis/models"]
OWN_LISTS = [["list", "--all"], ["albums"], ["share", "list"], ["device", "list"]]
TUS = {"Tus-Resumable": "1.0.0"}


def routes() -> dict[str, set[str]]:
    lines = samples.run(samples.PHOTOKIT, "serve", "--routes").splitlines()
    return {row["route"]: set(row["roles"]) for row in map(json.loads, lines)}


class Rules(FamilyTest):
    def test_every_route_has_the_rule_that_is_meant(self):
        table = routes()
        self.assertEqual(table, {route: EXPECTED.get(route, ACCOUNTS) for route in table | EXPECTED})

    def set_the_scene(self):
        """The owner shares one album, with guests and with one member. Returns each caller with a role."""
        self.assets = ids = self.ids()
        self.album = self.make_album("Trip", [ids["shown.jpg"], ids["hidden.jpg"], ids["clip.mp4"]])
        secret_album = self.make_album("Secret album", [ids["private.jpg"], ids["shown.jpg"]])
        self.api("PATCH", "assets", {"ids": [ids["hidden.jpg"]], "hidden": True})
        self.api("PATCH", "assets", {"ids": [ids["private.jpg"]], "caption": "Secret caption"})
        links = [
            self.api("POST", "links", {"album": self.album, **options})
            for options in [{}, {"password": PASSWORD}, {"originals": True, "quota": 10**6}]
        ]
        phone, other_phone = (self.api("POST", "devices", {"name": name}) for name in ["Phone", "Secret phone"])
        self.assertEqual(self.send(bearer(other_phone["token"]), "PUT", "/dav/secret.txt", b"Secret text").status, 201)
        member, other = self.add_user("anna"), self.add_user("ben")
        shared = self.api("POST", "shared-albums", {"album": self.album, "members": ["anna"]})
        self.api("POST", "account/password", {"password": PASSWORD})
        self.sign_in_as("owner")
        account = self.api("GET", "account")
        upload = self.request("POST", "/api/tus", None, {**TUS, "Upload-Length": "9"}).headers["Location"]
        self.snapshot = self.api("GET", "assets")["snapshot"]
        self.selection = self.api("POST", "archive", {"ids": [ids["private.jpg"]]})["selection"]
        self.out_of_reach = [ids["private.jpg"], ids["hidden.jpg"], ids["live.jpg"], secret_album, links[0]["id"]]
        self.out_of_reach += [phone["id"], account["signIns"][0]["id"], upload.split("/")[-1], shared["album"]]
        self.out_of_reach += [self.api("POST", "shared-albums", {"title": "Secret share", "members": []})["id"]]
        self.out_of_reach += [account["others"][0]["id"]]
        self.photokit("person", "tag", "Secret person", ids["private.jpg"], ids["shown.jpg"])
        self.out_of_reach += [self.api("GET", "people")["people"][0]["id"]]

        # A third account shares nothing, so what it has is out of the owner's reach too.
        cara = self.add_user("cara")
        hers = self.ask(cara, "POST", "uploads?name=cara.png", picture(7))["asset"]
        her_album = self.ask(cara, "POST", "albums", {"title": "Cara's album"})["id"]
        her_link = self.ask(cara, "POST", "links", {"album": her_album})
        her_phone = self.ask(cara, "POST", "devices", {"name": "Cara's phone"})["id"]
        self.caras = [hers, her_album, her_link["id"], her_phone, self.ask(cara, "GET", "account")["signIns"][0]["id"]]
        self.out_of_reach += [hers]

        # The caches are warm, and every URL that the owner's browser has used is known.
        self.versions = {asset: self.api("GET", f"assets/{asset}")["version"] for asset in ids.values()}
        self.secrets = [
            b"private.jpg",
            b"hidden.jpg",
            b"Secret",
            links[0]["token"].encode(),
            str(self.library).encode(),
        ]
        for asset, version in self.versions.items():
            for part in ["thumbnail", "image", "file"]:
                body = self.request("GET", f"/api/assets/{asset}/{part}?v={version}").body
                if asset in self.out_of_reach:
                    self.secrets.append(body)
        self.until(lambda: self.api("POST", f"assets/{ids['live.jpg']}/h264")["done"])
        for part in ["header.mp4", "segment.m4s?index=0"]:
            self.assertEqual(self.request("GET", f"/api/assets/{ids['live.jpg']}/stream/{part}").status, 200)
        self.versions[hers] = self.ask(cara, "GET", f"assets/{hers}")["version"]
        self.caras_secrets = [b"cara.png", b"Cara's", her_link["token"].encode()]
        for part in ["thumbnail", "image", "file"]:
            self.caras_secrets.append(self.send(cara, "GET", f"assets/{hers}/{part}?v={self.versions[hers]}").body)
        self.secrets += self.caras_secrets
        for path in ["map?zoom=1", "places", "trips", "people", "search?search=s"]:
            self.request("GET", f"/api/{path}")

        cookie = self.request("GET", f"/?token={self.token}", authorized=False).headers["Set-Cookie"].split(";")[0]
        basic = base64.b64encode(f"any:{phone['token']}".encode()).decode()
        return {
            "nobody": ("nobody", {}),
            "a wrong token": ("nobody", bearer("0" * 48)),
            "a cookie alone": ("browser", {"Cookie": cookie}),
            "a guest without the password": ("lockedGuest", bearer(links[1]["token"])),
            "a guest": ("guest", bearer(links[0]["token"])),
            "a trusted guest": ("guest", bearer(links[2]["token"])),
            "a device": ("device", bearer(phone["token"])),
            "a device by password": ("device", {"Authorization": f"Basic {basic}"}),
            "a member of the album": ("member", member),
            "another account": ("member", other),
        }

    def attempt(self, who, route, target):
        """Names the target wherever a request can name one. Returns the status, and the body without the target."""
        method, pattern = route.split()
        path = pattern.replace(":id", target).replace("*", "secret.txt" if "dav" in pattern else "app.js")
        query = f"?v={self.versions.get(target)}&name=a.png"
        if ":id" not in pattern:
            query += f"&album={target}&around={target}&ids={target}"
        elif pattern.endswith("/face"):
            query += "&region=0,0,1,1"
        elif pattern.endswith(("/segment.m4s", "/frame")):
            query += "&index=0&time=0"
        bodies = {
            "PATCH /api/assets": {"ids": [target], "favorite": True},
            "POST /api/assets/:id/edit": {"rotate": 90},
            "POST /api/purge": {"ids": [target]},
            "POST /api/archive": {"ids": [target]},
            "POST /api/duplicates": {"groups": [[target, self.assets["old.mkv"]]]},
            "POST /api/links": {"album": target},
            "POST /api/shared-albums": {"title": "Mine", "add": [target]},
            "POST /api/people": {"name": "Taken", "ids": [target]},
            "PATCH /api/people/:id": {"name": "Taken"},
            "PATCH /api/albums/:id": {"title": "Taken"},
            "PATCH /api/shared-albums/:id": {"title": "Taken"},
            "PATCH /api/users/:id": {"password": "taken over"},
        }
        body = json.dumps(bodies[route]) if route in bodies else None
        kind = "application/offset+octet-stream" if "tus" in route else "application/json"
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, path + query, body, {**who, **TUS, "Content-Type": kind, "Upload-Offset": "0"})
            response = connection.getresponse()
            content = b"" if response.headers["Content-Type"] == "text/event-stream" else response.read()
        finally:
            connection.close()
        return response.status, content.replace(target.encode(), b"").replace(target.upper().encode(), b"")

    def state(self):
        lists = [self.records(*words) for words in [["people"], ["user", "list"]]]
        lists += [self.records(*words, "--user", name) for words in OWN_LISTS for name in ["owner", "cara"]]
        return lists, [self.api("GET", path) for path in ["devices", "account", "shared-albums"]]

    def test_nobody_gets_past_their_rule_or_out_of_their_reach(self):
        callers = self.set_the_scene()
        before = self.state()
        table = routes()
        # It ends the sign-ins, so it comes last.
        for route in sorted(table, key=lambda route: route == "POST /api/sign-out"):
            for name, (role, who) in callers.items():
                with self.subTest(route=route, caller=name):
                    self.check(route, role in EXPECTED.get(route, ACCOUNTS), role, who)
            with self.subTest(route=route, caller="the owner"):
                if route not in NOT_AS_OWNER:
                    status, _ = self.attempt(self.authorization, route, str(uuid.uuid4()))
                    self.assertEqual(status in [401, 403], "owner" not in EXPECTED.get(route, ACCOUNTS), status)
                    for target in self.caras:
                        answer = self.attempt(self.authorization, route, target)
                        self.assertEqual([secret for secret in self.caras_secrets if secret in answer[1]], [], target)
                        self.assertEqual(answer[0], status, target)
        self.assertEqual(self.state(), before)

    def check(self, route, is_allowed, role, who):
        unknown = self.attempt(who, route, str(uuid.uuid4()))
        if not is_allowed:
            self.assertIn(unknown[0], [401, 403])
        if route == "POST /api/sign-out":
            return
        shared = [self.assets["shown.jpg"], self.assets["clip.mp4"], self.album]
        for target in self.out_of_reach + shared:
            status, body = self.attempt(who, route, target)
            self.assertEqual([secret for secret in self.secrets if secret in body], [], target)
            if role == "guest":
                self.assertNotRegex(body, b"Paris|latitude|placeName")
            # A device's second request finds what its first has left in its own listing.
            if (role == "guest" and target in shared and is_allowed) or (is_allowed and "/dav/" in route):
                continue
            self.assertEqual(status, unknown[0], target)
            if not is_allowed or (role == "guest" and status >= 400):
                self.assertEqual(body, unknown[1], target)

    def test_what_is_in_reach_is_answered_and_the_owners_snapshots_are_not(self):
        callers = {name: who for name, (_, who) in self.set_the_scene().items()}
        guest, member = callers["a guest"], callers["a member of the album"]
        shown = self.assets["shown.jpg"]
        for part in ["", "/thumbnail", "/image", "/file"]:
            self.assertEqual(self.send(guest, "GET", f"assets/{shown}{part}?v={self.versions[shown]}").status, 200)
        self.assertEqual(self.names(guest, f"snapshot={self.snapshot}"), ["clip.mp4", "shown.jpg"])
        self.assertEqual(self.send(member, "GET", f"assets?snapshot={self.snapshot}").status, 410)
        for who in [guest, member]:
            self.assertEqual(self.send(who, "GET", f"archive?selection={self.selection}").status, 404)
        for query in ["search=paris", "burst=a", "album=library", "album=hidden"]:
            for path in ["assets", "days", "albums", "archive"]:
                self.assertIn(self.send(guest, "GET", f"{path}?{query}").status, [403, 404], (path, query))
        private, (person,) = self.assets["private.jpg"], self.api("GET", "people")["people"]
        for query in [f"person={person['id']}", f"like={private}", "place=France"]:
            self.assertEqual(self.names(guest, query), ["clip.mp4", "shown.jpg"])
            self.assertNotIn(b".jpg", self.send(member, "GET", f"assets?{query}").body)
        self.assertIn(b"Paris", self.request("GET", "/api/places").body)
        self.assertNotIn(b"Paris", self.send(callers["another account"], "GET", "places").body)
        for who in [callers["a device"], callers["a trusted guest"], member]:
            self.assertEqual(self.send(who, "POST", "uploads?name=a.png", picture(1)).status, 201)
        self.assertEqual(self.send(guest, "POST", "uploads?name=a.png", picture(1)).status, 403)

    def test_other_spellings_of_a_path_reach_no_further(self):
        guest = self.set_the_scene()["a guest"][1]
        private = self.assets["private.jpg"]
        for path in [
            f"//api//assets//{private}//file",
            f"/%61pi/assets/{private.lower()}/file",
            f"/api/assets/{self.assets['shown.jpg']}/../{private}/file",
            f"/static/../api/assets/{private}/file",
            "/static/../../household.json",
            "/api/%CC%81search",
            f"/api/assets/{private}%2FL0%2F001/file",
        ]:
            self.assertIn(self.send(guest, "GET", path).status, [403, 404], path)
