"""A gallery that can be reached from outside: TLS, a proxy, and the worker's sandbox."""

import functools
import http.client
import json
import os
import re
import socket
import ssl
import subprocess
from pathlib import Path

import samples
from family import PASSWORD, FamilyTest, bearer, picture, unzipped
from harness import PATIENCE

GUIDE = Path(__file__).resolve().parents[2] / "docs/owner/outside.md"


@functools.cache
def certificate(name: str) -> tuple[Path, Path]:
    chain, key = (samples.new_folder() / f"{name}.{ending}" for ending in ["pem", "key"])
    kind = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"]
    subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    samples.run("openssl", "req", "-x509", *kind, *subject, "-out", chain, "-keyout", key)
    return chain, key


class Outside(FamilyTest):
    def securely(self, port, method, path, body=None, headers=None):
        context = ssl.create_default_context(cafile=certificate("one")[0])
        connection = http.client.HTTPSConnection("127.0.0.1", port, timeout=PATIENCE, context=context)
        self.addCleanup(connection.close)
        connection.request(method, path, body, headers or {})
        return connection.getresponse()

    def use_as_a_family_does(self, port, device):
        page = {"Origin": f"https://127.0.0.1:{port}", "Content-Type": "application/json"}
        welcome = self.securely(port, "POST", "/api/sign-in", json.dumps({"name": "anna", "password": PASSWORD}), page)
        self.assertIn("; Secure", welcome.headers["Set-Cookie"])
        key, anna = json.load(welcome)["key"], {"Cookie": welcome.headers["Set-Cookie"].split(";")[0]}
        self.assertEqual(self.securely(port, "PUT", "/dav/a.tmp", picture(1), device).status, 201)
        destination = {"Destination": f"https://127.0.0.1:{port}/dav/a.png"}
        self.assertEqual(self.securely(port, "MOVE", "/dav/a.tmp", None, device | destination).status, 201)
        archive = self.securely(port, "GET", f"/api/archive?album=library&key={key}", None, anna)
        self.assertEqual(unzipped(archive.read()), {"a.png": picture(1)})
        self.assertTrue(
            self.securely(port, "GET", f"/api/events?key={key}", None, anna).readline().startswith(b"data:")
        )

    def annas_phone(self):
        return bearer(self.ask(self.add_user("anna"), "POST", "devices", {"name": "Phone"})["token"])

    def test_it_speaks_tls_with_the_owners_certificate(self):
        phone = self.annas_phone()
        chain, key = certificate("one")
        self.serve("--tls-cert", chain, "--tls-key", key)
        self.assertTrue(self.link.startswith("https://"))
        self.use_as_a_family_does(self.port, phone)
        with self.assertRaises((OSError, http.client.HTTPException)):
            self.request("GET", "/api/assets")

    def test_a_bad_certificate_is_named(self):
        (chain, key), (_, other_key) = certificate("one"), certificate("two")
        for files, cause in [
            ([chain, other_key], "do not belong together"),
            ([key, chain], f"{key} has no certificate"),
            ([chain, "/missing.key"], "cannot read /missing.key"),
        ]:
            done = self.with_password("serve", "--port", "0", "--tls-cert", files[0], "--tls-key", files[1])
            self.assertEqual((done.returncode, done.stdout), (1, ""))
            self.assertIn(cause, done.stderr)

    def test_the_guides_recipe_works_behind_caddy(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        recipe = re.search(r"```caddyfile\n(.*?)```", GUIDE.read_text(), re.S)[1].replace("7468", str(self.port))
        # The test's own certificate stands in for the one that Caddy would fetch.
        site = "https://127.0.0.1:{} {{\nbind 127.0.0.1\ntls {} {}".format(port, *certificate("one"))
        settings = "{\nadmin off\nauto_https disable_redirects\nocsp_stapling off\n}\n"
        home = samples.new_folder()
        (home / "Caddyfile").write_text(settings + recipe.replace("photos.example.org {", site))
        environment = {"PATH": os.environ["PATH"], "HOME": str(home)}
        caddy = subprocess.Popen(["caddy", "run"], cwd=home, env=environment, stderr=subprocess.DEVNULL)
        self.addCleanup(caddy.wait)
        self.addCleanup(caddy.kill)

        def is_listening():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        self.until(is_listening)
        self.use_as_a_family_does(port, self.annas_phone())
        # Caddy drops an address that a client claims, so the limit on guesses holds.
        wrong = json.dumps({"name": "anna", "password": "wrong"})
        claims = [{"Content-Type": "application/json", "X-Forwarded-For": f"192.0.2.{n}"} for n in range(6)]
        self.assertEqual(
            [self.securely(port, "POST", "/api/sign-in", wrong, c).status for c in claims][-2:], [401, 429]
        )

    def test_the_worker_has_no_network_no_files_and_no_programs(self):
        worker = samples.PHOTOKIT.with_name("photokit-worker")
        worker = worker if worker.exists() else worker.with_name("photokit-worker-tool")
        secret = self.library / "gallery-token"
        report = dict(line.split(": ") for line in samples.run(worker, "check-sandbox", secret).splitlines())
        has_landlock = report.pop("Landlock") == "yes"
        self.assertEqual(report.pop("read a file"), "refused" if has_landlock else "allowed")
        self.assertEqual(list(report.values()), ["refused"] * 4)
        copied = subprocess.run([worker, "run-sandboxed", "0", "/bin/cat", secret], capture_output=True, check=False)
        self.assertEqual(b"Permission denied" in copied.stderr, has_landlock)
        self.assertEqual(self.token.encode() in copied.stdout, not has_landlock)

        # The workers that really decode are confined too.
        self.api("POST", "uploads?name=a.png", picture(1))
        tasks = Path(f"/proc/{self.server.pid}/task").glob("*/children")
        children = [child for task in tasks for child in task.read_text().split()]
        self.assertTrue(children)
        for child in children:
            self.assertRegex(Path(f"/proc/{child}/status").read_text(), r"NoNewPrivs:\s1\nSeccomp:\s2")
