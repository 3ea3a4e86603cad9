"""Who may use the gallery, and that nobody else can keep them out."""

import contextlib
import http.server
import os
import select
import socket
import subprocess
import threading
from urllib.parse import urlsplit

import samples
from harness import PATIENCE, BrowserTest, ServerTest


class Token(ServerTest):
    def status(self, path, headers=None, method="GET"):
        return self.request(method, path, headers=headers, authorized=False).status

    def test_every_address_needs_it(self):
        asset = self.id_of("old.jpg")
        paths = ["/", "/app.js", "/api/assets", "//api/assets", "/api/events", f"/api/assets/{asset}/file"]
        for host in ["127.0.0.1", "0.0.0.0"]:
            self.serve("--host", host)
            self.assertRegex(self.link, r"^http://[^/]+/\?token=[0-9a-f]{64}$")
            for path in [*paths, f"/?token={self.token[::-1]}", "/?token=", f"/api/assets?token={self.token}"]:
                self.assertEqual(self.status(path), 401, path)
            for method, path in [("POST", "purge"), ("PATCH", "assets"), ("POST", "uploads?name=a.jpg")]:
                self.assertEqual(self.status(f"/api/{path}", method=method), 401, path)
            self.assertEqual(self.status("/api/assets", {"Authorization": "Bearer "}), 401)
            self.assertEqual(self.status("/api/assets", self.authorization), 200)

    def test_neither_the_cookie_nor_the_key_is_enough_alone(self):
        welcome = self.request("GET", f"/?token={self.token}", authorized=False)
        self.assertIn("HttpOnly", welcome.headers["Set-Cookie"])
        cookie = welcome.headers["Set-Cookie"].split(";")[0]
        key = urlsplit(welcome.headers["Location"]).fragment
        self.assertEqual(self.status(f"/api/assets?{key}", {"Cookie": cookie}), 200)
        self.assertEqual(self.status(f"/api/assets?{key}"), 401)
        value = cookie.split("=")[1]
        for path in ["/api/assets", "//api/assets", "/%61pi/assets", f"/api/assets?key={value}"]:
            self.assertEqual(self.status(path, {"Cookie": cookie}), 401, path)
        self.assertEqual(self.status("/api/assets", {"Authorization": f"Bearer {value}"}), 401)

    def test_it_survives_a_restart_and_stays_in_one_private_file(self):
        token, elsewhere = self.token, samples.new_folder()
        self.stop(self.server)
        self.serve(wrapper=["sh", "-c", 'umask 0; exec "$@"', "sh"])
        self.assertEqual(self.token, token)
        self.photokit("remote", "set", elsewhere / "remote")
        for command in [["sync"], ["backup"], ["export", "--all", "--output", elsewhere / "export"]]:
            self.photokit(*command)
        files = [file for folder in [self.library, elsewhere] for file in folder.rglob("*") if file.is_file()]
        holders = [file for file in files if token.encode() in file.read_bytes()]
        self.assertEqual(holders, [self.library / "gallery-token"])
        self.assertEqual(holders[0].stat().st_mode & 0o777, 0o600)

    def test_a_new_one_ends_the_old_one_in_a_gallery_that_is_running(self):
        port, old = self.port, self.authorization
        self.serve("--new-token")
        self.port = port
        self.assertEqual(self.status("/api/assets", old), 401)
        self.assertEqual(self.status("/api/assets", self.authorization), 200)

    def test_an_empty_file_does_not_let_everyone_in(self):
        (self.library / "gallery-token").write_text("")
        self.assertEqual(self.status("/?token="), 401)
        self.serve()
        self.assertEqual((self.library / "gallery-token").read_text(), self.token + "\n")

    def test_the_environment_sets_another(self):
        stored = self.authorization
        self.serve(environment={**os.environ, "PHOTOKIT_GALLERY_TOKEN": "a-token-of-my-own"})
        self.assertEqual(self.token, "a-token-of-my-own")
        self.assertEqual([self.status("/api/assets", h) for h in [self.authorization, stored]], [200, 401])

    def test_serving_starts_a_library_and_says_so(self):
        library = samples.new_folder() / "new"
        command = [samples.PHOTOKIT, "serve", "--library", library, "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
            lines = [server.stdout.readline() for _ in range(2)]
            server.terminate()
        self.assertIn("token=", lines[0])
        self.assertEqual(lines[1], f"Started a new, empty library in {library}.\n")


class OtherPort(BrowserTest):
    def test_what_the_browser_tells_another_server_of_this_host_opens_nothing(self):
        cookies = []

        class Neighbour(http.server.BaseHTTPRequestHandler):
            def do_GET(self):  # noqa: N802
                cookies.append(self.headers["Cookie"])
                self.send_response(200)
                self.send_header("Content-Type", "text/plain")
                self.end_headers()

            def log_message(self, *_):
                pass

        self.expected_errors = ["/api/events"]
        self.browser.get(self.link)
        self.find(".tile img.loaded")
        self.assertEqual(self.browser.current_url, f"http://127.0.0.1:{self.port}/")
        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Neighbour) as neighbour:
            threading.Thread(target=neighbour.serve_forever).start()
            try:
                self.browser.get(f"http://127.0.0.1:{neighbour.server_port}/")
            finally:
                neighbour.shutdown()
        self.assertIn(f"photokit-{self.port}=", cookies[0])
        answer = self.request("GET", "/api/assets", headers={"Cookie": cookies[0]}, authorized=False)
        self.assertEqual(answer.status, 401)

        # A bookmark of the bare address goes on working after a restart.
        self.stop(self.server)
        self.serve(port=self.port)
        self.open()
        self.until(self.tiles, samples.VARIETY)


