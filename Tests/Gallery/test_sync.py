import samples
from harness import BrowserTest


class AutomaticSync(BrowserTest):
    def test_serve_syncs_by_itself_and_shows_what_is_not_yet_safe(self):
        self.assertFalse(self.api("GET", "remote")["hasRemote"])
        remote = samples.new_folder()
        self.stop(self.server)
        self.photokit("remote", "set", remote)
        self.photokit("optimize", "--keep", "0")
        away = remote.rename(remote.with_suffix(".away"))
        self.serve()
        # This server stops before the page closes.
        self.expected_errors.append("/api/events")
        self.sign_in()
        self.open()
        count = len(self.records("list", "--all"))
        self.expect_text(".backlog.troubled", f"{count} items not yet in the remote")
        self.press(f"{count} items not yet in the remote")
        self.until(lambda: "halves.jpg" in self.text("dialog"))
        self.assertIn("is its disk mounted?", self.text("dialog"))
        self.press("Close")

        away.rename(remote)
        self.expect_text(".backlog:not(.troubled)", "All is in the remote")
        self.until(lambda: self.stored("halves.jpg")["resources"][0]["location"], "remote")