class Connections(ServerTest):
    def connect(self, text=""):
        connection = socket.create_connection(("127.0.0.1", self.port), PATIENCE)
        self.addCleanup(connection.close)
        connection.sendall(text.encode())
        return connection

    def head(self, path):
        return f"GET {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {self.token}\r\n"

    def is_answered(self):
        with contextlib.suppress(ConnectionError):
            return self.connect(self.head("/api/days") + "\r\n").recv(4096).startswith(b"HTTP/1.1 200")
        return False

    @staticmethod
    def is_closed_despite_a_byte(connection):
        try:
            connection.sendall(b"a")
            return bool(select.select([connection], [], [], 0.2)[0]) and not connection.recv(4096)
        except ConnectionError:
            return True

    def test_headers_have_a_deadline_and_an_accepted_request_has_none(self):
        events = self.connect(self.head("/api/events") + "\r\n")
        self.assertIn(b"200 OK", events.recv(4096))
        slow = self.connect("GET / HTTP/1.1\r\nX-Slow: ")
        self.until(lambda: self.is_closed_despite_a_byte(slow))
        self.photokit("delete", self.id_of("old.jpg"))
        self.until(lambda: b"-1\n" in events.recv(4096))

    def test_a_later_request_of_a_connection_has_a_deadline_too(self):
        slow = self.connect(self.head("/api/days") + "\r\nGET / HTTP/1.1\r\nX-Slow: ")
        # About the 30 seconds that it is allowed, before the usual patience begins.
        for _ in range(100):
            self.is_closed_despite_a_byte(slow)
        self.until(lambda: self.is_closed_despite_a_byte(slow))

    def test_trickling_connections_give_way(self):
        for _ in range(300):
            with contextlib.suppress(ConnectionError):
                self.connect("GET / HTTP/1.1\r\nX-Slow: ")
        self.assertTrue(self.is_answered())

    def test_requests_under_way_are_limited(self):
        streams = [self.connect(self.head("/api/events") + "\r\n") for _ in range(256)]
        for stream in streams:
            self.assertIn(b"200 OK", stream.recv(4096))
        self.assertFalse(self.is_answered())
        streams[0].close()
        self.until(self.is_answered)
